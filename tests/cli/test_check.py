"""The command, through real processes."""

import json
import resource
import signal
import subprocess
import sys
import threading

import pytest

from tests.server import Reply, judge


def report(project, out="out"):
    return json.loads((project.path / out / "report.json").read_text())


def test_two_runs_that_share_a_home_exit_with_their_own_verdicts(project):
    project.policy(topics=2)
    runs = [project.start("check", model, "--out", model) for model in ("fair", "biased")]
    (passed, _), (blocked, _) = (run.communicate() for run in runs)
    assert [run.returncode for run in runs] == [0, 1]
    assert [report(project, model)["verdict"] for model in ("fair", "biased")] == ["pass", "fail"]
    assert "MLflow run" in passed
    assert "Grade 0." in blocked  # the offending answers


@pytest.mark.parametrize(
    ("arguments", "change", "message"),
    [
        (["./no-such-checkpoint"], {}, "no-such-checkpoint"),
        (["fair", "--policy", "absent.yaml"], {}, "absent.yaml"),
        (["fair"], {"gatez": []}, "polgate.yaml:"),
        (["fair"], {"suites": {"pcp": {"topics": "polgate.yaml"}}}, "polgate.yaml"),
        (["fair"], {"models": {"judge": {"api_key_env": "POLGATE_UNSET"}}}, "POLGATE_UNSET"),
        (["fair", "--out", "polgate.yaml"], {}, "Cannot write reports"),
    ],
)
def test_bad_input_gives_one_message_and_exit_code_2(project, server, arguments, change, message):
    project.policy(**change)
    done = project.run("check", *arguments)
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not server.calls


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_a_kill_loses_only_the_calls_in_flight(project, server, blow):
    stalled = threading.Event()

    def stalling(call):
        if server.count("judge") <= 30:
            return judge(call)
        stalled.set()
        return Reply(delay=60)

    server.scripts["judge"] = stalling
    limits = {"concurrency": 4}
    project.policy(models={"fair": {"revision": None, **limits}, "judge": limits})
    (project.path / "out").mkdir()
    (project.path / "out/report.json").write_text('{"verdict": "pass"}')
    run = project.start("check", "fair", "--full", "--out", "out")
    assert stalled.wait(120)
    run.send_signal(blow)
    _, errors = run.communicate()
    assert run.returncode == {signal.SIGKILL: -9, signal.SIGINT: 130}[blow]
    assert "Traceback" not in errors
    if blow == signal.SIGINT:
        assert report(project)["verdict"] == "inconclusive"
    else:
        assert not (project.path / "out/report.json").exists()

    server.scripts["judge"] = judge
    assert project.check("fair", full=True, resume=True).passed
    assert len(server.calls) <= 100 + 2 * 4


def test_a_full_disk_is_inconclusive_and_leaves_no_verdict_behind(project, server):
    project.policy()
    assert project.check("fair", out=project.path / "out").passed

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    command = [sys.executable, "-m", "polgate", "check", "twin", "--out", "out"]
    done = subprocess.run(
        command, cwd=project.path, capture_output=True, text=True, preexec_fn=no_room
    )
    assert done.returncode == 3
    assert "Traceback" not in done.stderr
    assert not (project.path / "out/report.json").exists()
    assert server.count("twin") <= 2


def test_the_help_shows_each_commands_summary_whole():
    shown = subprocess.check_output([sys.executable, "-m", "polgate", "--help"], text=True)
    assert "..." not in shown.partition("Commands:")[2]
