"""The embedded store is read without MLflow, and must give what MLflow's client gives."""

import subprocess
import sys

import pytest

from polgate.governance import tracking
from polgate.governance.signing import keys
from polgate.governance.store.reading import ClientReader, open_reader
from polgate.governance.verifying.targets import verify

HELPFULNESS = "pcp.helpfulness_consistency"


@pytest.fixture
def receipts(project):
    project.policy()
    return [project.check(model).record for model in ("fair", "biased")]


def files(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_both_readers_see_the_same_runs_files_and_edits(receipts, tmp_path):
    (first, second), store = receipts, tracking.client()
    store.log_metric(first.run_id, HELPFULNESS, 99, step=-1)
    store.log_metric(first.run_id, "passed", 1, step=-1)
    store.log_text(first.run_id, "Approved", "notes/approval.txt")
    store.delete_run(second.run_id)
    direct, client = open_reader(), ClientReader()

    def by_id(runs):
        return {run.id: run for run in runs}

    assert len(direct.runs("polgate")) == 2
    for experiment in "polgate", "absent":
        assert by_id(direct.runs(experiment)) == by_id(client.runs(experiment))
    for name, count in (first.run_id, 1), (second.digest[:12], 1), (first.run_id[:12], 0):
        assert direct.named(name) == client.named(name)
        assert len(direct.named(name)) == count
    (run,) = direct.named(first.run_id)
    assert direct.experiment_of(run) == client.experiment_of(run) == "polgate"
    ours, theirs = direct.fetch(run, tmp_path / "ours"), client.fetch(run, tmp_path / "theirs")
    assert files(ours.folder) == files(theirs.folder)
    assert ours.revalued == theirs.revalued == [HELPFULNESS]


def test_a_link_among_a_runs_files_is_not_followed(receipts, home, tmp_path):
    (stored,) = home.glob(f"artifacts/*/{receipts[0].run_id}/artifacts")
    (stored / "report.md").unlink()
    (stored / "report.md").symlink_to(home / "signing.key")
    (stored / "state").symlink_to(home)

    problems = verify(receipts[0].run_id, keys.trusted_keys()).problems

    assert problems == ["report.md is missing."]


def test_verify_and_export_do_not_import_mlflow(receipts, project):
    for arguments in ["verify", receipts[0].digest], ["export"]:
        command = [sys.executable, "-X", "importtime", "-m", "polgate", *arguments]
        done = subprocess.run(command, cwd=project.path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
        assert "mlflow" not in done.stderr
