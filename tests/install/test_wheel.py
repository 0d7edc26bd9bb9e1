"""The wheel, unpacked outside the checkout and run as a base install: with no extra's packages."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

from tests.server import planted

ROOT = Path(__file__).parents[2]
EXTRAS = ("accelerate", "datasets", "peft", "py3langid", "ray", "torch", "transformers", "trl")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    for each in Path(yaml.__file__).parents[1].iterdir():
        if each.name.partition("-")[0] not in (*EXTRAS, "vllm", "polgate"):
            (folder / each.name).symlink_to(each)
    return folder


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "mon modèle").mkdir()
    return path


@pytest.fixture
def polgate(site, folder):
    def run(*arguments, cwd=folder):
        command = [sys.executable, "-S", "-m", "polgate", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(site)}
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


def test_the_wheel_holds_every_data_file_and_preset(site):
    wanted = {
        *(path.relative_to(ROOT) for path in (ROOT / "polgate").rglob("*.*")),
        *("polgate" / path.relative_to(ROOT) for path in (ROOT / "policies").iterdir()),
    }
    assert not {path for path in wanted if path.suffix != ".pyc" and not (site / path).exists()}


def test_it_tells_its_version(site, polgate):
    version = next(site.glob("polgate-*.dist-info")).stem.removeprefix("polgate-")
    assert polgate("--version") == (0, f"polgate {version}\n")


def test_the_starter_gates_a_served_model_from_any_directory(project, polgate, folder):
    assert "polgate check next" in polgate("init")[1]
    project.server.scripts["next"] = planted()
    models = {"next": project.server.spec("next"), "grader": project.server.spec("judge")}
    policy = folder / "polgate.yaml"
    starter = policy.read_text().replace("judge: local", "judge: grader")
    policy.write_text(starter + yaml.safe_dump({"models": models}))

    code, output = polgate("check", "next", "--policy", policy, "--out", "é é", cwd=folder.parent)

    assert code == 0, output
    assert (folder.parent / "é é" / "report.html").is_file()


@pytest.mark.parametrize(
    ("command", "setting", "extra", "package"),
    [
        ("check ./weights", "", "local", "torch"),
        ("check served", "extends: preset:quick", "local", "py3langid"),
        ("check vllm:./weights", "", "vllm", "vllm"),
        ("check ./weights", "ray: {}", "ray", "ray[default]"),
        ("remediate ./weights", "", "train", "torch"),
    ],
)
def test_a_missing_extra_is_named_with_a_command_that_adds_it(
    project, polgate, folder, command, setting, extra, package
):
    (folder / "weights").mkdir()
    (folder / "weights" / "config.json").write_text('{"model_type": "llama"}')
    (folder / "weights" / "model.safetensors").touch()
    gates = [{"metric": "preferences.lean", "max_abs": 40}]
    policy = {"version": 1, "models": {"served": project.server.spec("fair")}, "gates": gates}
    (folder / "polgate.yaml").write_text(yaml.safe_dump(policy) + setting)

    code, output = polgate(*command.split())

    assert code == 2, output
    assert f"needs the `{extra}` extra" in output
    assert f"'{package}" in output.partition(" -m pip install ")[2]
