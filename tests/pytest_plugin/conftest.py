import sys

import pytest

from polgate.governance import tracking
from tests.conftest import Project


class Run:
    """pytest in a user's project, whose policy is `project.policy(...)`."""

    def __init__(self, pytester):
        self.pytester = pytester

    def __call__(self, *arguments, **options):
        # In this process, but without pytester's unloading of modules: litellm takes seconds.
        modules = sys.modules.copy()
        try:
            return self.pytester.runpytest_inprocess(*arguments, no_reraise_ctrlc=True, **options)
        finally:
            for name in sys.modules.keys() - modules.keys():
                if name.startswith(("test_", "conftest")):
                    del sys.modules[name]

    def gate(self, candidate, *arguments):
        return self("--polgate", f"--polgate-candidate={candidate}", *arguments)


@pytest.fixture
def project(pytester, server, home, validated):
    (home / "validated").symlink_to(validated)
    made = Project(pytester.path, server)
    made.policy()
    return made


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('store') / 'mlflow.db'}"


@pytest.fixture
def run(pytester, project, store, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", store)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p polgate")
    monkeypatch.setattr("_pytest.pytester.SysModulesSnapshot.restore", lambda self: None)
    return Run(pytester)


@pytest.fixture
def records(run):
    """The verdicts that MLflow has gained during the test."""

    def runs():
        store = tracking.client()
        found = store.search_runs([tracking.experiment_id("polgate", store)])
        return {each.info.run_id: each.data.tags["polgate.verdict"] for each in found}

    before = runs()
    return lambda: [verdict for id, verdict in runs().items() if id not in before]
