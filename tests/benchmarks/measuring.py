"""Whole processes, measured from outside, and the environments in which peers run."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Measured(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    code: int
    output: str


def measure(command, cwd=None, codes=(0,), **variables):
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=os.environ | variables,
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = code = os.waitstatus_to_exitcode(status)
        output.seek(0)
        said = output.read()
    assert code in codes, said[-3000:]
    return Measured(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, code, said)


def peer(name, *requirements):
    """The Python of the peer's own environment, which is made on first use."""
    folder = Path(os.environ.get("POLGATE_PEERS", ROOT / ".peers")) / name
    python = folder / "bin" / "python"
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        for requirement in requirements:  # in turn, so that pip's settings choose torch's build
            subprocess.run([python, "-m", "pip", "install", "-q", *requirement.split()], check=True)
        (folder / "ready").touch()
    return python
