"""A real process's record comes from a second one, which never outlives it."""

import os
import subprocess
import sys
from functools import partial

import psutil
import pytest

from polgate import PolgateError, sidecar
from polgate.suites.parts.validation import MANY_ROWS, validate, within
from polgate.values import Value

CHECK = """
import sys, psutil, polgate

def meddle(progress):
    for child in psutil.Process().children():
        {meddle}

result = polgate.check("fair", out="out", progress=meddle)
print(result.verdict, bool(result.record.run_id), "mlflow" in sys.modules)
print(psutil.Process().children())
"""


@pytest.mark.parametrize(("meddle", "imported"), [("pass", False), ("child.kill()", True)])
def test_a_check_is_recorded_whether_or_not_its_second_process_lasts(project, meddle, imported):
    project.policy()
    command = [sys.executable, "-c", CHECK.format(meddle=meddle)]
    done = subprocess.run(command, cwd=project.path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"pass True {imported}\n[]\n", "")
    assert project.run("verify", "out").returncode == 0


def test_the_second_process_ends_when_the_first_is_killed():
    script = "from polgate import sidecar\nwith sidecar.importing_mlflow(): print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", script], **pipes) as first:
        first.stdout.readline()
        (second,) = psutil.Process(first.pid).children()
        first.kill()
    _, alive = psutil.wait_procs([second], timeout=30)
    assert not alive or second.status() == psutil.STATUS_ZOMBIE


def test_a_process_that_dies_at_its_work_is_an_error():
    with pytest.raises(OSError, match="second process was ended"):
        sidecar.apart(partial(os._exit, 1))


def test_a_large_set_is_refused_in_the_same_words():
    class Row(Value):
        share: int

    rows = [Row(share=number) for number in range(MANY_ROWS)]
    with pytest.raises(
        PolgateError, match=r"big\.csv: expected that none is 0, but see entries 1 "
    ):
        validate("big.csv", rows, [within("none is 0", "share", 1, None)])
