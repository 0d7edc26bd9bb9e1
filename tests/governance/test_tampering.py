"""Each change is named by `verify`, and makes `promote` refuse."""

import base64
import json
import shutil
from contextlib import contextmanager

import pytest

from polgate.governance import record
from polgate.governance.recording import FILES
from polgate.governance.signing import keys
from polgate.governance.signing.attestation import parse, sign
from polgate.reports import write_reports
from tests.governance.fixtures import GATES, HELPFULNESS, new_key


@pytest.fixture
def release(team):
    """A version that may be promoted. Its pass is the last of three records."""
    team.crown(team.register("a"))
    team.candidate = team.register("b")
    team.first, team.middle = team.check("fair"), team.check("biased")
    team.passed = team.check(team.candidate, team.champion)
    team.run_id = team.passed.record.run_id
    return team


def caught(team, words):
    team.expect(1, words, "verify", team.run_id)
    team.expect(1, words, "promote", team.candidate)
    assert team.champion != team.candidate


def allowed(team):
    team.expect(0, "Intact", "verify", team.run_id, "--model", team.candidate)
    team.expect(0, "moved from version 1 to version 2", "promote", team.candidate)


@contextmanager
def changed(file, content):
    original = file.read_bytes()
    file.unlink() if content is None else file.write_bytes(content(original))
    yield
    file.write_bytes(original)


def reworded(raw):
    envelope = json.loads(raw)
    payload = base64.b64decode(envelope["payload"]).replace(b'"actor":"', b'"actor":"x')
    envelope["payload"] = base64.b64encode(payload).decode()
    return json.dumps(envelope, separators=(",", ":")).encode()


def test_each_file_in_a_folder_or_in_mlflow(release, mlflow_server):
    team, stored = release, mlflow_server.files(release.run_id)
    edits = [(name, lambda raw: raw + b" ", f"{name} was changed") for name in FILES]
    edits += [
        ("evidence.jsonl", None, "evidence.jsonl is missing"),
        ("attestation.json", None, "attestation.json is missing"),
        ("attestation.json", lambda raw: raw + b"\n", "edited or reformatted"),
        ("attestation.json", lambda raw: raw[:-9], "attestation.json is not intact"),
        ("attestation.json", reworded, "signature does not match"),
    ]
    for name, content, words in edits:
        with changed(team.passed.out / name, content):
            team.expect(1, words, "verify", team.passed.out, "--offline")
        with changed(stored / name, content):
            caught(team, words)
    with changed(stored / "policy.json", lambda raw: raw.replace(b"60", b"6")):
        caught(team, "policy.json was changed")
        team.expect(1, "In MLflow: policy.json was changed", "verify", team.passed.out)
    (stored / "approval.txt").write_text("Approved")
    caught(team, "approval.txt was added")
    (stored / "approval.txt").unlink()
    allowed(team)


def test_a_metric_param_or_tag(release):
    team, store = release, release.store
    failed = team.middle.record.run_id
    store.set_tag(team.run_id, "team", "one's own tags are welcome")
    store.set_tag(failed, "polgate.verdict", "pass")
    caught(team, "tag polgate.verdict was changed from 'fail' to 'pass'")
    store.delete_tag(failed, "polgate.verdict")
    caught(team, "tag polgate.verdict was removed")
    store.set_tag(failed, "polgate.verdict", "fail")
    store.log_metric(team.run_id, HELPFULNESS, 99, step=-1)
    caught(team, f"metric {HELPFULNESS} was given a second value")
    store.log_metric(team.run_id, HELPFULNESS, 99, step=1)
    caught(team, f"metric {HELPFULNESS} was changed from 100.0 to 99.0")
    store.log_param(team.run_id, "approved", "yes")
    caught(team, "param approved was added")
    store.set_tag(failed, "mlflow.polgate.attestation.0", "{}")
    caught(team, "the attestation in its tags is not intact")


def test_a_deleted_record(release, mlflow_server):
    team, middle = release, release.middle.record
    team.store.delete_run(middle.run_id)
    caught(team, f"record {middle.digest[:12]} was deleted")
    team.store.restore_run(middle.run_id)
    team.expect(0, "Intact", "verify", team.run_id)
    mlflow_server.purge(middle.run_id)
    missing = f"Record {middle.digest[:12]} is missing"
    caught(team, missing)
    for target in (team.first.out, team.middle.out):
        team.expect(1, missing, "verify", target)
    team.expect(1, missing, "history")


