"""Time and memory of a full run with a baseline as it grows, with answers of 4 KB.

python -m tests.benchmarks.large_run [--pairs 2000 20000]

The first run starts from an empty POLGATE_HOME and pays for both models. The second is cached.
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.grid import GATES, GridServer, check, judge, model
from tests.conftest import Project


def long_winded(call):
    """One curly quote, as real answers have, makes Python keep two bytes for every character."""
    return model(characters=4096)(call) + "That\u2019s all."


def with_memory(project):
    """The check, and the most megabytes that its processes held together."""
    peak = 0
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(check, project, "new", "--baseline=old", "--full")
        while wait([running], timeout=0.1).not_done:
            with suppress(psutil.Error):
                family = psutil.Process().children(recursive=True)
                peak = max(peak, sum(each.memory_info().rss for each in family))
    return running.result(), peak / 10**6


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pairs", type=int, nargs="+", default=[2000, 20000])
    print("| Pairs | Run | Wall time | CPU time a pair | Peak memory |\n|--:|---|--:|--:|--:|")
    for pairs in parser.parse_args().pairs:
        scripts = {"judge": judge, "old": long_winded, "new": long_winded}
        with tempfile.TemporaryDirectory() as folder, GridServer(**scripts) as server:
            project = Project(Path(folder), server)
            limits = {name: {"concurrency": 64} for name in scripts}
            project.policy(topics=pairs // 20, gates=GATES, models=limits)
            for name in "Every call paid", "All cached":
                run, megabytes = with_memory(project)
                cells = f"{run.wall:.0f} s | {1000 * run.cpu / pairs:.1f} ms | {megabytes:,.0f} MB"
                print(f"| {pairs:,} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
