import os
import shutil
import site
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml

from tests.github.runner import ACTION, FOLDER, Runner

ROOT = FOLDER.parent
WORKFLOWS = [
    *sorted((ROOT / "examples/workflows").glob("*.yml")),
    ROOT / "polgate/cli/starter/workflow.yml",
]
# pip really builds and installs polgate, but finds its dependencies already there.
OFFLINE = {
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_IGNORE_INSTALLED": "1",
    "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one inverted
    "PIP_NO_CACHE_DIR": "1",
}


def test_the_real_steps_gate_a_push_and_then_a_hostile_pull_request(
    repo, hub, server, monkeypatch, tmp_path
):
    for name, value in OFFLINE.items():
        monkeypatch.setenv(name, value)
    repo.branch()
    repo.start_job("push")
    venv = repo.temp / "polgate/venv"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": venv}))
    packages.mkdir(parents=True)
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    push = Runner(repo, candidate="fair").run()
    assert (push.code, push.outputs["verdict"]) == (0, "pass"), push.log
    assert (packages / "polgate/github").is_dir() and os.access(push.outputs["command"], os.X_OK)
    venv.rename(tmp_path / "installed")

    trap = f"open({str(tmp_path / 'sprung')!r}, 'w')"
    for module in "polgate/__init__.py", "litellm.py", "yaml.py", "sitecustomize.py":
        repo.write(module, trap)
    repo.write(".env", "OPENAI_API_KEY=from-the-pull-request")
    repo.write(".polgate/signing.key", "not a key")
    repo.policy(judge="fair")
    repo.start_job()
    (tmp_path / "installed").rename(venv)
    monkeypatch.setenv("PYTHONPATH", str(repo.workspace))
    monkeypatch.setenv("POLGATE_HOME", str(repo.workspace / ".polgate"))
    asked = server.count("fair")
    runner = Runner(repo, candidate="biased", baseline="fair", policy="polgate.yaml")
    step = runner.run(skip=["install"])

    assert (step.code, step.outputs["verdict"]) == (1, "fail"), step.log
    assert step.outputs["run-id"] and step.outputs["record-digest"] in step.summary
    assert "This pull request changes the policy" in hub.comments[0]["body"]
    assert not (tmp_path / "sprung").exists()
    assert step.report["usage"]["cached_calls"] and server.count("fair") == asked
    ((cache,), (reports,)) = hub.caches, runner.uploaded.values()
    assert {"report.html", "attestation.json"} <= {file.name for file in reports}
    assert (repo.temp / "polgate/home/signing.key").exists()
    assert not any(b"PRIVATE KEY" in each for each in (cache["files"] | reports).values())


def test_no_expression_reaches_a_shell():
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflows_and_the_actions_steps_pass_actionlint(tmp_path):
    """Each workflow as it is, and again with the action beside it, whose inputs are then known."""
    folder = tmp_path / ".github/workflows"
    folder.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    shutil.copytree(FOLDER, tmp_path / "action")
    for file in WORKFLOWS:
        shutil.copy(file, folder)
        local = file.read_text().replace("OWNER/polgate/action@REF", "./action")
        (folder / f"local-{file.name}").write_text(local)
    # actionlint reads the steps of workflows only.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    (folder / "steps.yml").write_text(yaml.safe_dump(steps))
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
