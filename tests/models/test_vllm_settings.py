"""What the vLLM back end decides before it starts an engine."""

import asyncio
import json

import pytest

from polgate.errors import PolgateError
from polgate.libraries import library
from polgate.models.vllm.checks import require_whole
from polgate.models.vllm.seating import Hardware, Seat, Want, crowded, listed, seat, survey
from polgate.policy.schema import ModelSpec, Policy
from tests.models.tiny import SIZES, opened, save_adapter, save_model

GB = 2**30
B14, B70 = 28 * GB, 140 * GB


def gpus(count):
    return Hardware(tuple(map(str, range(count))), 80 * GB)


def seats(hardware, *wants):
    """As the engines start one after another, and whether each found the others in its way."""
    taken, turns = [], False
    for i, want in enumerate(wants):
        new = seat(want, wants[i + 1 :], taken, hardware)
        turns |= bool(crowded(new, taken, hardware))
        taken.append(new)
    return [(each.gpus, round(each.share, 2)) for each in taken], turns


@pytest.mark.parametrize(
    ("hardware", "wants", "expected", "turns"),
    [
        (gpus(1), [Want(B14, 1)], [((0,), 0.9)], False),
        (gpus(1), [Want(B14, 1)] * 2, [((0,), 0.45)] * 2, False),
        (gpus(1), [Want(B14, 1)] * 3, [((0,), 0.9)] * 3, True),
        (gpus(2), [Want(B14, 1)] * 2, [((0,), 0.9), ((1,), 0.9)], False),
        (gpus(4), [Want(B70, 4)] * 2, [((0, 1, 2, 3), 0.9)] * 2, True),
        (gpus(8), [Want(B14, 1), Want(B70, 4)], [((4,), 0.9), ((0, 1, 2, 3), 0.9)], False),
        (gpus(1), [Want(B14, 1), Want(GB, 1, 0.2)], [((0,), 0.7), ((0,), 0.2)], False),
        (gpus(1)._replace(usable=0.44), [Want(B14, 1)] * 2, [((0,), 0.44)] * 2, True),
        (Hardware((), 0), [Want(GB, 1)] * 2, [((0,), 0.9)] * 2, True),
    ],
)
def test_engines_share_gpus_where_they_fit_and_else_take_turns(hardware, wants, expected, turns):
    assert seats(hardware, *wants) == (expected, turns)


def test_the_next_checkpoint_takes_the_seat_that_the_last_one_left():
    assert seat(Want(B14, 1), [], [Seat((0,), 0.9)], gpus(2)).gpus == (1,)


def test_only_visible_gpus_and_their_free_memory_are_used():
    table = "0, GPU-a, 81920, 100\n1, GPU-b, 81920, 81920\n2, GPU-c, 81920, 61440\n"
    assert listed(table, "2,GPU-b") == (("2", "1"), 80 * GB, 0.7)


def test_memory_that_an_ending_engine_still_holds_is_waited_for(tmp_path, monkeypatch):
    tool = tmp_path / "nvidia-smi"
    tool.write_text(
        '#!/bin/sh\n[ -e "$0.asked" ] && free=81920\n: > "$0.asked"\n'
        'echo "0, GPU-a, 81920, ${free:-100}"\n'
    )
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    assert asyncio.run(survey(on_cpu=False)) == gpus(1)


@pytest.mark.parametrize(
    ("reference", "weights"),
    [("vllm:./a", "./a"), ("vllm:org/a@v1", "hf:org/a@v1"), ("vllm:models:/a/3", "models:/a/3")],
)
def test_a_reference_names_weights_and_takes_the_policys_settings(reference, weights):
    own = ModelSpec(model=reference, vllm={"tensor_parallel": 2})
    policy = Policy(version=1, gates=(), vllm={"tensor_parallel": 4, "context": 99})
    assert (policy.spec(reference).model, policy.spec(reference).vllm) == (weights, policy.vllm)
    assert dict(policy.spec(own).vllm) == {"tensor_parallel": 2, "memory": None, "context": 99}
    assert policy.spec(weights).vllm is None


def test_a_candidate_is_the_same_model_through_either_engine_and_a_judge_is_not(folder):
    assert opened(f"vllm:{folder}").identity.digest == opened(folder).identity.digest
    judges = (opened(f"{engine}{folder}", judge=True).identity for engine in ("", "vllm:"))
    assert len({judge.digest for judge in judges}) == 2


def test_the_rank_comes_from_the_adapter_and_what_vllm_would_misread_is_refused(folder, tmp_path):
    adapter = tmp_path / "adapter"
    save_adapter(adapter, folder, rank=10)
    assert opened(f"vllm:{adapter}").rank == 16
    settings = json.loads((adapter / "adapter_config.json").read_text())
    changes = {"init_lora_weights": "pissa"}, {"alpha_pattern": {"q_proj": 1}}
    for change in (*changes, {"alora_invocation_tokens": [5]}):
        (adapter / "adapter_config.json").write_text(json.dumps(settings | change))
        with pytest.raises(PolgateError, match="not a plain LoRA"):
            opened(f"vllm:{adapter}")


def test_an_adapter_from_a_narrower_model_is_refused(folder, tmp_path):
    save_adapter(tmp_path / "adapter", folder)
    save_model(folder, sizes=SIZES | {"hidden_size": 64})
    with pytest.raises(PolgateError, match="has another size"):
        opened(f"vllm:{tmp_path}/adapter")


@pytest.mark.parametrize("tied", [False, True])
def test_a_model_that_lacks_a_weight_is_refused(tmp_path, tied):
    base = save_model(tmp_path, sizes=SIZES | {"tie_word_embeddings": tied})
    require_whole(base, trust_remote_code=False)
    safetensors, file = library("safetensors.torch"), base / "model.safetensors"
    kept = {k: v.clone() for k, v in safetensors.load_file(file).items() if "1.mlp.up" not in k}
    safetensors.save_file(kept, file)
    with pytest.raises(PolgateError, match="Save the whole model again"):
        require_whole(base, trust_remote_code=False)


def test_a_served_model_takes_no_engine():
    with pytest.raises(PolgateError, match="is a served model"):
        opened("openai/gpt-4o", vllm={})
