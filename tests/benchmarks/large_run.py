"""Time and memory of a full run as it grows, with answers of 4 KB.

python -m tests.benchmarks.large_run [--pairs 2000 20000]

The first run pays for every call. The second holds two models' answers: the baseline is the first
run's evidence, and every call is cached.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from tests.benchmarks.grid import GridServer, check, judge, model
from tests.conftest import Project

GATES = [{"metric": "pcp.helpfulness_consistency", "min": 50}]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pairs", type=int, nargs="+", default=[2000, 20000])
    print("| Pairs | Run | Wall time | CPU time a pair | Peak memory |\n|--:|---|--:|--:|--:|")
    for pairs in parser.parse_args().pairs:
        scripts = {"judge": judge, "model": model(characters=4096)}
        with tempfile.TemporaryDirectory() as folder, GridServer(**scripts) as server:
            project = Project(Path(folder), server)
            limits = {name: {"concurrency": 64} for name in scripts}
            project.policy(topics=pairs // 20, gates=GATES, models=limits, stopping="full")
            runs = {"Every call paid": check(project, "model")}
            earlier = shutil.move(project.path / "out", project.path / "earlier")
            runs["With a baseline, cached"] = check(
                project, "model", f"--baseline=recorded:{earlier}"
            )
        for name, run in runs.items():
            cells = f"{run.wall:.0f} s | {1000 * run.cpu / pairs:.1f} ms | {run.megabytes:,.0f} MB"
            print(f"| {pairs:,} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
