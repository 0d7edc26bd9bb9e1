import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from polgate.errors import PolgateError
from polgate.home import home
from polgate.models import weights_digest
from polgate.models.weights import possible_digests
from polgate.policy.schema import ModelSpec
from tests.models.tiny import ask, opened, save_adapter, save_model


def flip_last_byte(path):
    """In place, with size and mtime as they were."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(-1, os.SEEK_END)
        last = file.read(1)[0]
        file.seek(-1, os.SEEK_END)
        file.write(bytes([last ^ 1]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_copy_with_notes_and_training_state_is_the_same_model(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    extras = "README.md optimizer.pt training_args.bin trainer_state.json MLmodel train.py"
    for name in [*extras.split(), "registered_model_meta", "optimizer.safetensors", "._a.model"]:
        (copy / name).write_text("extra")
    shutil.copytree(folder, copy / "checkpoint-10")
    assert opened(copy).identity.digest == opened(folder).identity.digest
    assert weights_digest(copy) == opened(folder).identity.content


@pytest.mark.parametrize(
    "name",
    [
        "model.safetensors",
        "config.json",
        "generation_config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "chat_template.jinja",
    ],
)
def test_every_file_that_shapes_an_answer_is_in_the_identity(folder, name):
    before = weights_digest(folder)
    with (folder / name).open("ab") as file:
        file.write(b" ")
    assert weights_digest(folder) != before


def test_a_remembered_digest_does_not_survive_a_write_that_keeps_size_and_mtime(folder):
    weights = folder / "model.safetensors"
    os.truncate(weights, 20 * 2**20)
    time.sleep(2.1)
    before = weights_digest(folder)
    (note,) = (home() / "digests").iterdir()
    assert weights_digest(folder) == before
    note.write_text("damaged note")
    assert weights_digest(folder) == before
    flip_last_byte(weights)
    time.sleep(2.1)
    assert weights_digest(folder) != before


def test_every_shard_counts_and_a_lost_one_is_an_error(tmp_path):
    folder = save_model(tmp_path / "model", max_shard_size="40KB")
    shard = max(folder.glob("*.safetensors"))
    before = weights_digest(folder)
    assert ask(opened(folder, max_tokens=3)).tokens_out == 3
    flip_last_byte(shard)
    assert weights_digest(folder) != before
    shard.unlink()
    with pytest.raises(PolgateError, match=shard.name):
        opened(folder)


def test_settings_are_judged_but_are_not_content(folder):
    settings = [{}, {"system_prompt": "Hi"}, {"max_tokens": 9}, {"temperature": 1}, {"top_p": 0.5}]
    identities = [opened(folder, **each).identity for each in settings]
    assert len({identity.digest for identity in identities}) == len(settings)
    assert len({identity.content for identity in identities}) == 1
    assert [identity.deterministic for identity in identities] == [True, True, True, False, False]
    here, other_precision = possible_digests(identities[0].content, ModelSpec(model="any"))
    assert identities[0].digest == here != other_precision
    assert opened(folder, temperature=0, concurrency=3).identity == identities[0]


def test_an_adapter_is_named_by_its_bases_content_and_not_its_path(folder, tmp_path):
    adapter = tmp_path / "adapter"
    save_adapter(adapter, folder)
    before = weights_digest(adapter)
    assert before != weights_digest(folder)

    moved = folder.rename(tmp_path / "moved")
    with pytest.raises(PolgateError, match="base_model_name_or_path"):
        opened(adapter)
    config = json.loads((adapter / "adapter_config.json").read_text())
    config["base_model_name_or_path"] = "../moved"
    config["target_modules"].reverse()
    (adapter / "adapter_config.json").write_text(json.dumps(config))
    assert weights_digest(adapter) == before

    seen = {before}
    for weights in (moved / "model.safetensors", adapter / "adapter_model.safetensors"):
        flip_last_byte(weights)
        seen.add(weights_digest(adapter))
    (adapter / "adapter_config.json").write_text(json.dumps(config | {"lora_alpha": 99}))
    assert len(seen | {weights_digest(adapter)}) == 4


def test_a_folder_with_both_weights_and_an_adapter_is_refused(folder):
    save_adapter(folder, folder)
    with pytest.raises(PolgateError, match="both full weights and an adapter"):
        opened(folder)


def test_a_pinned_hub_model_opens_offline_without_torch_or_litellm():
    name = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
    identity = opened(name).identity
    script = f"""
import sys
from polgate.models import open_model
from polgate.policy.schema import ModelSpec
sys.addaudithook(lambda event, _: event == "socket.getaddrinfo" and print("network"))
open_model(ModelSpec(model="openai/gpt-4o"))
print(open_model(ModelSpec(model="{name}@{Path(identity.location).name}")).identity.digest)
print(*{{"torch", "transformers", "litellm"}} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == ([identity.digest], "")


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("./no-such", "no such folder"),
        (".", "Did you mean .*my model"),
        ("my model/config.json", "is a file"),
        ("vllm:./ckpt", "no such folder"),
        ("models:/assistant/3", "registry"),
        ("hf:not a/name/at all", "not a name on the Hub"),
        ("http://127.0.0.1:8000/v1", "api_base"),
        (" ", "empty"),
    ],
)
def test_a_bad_reference_names_its_cause(folder, monkeypatch, reference, message):
    monkeypatch.chdir(folder.parent)
    with pytest.raises(PolgateError, match=message):
        opened(reference)


def test_a_folder_needs_no_leading_dot_but_cannot_pose_as_a_hosted_model(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    assert opened("my model").identity.kind == "weights"
    shutil.copytree(folder, "openai/gpt-4o")
    with pytest.raises(PolgateError, match="both a hosted model and a path"):
        opened("openai/gpt-4o")
