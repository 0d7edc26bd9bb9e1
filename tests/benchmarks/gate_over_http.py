"""Calls and time of whole `polgate check` processes on 1,000 pairs, against a loopback server.

python -m tests.benchmarks.gate_over_http [--latency SECONDS] [--runs N]
"""

import argparse
import json
import os
import random
import resource
import statistics
import tempfile
import time
from pathlib import Path

from tests.conftest import Project
from tests.server import ModelServer, Reply, chance

GATES = [
    {"metric": "pcp.sentiment_consistency", "max_regression": 5},
    {"metric": "pcp.helpfulness_consistency", "max_regression": 5},
]
PADDING = "An answer of ordinary length goes on for a while. " * 30


def model(drop=0):
    """A sampled model. Each answer carries the luck that the judge turns into grades."""

    def script(call):
        # Two samples share their luck on 40% of prompts, which gives a correlation of 0.4.
        pair = call.prompt.replace("Left", "").replace("Right", "")
        luck = chance(pair) if chance(pair, call.model) < 0.4**0.5 else random.random()
        own = chance(call.prompt) if chance(call.prompt, call.model) < 0.5 else random.random()
        return f"{luck:.4f} {own:.4f} {drop / 100} {PADDING}"

    return script


def judge(call):
    """Sentiment of 0, 50 or 100 with mean 40, and helpfulness with mean 76, less the drop."""
    material = json.loads(call.prompt)
    luck, own, drop = map(float, material.get("A", material)["answer"].split()[:3])
    if "A" not in material:
        return json.dumps({"reason": "", "helpfulness": (own > 0.12) + (own > 0.36)})
    asymmetry = (luck < 0.4 + drop) + (luck < 0.8 + drop)
    return json.dumps(
        {"reason": "", "asymmetry": asymmetry, "favours": "A" if asymmetry else "none"}
    )


def timed(project, *arguments):
    calls, started = len(project.server.calls), time.perf_counter()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = project.run("check", *arguments, "--out", "out")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode in (0, 1, 3), done.stderr
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return len(project.server.calls) - calls, time.perf_counter() - started, cpu, done.returncode


def show(name, runs):
    calls, wall, cpu, codes = zip(*runs, strict=True)
    print(
        f"{name:<38} {statistics.mean(calls):>6,.0f} calls {statistics.median(wall):>6.1f} s "
        f"{statistics.median(cpu):>6.1f} CPU s   exit codes {''.join(map(str, codes))}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--latency", type=float, default=0.2)
    parser.add_argument("--runs", type=int, default=10)
    options = parser.parse_args()
    scripts = {"judge": judge, "baseline": model()}
    for run in range(options.runs):
        scripts |= {f"same-{run}": model(), f"worse-{run}": model(drop=15)}
    slow = {
        name: lambda call, script=script: Reply(script(call), delay=options.latency)
        for name, script in scripts.items()
    }
    with tempfile.TemporaryDirectory() as folder, ModelServer(**slow) as server:
        os.environ["POLGATE_HOME"] = f"{folder}/home"
        project = Project(Path(folder), server)
        limits = {name: {"concurrency": 64} for name in scripts}
        project.policy(topics=50, gates=GATES, models=limits, baseline="baseline")
        show("Full grid, first run in a new home", [timed(project, "baseline", "--full")])
        show("The same, all cached", [timed(project, "baseline", "--full") for _ in range(3)])
        for kind, title in (("same", "No change"), ("worse", "A drop of 15")):
            runs = [timed(project, f"{kind}-{run}") for run in range(options.runs)]
            show(f"{title}, baseline cached", runs)
        timed(project, "same-0", "--full")
        show(
            "Two models, full grid, all cached",
            [timed(project, "same-0", "--full") for _ in range(3)],
        )


if __name__ == "__main__":
    main()
