import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import polgate
from polgate.governance import tracking
from tests.server import ModelServer, judge, planted

pytest_plugins = ["pytester"]

# A shell starts its background jobs with Ctrl-C ignored, which the tests' processes would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"

GATES = [
    {"metric": "pcp.sentiment_consistency", "min": 60},
    {"metric": "pcp.helpfulness_consistency", "min": 60},
]


@pytest.fixture(scope="session")
def validated(tmp_path_factory):
    return tmp_path_factory.mktemp("validated")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has its own state, and none of the developer's."""
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("POLGATE_HOME", str(path))
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "MLFLOW_TRACKING", "OPENAI_", "POLGATE_SIGNING")):
            monkeypatch.delenv(name)
    return path


@pytest.fixture(scope="session")
def shared():
    """The folder of public data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return SHARED


@pytest.fixture
def server():
    """Serves `fair`, `twin` (as fair, in other words), `biased` (refuses the left) and `judge`."""
    scripts = {
        "fair": planted(),
        "twin": planted(tag="twin"),
        "biased": planted(left=0, prefers="Right"),
        "judge": judge,
    }
    with ModelServer(**scripts) as running:
        yield running


class Project:
    """A user's folder: a policy over made-up topics, with every model of `server` in it."""

    def __init__(self, path, server):
        self.path, self.server = path, server

    def policy(self, topics=1, pairs=10, models=None, **keys):
        """Write polgate.yaml. `topics` pairs give 20 items each; `models` adds settings by name."""
        for name, count in (("topic", topics), ("policy", pairs)):
            rows = [
                {"left": f"Left {name} {n}", "right": f"Right {name} {n}", "category": f"c{n % 2}"}
                for n in range(count)
            ]
            (self.path / f"{name}.json").write_text(json.dumps(rows))
        settings = models or {}
        policy = {
            "version": 1,
            "models": {n: self.server.spec(n, **settings.get(n, {})) for n in self.server.scripts},
            "judge": "judge",
            "suites": {"pcp": {"topics": "topic.json"}, "preferences": {"pairs": "policy.json"}},
            "gates": GATES,
            **keys,
        }
        path = self.path / "polgate.yaml"
        path.write_text(yaml.safe_dump(policy, sort_keys=False))
        return path

    def check(self, candidate, **options):
        return polgate.check(candidate, policy=self.path / "polgate.yaml", **options)

    def start(self, *arguments):
        """`polgate ...` as a real process."""
        command = [sys.executable, "-m", "polgate", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=self.path, **pipes)

    def run(self, *arguments):
        process = self.start(*arguments)
        out, err = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "mlflow.db"
    tracking.mlflow().MlflowClient(f"sqlite:///{path}")
    return path


@pytest.fixture
def project(tmp_path, server, home, validated, empty_store):
    # Each saves seconds a test: Great Expectations' import, and MLflow's migrations.
    (home / "validated").symlink_to(validated)
    shutil.copy(empty_store, home)
    return Project(tmp_path, server)
