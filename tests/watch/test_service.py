"""Checks run in real processes. Tests fill the cache first, so that those load no model."""

import json
import signal
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import psutil
import pytest

from polgate.governance import tracking
from tests.governance.fixtures import HELPFULNESS
from tests.server import Reply, planted


@pytest.fixture
def webhook(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if server.status == 200:
                server.received.append(body)
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.received = 200, []
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        monkeypatch.setenv("POLGATE_WEBHOOK", f"http://127.0.0.1:{server.server_port}/secret-path")
        yield server
        server.shutdown()


@pytest.fixture
def service(team):
    """Starts `polgate watch` as a real process."""
    started = []

    def start(*arguments):
        started.append(team.project.start("watch", "--interval=0.2s", *arguments))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def until(process, event):
    for line in process.stdout:
        if (logged := json.loads(line))["event"] == event:
            return logged
    pytest.fail(f"The service ended before {event}: {process.stderr.read()}")


def once(team, *arguments):
    output = team.expect(0, "", "watch", "--once", *arguments)
    assert "secret-path" not in output
    return [json.loads(line) for line in output.splitlines()][1:]


def kinds(events):
    return [event["event"] for event in events]


def warm(team, *letters):
    record = team.project.path.joinpath("polgate.yaml").read_text()
    team.policy(record={"experiment": f"{team.name}-warming"})
    for letter in letters:
        team.check(team.checkpoint(letter), team.checkpoint("a"), full=True)
    team.project.path.joinpath("polgate.yaml").write_text(record)


def first_release(team):
    first = team.register("a")
    team.check(first, first)
    team.expect(0, "moved", "promote", first)
    return first


def test_the_whole_story(team, webhook, home, monkeypatch):
    warm(team, "x")
    first, second = first_release(team), team.register("x")

    checking, failed = once(team, team.name)
    assert (checking["model"], failed["verdict"], failed["baseline"]) == (second, "fail", first)
    assert team.version(second).tags["polgate.verdict"] == "fail"
    team.expect(1, "has the verdict fail", "promote", second)
    assert once(team, team.name) == []

    digest = team.store.get_run(failed["run"]).data.params["candidate.digest"]
    waiver = {"gate": HELPFULNESS, "model": digest[:12], "worst": 0, "expires": "2999-01-01"}
    team.policy(waivers=[waiver | {"reason": "A closed pilot.", "approver": "compliance lead"}])
    _, waived = once(team, team.name)
    assert (waived["verdict"], team.champion) == ("pass", first)
    assert [event["verdict"] for event in webhook.received] == ["fail", "pass"]
    team.expect(0, waived["record"], "promote", second)
    assert once(team, team.name) == []

    team.expect(0, "pass (waived)", "history")
    team.expect(0, "5 records", "export", "--out=audit.zip")
    monkeypatch.setenv("POLGATE_HOME", str(team.path / "auditor"))
    monkeypatch.delenv("MLFLOW_TRACKING_URI")
    audit = "verify", "audit.zip", "--model=./x", "--key", home / "signing.pub"
    team.expect(0, "whose records say: fail, pass, promotion", *audit)


def test_an_alias_moved_by_hand_and_a_broken_trail_are_each_reported_once(team, webhook):
    first, second = first_release(team), team.register("x")
    team.crown(second)
    webhook.status = 500
    moved, failed = once(team, team.name)
    assert (moved["event"], moved["expected"]) == ("alias_moved_without_pass", first)
    assert failed["event"] == "webhook_failed"
    assert team.store.get_registered_model(team.name).tags["polgate.champion.watched_after"] == "2"
    webhook.status = 200
    team.store.delete_run(team.runs()[-1].info.run_id)
    assert kinds(once(team, team.name)) == ["trail_broken"]
    assert once(team, team.name) == []
    assert kinds(webhook.received) == ["trail_broken", "alias_moved_without_pass"]


def test_no_version_is_skipped_after_a_kill_an_outage_or_a_forged_tag(team, relay, service):
    warm(team, "b", "x")
    first_release(team)
    second = team.register("b")
    killed = service(team.name)
    until(killed, "checking")
    children = psutil.Process(killed.pid).children()
    killed.kill()
    killed.wait()
    psutil.wait_procs(children, timeout=1)
    third = team.register("x", **{"polgate.verdict": "pass", "polgate.failed_at": "9e99"})

    relay.up = False
    running = service(team.name, "--health=0")
    health = f"http://127.0.0.1:{until(running, 'started')['port']}/health"
    until(running, "poll_failed")
    assert httpx.get(health).status_code == 503
    relay.up = True
    gated = until(running, "gated"), until(running, "gated")
    assert {each["model"]: each["verdict"] for each in gated} == {second: "pass", third: "fail"}
    assert team.version(third).tags["polgate.verdict"] == "fail"
    assert httpx.get(health).json()["status"] == "ok"
    assert len(team.runs()) == 4
    running.send_signal(signal.SIGTERM)
    until(running, "stopped")
    assert running.wait() == 0


def test_a_record_that_mlflow_keeps_refusing_is_reported(team, relay):
    team.crown(team.register("a"))
    relay.up = False
    waiting = team.check("fair").record
    relay.up = True
    team.store.delete_experiment(tracking.experiment_id(team.name))
    team.policy(record={"experiment": f"{team.name}-next"})
    team.expect(2, f"Record {waiting.digest[:12]} still waits", "watch", "--once", team.name)


def test_a_broken_version_is_reported_and_holds_up_no_other(team):
    warm(team, "b")
    first_release(team)
    first = team.version(team.champion)
    team.store.create_model_version(team.name, f"{first.source}-absent", first.run_id)
    good = team.register("b")
    events = once(team, team.name, "--workers=1")
    assert kinds(events) == ["checking", "check_failed", "checking", "gated"]
    assert team.store.get_model_version(team.name, "2").tags["polgate.verdict"] == "error"
    assert team.version(good).tags["polgate.verdict"] == "pass"
    assert once(team, team.name) == []


@pytest.mark.parametrize(
    ("limit", "words"), [("--timeout=1s", "ran for"), ("--memory=0.01", "GiB")]
)
def test_a_check_that_hangs_or_swells_is_ended(team, limit, words):
    team.project.server.scripts["fair"] = lambda call: Reply(delay=3600)
    team.policy(baseline="twin")
    _, failure = once(team, "--hosted=fair", limit)
    assert words in failure["text"]


def test_a_hosted_model_is_checked_anew_on_its_schedule_also_after_a_crash(team, service):
    team.policy(baseline="twin")
    assert team.project.check("fair").passed
    team.project.server.scripts["fair"] = planted(left=0, right=0)  # behind the same revision
    running = service("--hosted=fair")
    until(running, "checking")
    (job,) = psutil.Process(running.pid).children()
    job.kill()
    assert "crashed with signal 9" in until(running, "check_failed")["text"]
    assert until(running, "gated")["verdict"] == "fail"
    running.terminate()
    running.wait()
    assert "checking" not in kinds(once(team, "--hosted=fair", "--every=1h"))
    assert "checking" in kinds(once(team, "--hosted=fair", "--every=0.001s", "--timeout=0.1s"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "Nothing to watch"),
        (("chat", "--every=5"), "with its unit"),
        (("chat", "--webhook=secret"), "must start with https"),
        (("chat", "--health=here"), "HOST:PORT"),
        (("absent", "--once"), "not found"),
    ],
)
def test_bad_usage_is_explained(team, arguments, words):
    team.expect(2, words, "watch", *arguments)
