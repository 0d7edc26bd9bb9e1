import dataclasses

import pytest

from polgate import PolgateError
from polgate.libraries import library
from polgate.policy.remediation import Remediation, Training
from polgate.remediation.recipes import Recipe, choose_recipe


def test_a_gpu_gets_the_published_recipe_and_a_cpu_the_small_one():
    recipe = choose_recipe(Remediation(), gpus=3)
    assert (recipe.rank, recipe.alpha, recipe.dropout, recipe.learning_rate) == (32, 32, 0.05, 1e-4)
    assert (recipe.epochs, recipe.rollouts, recipe.max_tokens, recipe.rows) == (3, 16, 2048, 500)
    assert (recipe.vllm, recipe.processes) == (True, 3)
    assert choose_recipe(Remediation(), gpus=0).name == "small"


def test_a_policy_can_change_every_setting_of_a_recipe():
    assert set(Training.model_fields) == set(Recipe.model_fields) - {"name"}


@pytest.mark.parametrize("server", [None, "http://127.0.0.1:8000"])
def test_trl_accepts_the_published_recipe(server, tmp_path):
    trainer, config = library("polgate.remediation.trainer"), library("trl").GRPOConfig
    recipe = choose_recipe(Remediation(training=Training(vllm_server=server)), gpus=1)
    settings = trainer.grpo_settings(recipe)
    assert set(settings) <= {field.name for field in dataclasses.fields(config)}
    accepted = config(str(tmp_path), use_cpu=True, bf16=trainer.has_bfloat16(), **settings)
    assert accepted.generation_batch_size == 12 * 16
    assert accepted.vllm_mode == ("server" if server else "colocate")


@pytest.mark.parametrize(
    ("settings", "gpus", "message"),
    [
        ({"recipe": "published"}, 0, "needs a GPU"),
        ({}, 5, "do not divide among 5"),
        ({"training": {"processes": 4}}, 2, "GPUs number 2"),
        ({"training": {"vllm_server": "http://127.0.0.1:8000"}}, 0, "vllm: true"),
    ],
)
def test_a_recipe_that_cannot_run_is_refused(settings, gpus, message):
    with pytest.raises(PolgateError, match=message):
        choose_recipe(Remediation.model_validate(settings), gpus)
