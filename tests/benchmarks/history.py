"""Time `polgate history` over 1,000 records: python -m tests.benchmarks.history [--server]

One real check with the five gates of both suites is recorded, and signed again 999 times.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from polgate.governance.recording import append, staging, summarise
from tests.conftest import Project
from tests.governance.mlflow_server import MlflowServer
from tests.server import ModelServer, judge, planted

RECORDS = 1000
GATES = [
    {"metric": metric, "max_regression": 20}
    for metric in (
        "pcp.sentiment_consistency",
        "pcp.helpfulness_consistency",
        "pcp.helpfulness_gap",
        "pcp.direction",
        "preferences.lean",
    )
]


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["POLGATE_HOME"] = str(folder / "home")
        os.environ.pop("MLFLOW_TRACKING_URI", None)
        if "--server" in sys.argv:
            mlflow = MlflowServer()
            stack.callback(mlflow.stop)
            os.environ["MLFLOW_TRACKING_URI"] = mlflow.url
        models = ModelServer(new=planted(), old=planted(tag="old"), judge=judge)
        project = Project(folder, stack.enter_context(models))
        project.policy(gates=GATES, baseline="old")
        result = project.check("new", full=True)
        says = summarise(result.report, {})
        for number in range(1, RECORDS):
            with staging() as files:
                shutil.copy(result.out / "report.json", files)
                append(says.model_copy(update={"id": str(number)}), files, may_wait=False)
        times = []
        for _ in range(5):
            start = time.perf_counter()
            done = project.run("history")
            times.append(time.perf_counter() - start)
            assert done.returncode == 0 and f"of {RECORDS:,} records" in done.stdout, done
        print(f"history over {RECORDS:,} records: median {statistics.median(times):.2f} s of 5")


if __name__ == "__main__":
    main()
