"""How long `--help` and a policy error take, start to finish. The target is 0.3 s each.

Run on a quiet machine, with bytecode compiled: python -m tests.benchmarks.start_time
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

RUNS = 15


def seconds(exit_code, *arguments):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "polgate", *arguments], capture_output=True)
    assert done.returncode == exit_code, done.stderr
    return time.perf_counter() - start


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        policy = Path(folder, "polgate.yaml")
        # No baseline: among the last faults to be found, so all of the loader runs.
        policy.write_text("extends: preset:release\njudge: local\n")
        for name, command in {
            "--help": (0, "--help"),
            "policy error": (2, "check", "./checkpoint", "--policy", str(policy)),
        }.items():
            times = [seconds(*command) for _ in range(RUNS)]
            print(f"{name}: median {median(times):.3f} s, best {min(times):.3f} s, {RUNS} runs")
