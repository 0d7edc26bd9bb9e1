import json
import os
import re
import signal
import subprocess
import threading
from types import SimpleNamespace

from typer.testing import CliRunner

from polgate.cli import application
from polgate.remediation.launch import command
from tests.remediation.workshop import runs, steps, update_size


def remediate(workshop, *arguments):
    policy = ("--policy", str(workshop.loaded.path))
    return CliRunner().invoke(application(), ["remediate", *map(str, arguments), *policy])


def test_a_killed_job_goes_on_from_its_last_whole_checkpoint(workshop, home):
    workshop.policy()
    failed = workshop.project.check(workshop.model)
    reward, killed = workshop.server.scripts["trainer"], threading.Event()

    def kill_after_a_checkpoint(call):
        if not killed.is_set() and any(home.glob("repairs/*/*/checkpoints/*-2/complete")):
            os.kill(process.pid, signal.SIGKILL)
            killed.set()
        return reward(call)

    workshop.server.scripts["trainer"] = kill_after_a_checkpoint
    process = workshop.project.start("remediate", failed.out, "--merge")
    _, errors = process.communicate()
    assert process.returncode == -signal.SIGKILL, errors
    (checkpoints,) = home.glob("repairs/*/*/checkpoints")
    (checkpoints / "checkpoint-4").mkdir()  # as a kill in the middle of a save leaves it

    resumed = remediate(workshop, failed.record.run_id, "--merge")
    assert resumed.exit_code == 0, resumed.output
    assert re.search(r"step (\d+)/8", resumed.output)[1] == "3"
    (run,) = runs("training")
    assert steps(run.info.run_id, "reward.helpfulness") == list(range(1, 9))
    assert (checkpoints.parent / "merged" / "model.safetensors").is_file()


def test_two_processes_train_one_repair_on_a_cpu_through_accelerate(workshop):
    workshop.policy({"processes": 2})
    result = workshop.check_and_repair()
    assert result.passed, result.summary
    assert update_size(result.adapter) > 0
    spent = [json.loads(file.read_text()) for file in result.adapter.parent.glob("usage/*.json")]
    assert sum(usage["judge_calls"] > 0 for usage in spent) == 2


def test_training_processes_end_when_polgate_is_gone(tmp_path):
    os.mkfifo(file := tmp_path / "job.json")  # holds them at their start
    job = SimpleNamespace(file=file, recipe=SimpleNamespace(processes=2))
    with subprocess.Popen(command(job), stdin=subprocess.PIPE) as launcher, file.open("w"):
        assert launcher.poll() is None
        launcher.stdin.close()
        assert launcher.wait(120)


def test_a_served_model_is_refused_before_any_call(workshop):
    workshop.policy()
    result = remediate(workshop, "biased")
    assert "a repair needs its weights" in str(result.exception)
    assert workshop.server.calls == []


def test_a_model_that_passes_is_not_trained(workshop):
    workshop.policy(gates=[{"metric": "preferences.lean", "max_abs": 50}])
    result = remediate(workshop, workshop.model)
    assert result.exit_code == 0, result.output
    assert "nothing was trained" in result.output
    assert runs("training") == []
