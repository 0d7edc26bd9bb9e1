import base64
import hashlib
import json
import socket

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from polgate.errors import PolgateError
from polgate.governance import fetch_record, tracking
from polgate.governance.signing import keys
from polgate.governance.signing.attestation import parse
from polgate.governance.store.trail import read_trail
from tests.governance.fixtures import HELPFULNESS, new_key


def said(result):
    return parse((result.out / "attestation.json").read_bytes()).says


def test_a_failed_check_is_one_run_with_its_figures_provenance_and_files(team, monkeypatch):
    environment = {"SHA": "c0ffee" * 6, "ACTOR": "release-bot", "REF": "refs/pull/41/merge"}
    for name, value in environment.items():
        monkeypatch.setenv(f"GITHUB_{name}", value)
    result = team.check("biased", full=True)
    (run,) = team.runs()
    assert (run.info.run_id, run.info.status) == (result.record.run_id, "FINISHED")
    assert run.data.metrics[HELPFULNESS] == 50
    assert run.data.metrics[f"baseline.{HELPFULNESS}"] == 100
    assert run.data.params["candidate.digest"] == result.report.candidate.digest
    assert run.data.params["rubric.digest"] == result.report.judge.rubric
    assert run.data.params["data.pcp"] == result.report.data["pcp"].digest
    assert run.data.tags["polgate.verdict"] == "fail"
    assert run.data.tags["polgate.pull_request"] == "41"
    assert run.data.tags["mlflow.user"] == "release-bot"
    assert run.data.tags["mlflow.source.git.commit"] == "c0ffee" * 6
    assert {"polgate", "mlflow", "python"} <= said(result).versions.keys()
    fetched = fetch_record(run.info.run_id)
    assert json.loads((fetched / "policy.json").read_text())["gates"][0]["min"] == 60
    for file in result.out.iterdir():
        assert (fetched / file.name).read_bytes() == file.read_bytes()


def test_the_attestation_follows_dsse_and_in_toto(team, home):
    result = team.check("fair")
    raw = (result.out / "attestation.json").read_bytes()
    envelope = json.loads(raw)
    payload = base64.b64decode(envelope["payload"])
    signed = f"DSSEv1 28 application/vnd.in-toto+json {len(payload)} ".encode() + payload
    public = load_pem_public_key((home / "signing.pub").read_bytes())
    public.verify(base64.b64decode(envelope["signatures"][0]["sig"]), signed)
    statement = json.loads(payload)
    assert statement["_type"] == "https://in-toto.io/Statement/v1"
    assert statement["subject"][0]["digest"] == {"sha256": result.report.candidate.digest}
    assert result.record.digest == hashlib.sha256(raw).hexdigest()
    assert (home / "signing.key").stat().st_mode & 0o777 == 0o600
    assert not result.record.lasting


def test_a_key_from_the_environment_is_used_and_never_stored(team, home, monkeypatch):
    private, public = new_key(team.path)
    monkeypatch.setenv("POLGATE_SIGNING_KEY", private.replace("\n", "\\n"))
    result = team.check("fair")
    assert result.record.lasting
    assert not (home / "signing.key").exists()
    monkeypatch.setenv("POLGATE_SIGNING_KEY", "")
    team.expect(1, "not trusted", "verify", result.out)
    team.expect(0, "Intact", "verify", result.out, "--key", public)
    monkeypatch.setenv(
        "POLGATE_TRUSTED_KEYS", new_key(team.path)[1].read_text() + public.read_text()
    )
    team.expect(0, "Intact", "verify", result.out)


@pytest.mark.parametrize("value", ["hunter2", "-----BEGIN PRIVATE KEY-----\nhunter2"])
def test_a_bad_key_stops_the_check_before_any_call_and_is_not_quoted(team, monkeypatch, value):
    monkeypatch.setenv("POLGATE_SIGNING_KEY", value)
    with pytest.raises(PolgateError, match="POLGATE_SIGNING_KEY") as raised:
        team.check("fair")
    assert "hunter2" not in str(raised.value)
    assert not team.project.server.calls


def test_a_local_key_that_others_can_read_is_refused(home):
    keys.signing_key()
    (home / "signing.key").chmod(0o644)
    with pytest.raises(PolgateError, match="chmod 600"):
        keys.signing_key()


def test_records_wait_through_an_outage_then_arrive_once_and_join_the_chain(team, relay, home):
    before = team.check("fair")
    relay.up = False
    first, second = team.check("fair"), team.check("biased")
    assert (first.verdict, first.record.run_id) == ("pass", None)
    assert "waits" in first.record.problem
    assert said(second).previous == (first.record.digest,)
    team.expect(0, "still waits", "verify", first.out)
    relay.up = True
    after = team.check("fair")
    assert set(said(after).previous) == {before.record.digest, second.record.digest}
    assert said(team.check("fair")).previous == (after.record.digest,)
    assert len(team.runs()) == 5
    assert not list((home / "waiting").iterdir())
    team.expect(0, "chain of 5 records", "verify", first.out)


@pytest.mark.parametrize("call", [b"PUT /api", b"runs/log-batch", b"runs/update"])
def test_a_run_that_was_cut_short_is_finished_and_not_made_twice(team, relay, call):
    relay.cut_at = call
    cut = team.check("fair")
    assert cut.record.run_id is None
    relay.up = True
    team.check("fair")
    assert [run.info.status for run in team.runs()] == ["FINISHED"] * 2
    team.expect(0, "Intact", "verify", cut.record.digest)


def test_a_required_record_that_cannot_be_made_leaves_no_signed_pass(team, relay, home):
    team.policy(required=True)
    relay.up = False
    result = team.check("fair")
    assert result.verdict == said(result).verdict == "inconclusive"
    (waiting,) = home.rglob("waiting/**/attestation.json")
    assert parse(waiting.read_bytes()).says.verdict == "inconclusive"
    team.expect(0, "Intact", "verify", result.out)


def test_a_waiting_record_goes_to_no_other_store(team, relay, mlflow_server, monkeypatch):
    relay.up = False
    team.check("fair")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", mlflow_server.url)
    team.check("fair")
    assert len(team.runs()) == 1


@pytest.mark.parametrize("scheme", ["http", "postgresql+absent"])
def test_a_password_in_the_address_reaches_no_record_or_message(team, home, monkeypatch, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"{scheme}://ci:hunter%402@127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("MLFLOW_TRACKING_URI", address)
        result = team.check("fair")
    assert "127.0.0.1" in result.record.problem
    assert "hunter" not in result.record.problem + said(result).model_dump_json()
    assert not any(b"hunter" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_eight_checks_at_once_on_a_fresh_store_give_eight_intact_records(
    team, home, monkeypatch, tmp_path
):
    team.check("fair")  # fills the cache, so that the processes meet at the store
    (home / "signing.key").unlink()
    (home / "mlflow.db").unlink()
    monkeypatch.delenv("MLFLOW_TRACKING_URI")
    assert not tracking.sqlite_file().exists()
    outs = [tmp_path / f"out{n}" for n in range(8)]
    started = [team.project.start("check", "fair", "--baseline=twin", "--out", o) for o in outs]
    for process in started:
        output = process.communicate()
        assert process.returncode == 0, output
    trail = read_trail(team.name, keys.trusted_keys())
    assert [each.trusted for each in trail.records] == [True] * 8
    for out in outs:
        team.expect(0, "chain of 8 records", "verify", out)
    named = {digest for each in trail.records for digest in each.says.previous}
    assert named | set(said(team.check("fair")).previous) == {e.digest for e in trail.records}
