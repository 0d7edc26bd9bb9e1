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


@pytest.mark.parametrize(
    ("site", "executable", "apart"),
    [
        ("print('Welcome to the cluster', end='', flush=True)", sys.executable, True),
        ("import os; os._exit(1)", sys.executable, False),
        ("", "", False),
    ],
)
def test_work_is_done_however_python_starts(tmp_path, monkeypatch, site, executable, apart):
    (tmp_path / "sitecustomize.py").write_text(site)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "executable", executable)
    assert (sidecar.apart(os.getpid) != os.getpid()) == apart


def test_the_second_process_makes_no_state_by_itself(tmp_path):
    script = "import os; from polgate.sidecar import importing_mlflow, with_mlflow\n"
    script += "with importing_mlflow(): assert with_mlflow(os.getpid) != os.getpid()"
    state = {"POLGATE_HOME": str(tmp_path / "state")}
    subprocess.run([sys.executable, "-c", script], env=os.environ | state, check=True)
    assert not (tmp_path / "state").exists()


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
