"""What any release stored opens, whole, in this one. Each folder here is one format version."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

import polgate
from polgate.checking import read_policy
from polgate.checking.planning import plan
from polgate.evidence import read_evidence
from polgate.governance import tracking
from polgate.governance.signing import keys
from polgate.governance.store import runs, waiting
from polgate.governance.store.reading import open_reader
from polgate.governance.store.trail import read_trail
from polgate.governance.verifying import audits, bundle
from polgate.judges.calibration.measure import Calibration
from polgate.remediation.job import Job
from polgate.remediation.result import RepairResult
from polgate.reports import read_report


@pytest.fixture(params=sorted(Path(__file__).parent.glob("v*")), ids=lambda path: path.name)
def sample(request, project):
    folder = shutil.copytree(request.param, project.path / "sample")
    with zipfile.ZipFile(folder / "bundle.zip") as archive:
        archive.extractall(folder / "bundle")
    return folder


@pytest.fixture
def trust(sample):
    return keys.trusted_keys([sample / "signing.pub"])


def newest(sample):
    """The folder of the last check, which has a waiver."""
    run = json.loads((sample / "runs.json").read_bytes())[0]
    return sample / "bundle" / "records" / run["tags"][runs.RECORD]


def test_a_bundle_verifies_and_its_verdicts_are_recomputed(sample, trust):
    audit = bundle.verify_bundle(sample / "bundle.zip", trust)
    assert audit.problems == []
    assert "The signatures and recomputed verdicts of 4 records." in audit.checked


def test_a_report_and_its_evidence_open_under_the_policy_that_made_them(sample):
    report = read_report(newest(sample) / "report.json")
    assert (report.verdict, report.gates[0].status) == ("pass", "waived")
    assert report.metrics["pcp.helpfulness_consistency"].value == 50
    assert len(list(read_evidence(newest(sample) / "evidence.jsonl"))) == 30
    assert read_policy(sample / "polgate.yaml").digest == report.policy_digest


def test_evidence_serves_as_a_baseline(sample, project):
    baseline = f"recorded:{newest(sample) / 'evidence.jsonl'}"
    result = polgate.check("fair", baseline=baseline, policy=project.policy(), full=True)
    assert result.report.baseline_metrics["pcp.helpfulness_consistency"].value == 50


def test_runs_in_mlflow_are_an_intact_chain(sample, trust):
    store = tracking.client()
    for run in json.loads((sample / "runs.json").read_bytes()):
        id = store.create_run(tracking.experiment_id("old"), tags=run["tags"]).info.run_id
        for name, value in run["params"].items():
            store.log_param(id, name, value)
        for name, value in run["metrics"].items():
            store.log_metric(id, name, value)
        store.log_artifacts(id, str(sample / "bundle" / "records" / run["tags"][runs.RECORD]))
        store.set_terminated(id)
        assert audits.audit_run(open_reader(), runs_by_id(trust)[id], trust).problems == []
    trail = read_trail("old", trust)
    assert trail.problems == ()
    assert [e.says.kind for e in trail.records] == ["check", "promotion", "check", "check"]


def runs_by_id(trust):
    return {record.run.id: record.run for record in read_trail("old", trust).records}


def test_a_record_that_waited_on_disk_is_sent(sample, trust):
    folder = shutil.copytree(newest(sample), waiting.queue() / newest(sample).name)
    attestation = audits.audit_folder(folder, trust).attestation
    waiting.deliver(tracking.client(), attestation)
    assert read_trail(attestation.says.experiment, trust).find(attestation.digest).trusted


def test_cached_answers_are_not_paid_for_again(sample, home):
    shutil.copy(next(sample.glob("cache-*.sqlite")), home)
    (sample / "once.yaml").write_text("extends: polgate.yaml\nrounds: 1\n")
    calls = {c.model: c.calls for c in plan("biased", policy=sample / "once.yaml", full=True).most}
    assert (calls["biased"], calls["fair"]) == (0, 0)


def test_a_calibration_and_a_repair_open(sample):
    assert Calibration.model_validate_json((sample / "calibration.json").read_bytes()).kappa == 1
    assert Job.model_validate_json((sample / "repair-job.json").read_bytes()).recipe.rank == 4
    assert RepairResult.model_validate_json((sample / "repair-result.json").read_bytes()).passed