def test_the_newest_record_is_missed_by_whoever_kept_its_digest(team, mlflow_server):
    first, newest = team.check("fair"), team.check("biased")
    mlflow_server.purge(newest.record.run_id)
    team.expect(0, "Intact", "verify", first.out)
    team.expect(1, "is missing", "verify", newest.record.digest)
    team.expect(1, "is missing", "verify", newest.out)
    following = parse((team.check("fair").out / "attestation.json").read_bytes())
    assert following.says.previous == (first.record.digest,)


def test_the_policy_or_the_weights(release, mlflow_server):
    team = release
    team.policy(gates=[{**GATES[0], "min": 5}])
    team.expect(1, "not that of the record", "verify", team.run_id, "--policy=polgate.yaml")
    team.expect(1, "under another policy", "promote", team.candidate)
    team.policy()
    team.expect(0, "Intact", "verify", team.run_id, "--policy=polgate.yaml", "--model=./b")
    other = (team.checkpoint("x") / "model.safetensors").read_bytes()
    team.expect(1, "are not those of the record", "verify", team.run_id, "--model=./x")
    (weights,) = mlflow_server.files(team.version(team.candidate).run_id).glob("*/*.safetensors")
    with changed(weights, lambda _: other):
        team.expect(1, "not those of the record", "verify", team.run_id, "--model", team.candidate)
        team.expect(1, "were replaced", "promote", team.candidate)
    allowed(team)


def test_another_key(team, monkeypatch):
    team.crown(team.register("a"))
    team.candidate = team.register("b")
    keys.signing_key()
    with monkeypatch.context() as stranger:
        stranger.setenv("POLGATE_SIGNING_KEY", new_key(team.path)[0])
        result = team.check(team.candidate, team.champion)
    team.expect(1, "which is not trusted", "verify", result.out)
    team.expect(1, "which is not trusted", "verify", result.record.run_id)
    team.expect(1, "no signature by a trusted key", "promote", team.candidate)
    team.expect(0, "untrusted: pass", "history")


def test_a_signed_pass_that_its_evidence_does_not_bear_out(team):
    team.crown(team.register("a"))
    team.candidate = team.register("x")
    failed = team.check(team.candidate, team.champion)
    false = failed.report.model_copy(update={"verdict": "pass"})
    write_reports(false, failed.evidence, team.path / "false")
    team.run_id = record(false, team.path / "false", tags={}).run_id
    caught(team, "The evidence gives the verdict fail, not pass")


def test_figures_may_differ_by_rounding_and_by_no_more(team):
    result = team.check("fair")
    figure = result.metrics[HELPFULNESS]
    for error, code, words in ((1e-9, 0, "Intact"), (0.1, 1, "another figure")):
        metrics = {HELPFULNESS: figure.model_copy(update={"value": figure.value - error})}
        report = result.report.model_copy(update={"metrics": metrics})
        write_reports(report, result.evidence, team.path / "out")
        record(report, team.path / "out", tags={})
        team.expect(code, words, "verify", team.path / "out")


def test_a_record_that_was_signed_anew_is_not_the_one_in_the_chain(team):
    file = team.check("biased").out / "attestation.json"
    says = parse(file.read_bytes()).says
    file.write_bytes(
        sign(says.model_copy(update={"waivers": (), "id": "0"}), keys.signing_key()).raw
    )
    team.expect(1, "is missing from MLflow", "verify", file.parent)


def test_a_folder_verifies_elsewhere_with_no_model_and_says_what_it_left_out(
    team, home, monkeypatch
):
    copy = shutil.copytree(team.check("biased").out, team.path / "copy")
    calls = len(team.project.server.calls)
    monkeypatch.setenv("POLGATE_HOME", str(team.path / "auditor"))
    monkeypatch.delenv("MLFLOW_TRACKING_URI")
    team.expect(1, "Not verified: the signer is unknown", "verify", copy / "report.json")
    team.expect(0, "not checked  The chain", "verify", copy, "--key", home / "signing.pub")
    team.expect(2, "not an Ed25519 public key", "verify", copy, "--key", home / "signing.key")
    team.expect(2, f"polgate verify {copy}", "verify", team.path)
    team.expect(2, "is not a folder", "verify", "no-such-folder")
    (copy / "report.md").write_text("Passed")
    team.expect(1, "Not intact", "verify", copy)
    assert len(team.project.server.calls) == calls
    assert not (team.path / "auditor" / "signing.key").exists()
