import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from polgate.github.gating import gate
from tests.conftest import Project
from tests.github.hub import TOKEN, Hub


def git(folder, *arguments):
    author = ["-c", "user.name=Tests", "-c", "user.email=tests@example.invalid"]
    done = subprocess.run(
        ["git", "-C", folder, *author, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def read_outputs(file):
    found = re.findall(r"^(.+)<<(.+)\n((?s:.*?))\n\2$", file.read_text(), re.MULTILINE)
    return {name: value for name, _, value in found}


@dataclass
class Step:
    code: int
    outputs: dict
    summary: str
    log: str

    @property
    def report(self):
        return json.loads(Path(self.outputs["report-path"], "report.json").read_text())

    @property
    def commands(self):
        """The workflow commands that a runner would obey."""
        obeyed, resume = [], None
        for line in map(str.strip, self.log.splitlines()):
            if resume:
                resume = None if line == resume else resume
            elif stop := re.fullmatch(r"::stop-commands ?::(.+)", line):
                resume = f"::{stop[1]}::"
            elif line.startswith("::") or "##[" in line:
                obeyed.append(line)
        return obeyed


class Repository(Project):
    """A repository as GitHub holds it, and the job that an event starts on a runner."""

    def __init__(self, root, server, hub, validated, monkeypatch, capfd):
        super().__init__(root / "origin", server)
        self.hub, self.workspace, self.temp = hub, root / "workspace", root / "temp"
        self._validated, self._monkeypatch, self._capfd = validated, monkeypatch, capfd
        self.path.mkdir()
        git(self.path, "init", "-q", "-b", "main")

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)

    def commit(self):
        git(self.path, "add", "--all", "--force")
        git(self.path, "commit", "-q", "--allow-empty", "-m", "Change")
        return git(self.path, "rev-parse", "HEAD")

    def branch(self):
        """What is written so far is the base branch; what follows, the pull request."""
        self.base = self.commit()
        git(self.path, "checkout", "-q", "-b", "proposal")

    def start_job(self, event="pull_request", depth=("--depth=1",)):
        """Commit, check out as actions/checkout does, and set GitHub's variables."""
        head = self.commit()
        for folder in self.workspace, self.temp:
            shutil.rmtree(folder, ignore_errors=True)
        git(self.path, "clone", "-q", *depth, self.path.as_uri(), self.workspace)
        shutil.copytree(self._validated, self.temp / "polgate/home/validated")
        payload = {}
        if event.startswith("pull_request"):
            base = {"sha": self.base, "ref": "main"}
            payload = {"pull_request": {"number": 7, "base": base, "head": {"sha": head}}}
        elif event == "merge_group":
            shas = {"base_sha": self.base, "head_sha": head}
            payload = {"merge_group": {"base_ref": "refs/heads/main", **shas}}
        (self.temp / "event.json").write_text(json.dumps(payload))
        variables = {
            "GITHUB_ACTOR": "contributor",
            "GITHUB_API_URL": self.hub.url,
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": self.temp / "event.json",
            "GITHUB_OUTPUT": self.temp / "output",
            "GITHUB_REF": "refs/pull/7/merge" if event == "pull_request" else "refs/heads/main",
            "GITHUB_REPOSITORY": "team/models",
            "GITHUB_RUN_ID": "1",
            "GITHUB_SERVER_URL": self.hub.url,
            "GITHUB_SHA": self.base if event == "pull_request_target" else head,
            "GITHUB_STEP_SUMMARY": self.temp / "summary",
            "GITHUB_WORKSPACE": self.workspace,
            "RUNNER_TEMP": self.temp,
        }
        for name, value in variables.items():
            self.set(name, value)

    def set(self, variable, value):
        self._monkeypatch.setenv(variable, str(value))

    def step(self, work=gate, **inputs):
        """One of the action's Python steps, in this process."""
        files = self.temp / "output", self.temp / "summary"
        for file in files:
            file.write_text("")
        before = os.environ.copy()
        os.environ |= {f"INPUT_{k.upper()}": v for k, v in {"token": TOKEN, **inputs}.items()}
        self._capfd.readouterr()
        try:
            code = work()
        finally:
            os.environ.clear()
            os.environ.update(before)
        log = self._capfd.readouterr().out
        print(log)
        shutil.copytree(self.temp / "polgate/home/validated", self._validated, dirs_exist_ok=True)
        return Step(code, read_outputs(files[0]), files[1].read_text(), log)

    def gate(self, candidate, event="pull_request", **inputs):
        self.start_job(event)
        return self.step(candidate=candidate, **inputs)


@pytest.fixture
def hub():
    with Hub() as running:
        yield running


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('store') / 'mlflow.db'}"


@pytest.fixture
def repo(tmp_path, server, hub, validated, store, monkeypatch, capfd):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", store)  # one migration for all the tests
    monkeypatch.chdir(tmp_path)
    made = Repository(tmp_path, server, hub, validated, monkeypatch, capfd)
    made.policy()
    return made
