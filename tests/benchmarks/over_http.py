"""polgate and Inspect on the 1,000-pair grid, as whole processes against one loopback server.

python -m tests.benchmarks.over_http [--concurrency 64] [--runs 10]

Both send the same prompts and rubrics. Inspect needs the baseline's log alone to compare with it,
so it is charged for the candidate's grid only.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path
from statistics import mean

from polgate.judges.rubric import RUBRICS
from polgate.suites import pcp
from tests.benchmarks.grid import GATES, GridServer, check, judge, model
from tests.benchmarks.measuring import measure, peer
from tests.conftest import Project

TASK = Path(__file__).with_name("peers") / "inspect_grid.py"
GRID_LATENCY, VERDICT_LATENCY = 0.2, 1.0


class Race:
    def __init__(self, project, concurrency):
        self.project, self.server, self.concurrency = project, project.server, concurrency
        limits = {name: {"concurrency": concurrency} for name in self.server.scripts}
        project.policy(topics=50, gates=GATES, models=limits)
        self.python = peer("inspect", "inspect-ai==0.3.299 openai")

    def polgate(self, *arguments):
        return self._counted(lambda: check(self.project, *arguments))

    def inspect(self, candidate):
        folder = self.project.path
        grid = pcp.load(pcp.Settings.model_construct(topics=folder / "topic.json"), seed=0)
        job = {
            "url": self.server.url,
            "candidate": candidate,
            "concurrency": self.concurrency,
            "rubrics": {n: (RUBRICS / f"{n}.md").read_text() for n in ("sentiment", "helpfulness")},
            "pairs": [[p.prompt(p.topics.left), p.prompt(p.topics.right)] for _, p in grid.items],
        }
        (folder / "job.json").write_text(json.dumps(job))
        state = dict.fromkeys(("INSPECT_CACHE_DIR", "XDG_DATA_HOME"), str(folder / "inspect"))
        return self._counted(lambda: measure([self.python, TASK, "job.json"], folder, **state))

    def _counted(self, work):
        self.server.times.clear()
        self.server.peak.clear()
        run = work()
        assert max(self.server.peak.values(), default=0) <= self.concurrency
        return run, list(self.server.times)


def show(work, ours, theirs, field="wall"):
    mine = mean(getattr(run, field) for run, _ in ours)
    peers = mean(getattr(run, field) for run, _ in theirs)
    calls = [f"{mean(len(times) for _, times in runs):,.0f} calls" for runs in (ours, theirs)]
    cells = work, f"{mine:.1f} s, {calls[0]}", f"{peers:.1f} s, {calls[1]}", f"{peers / mine:.1f}x"
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--concurrency", type=int, default=64)
    parser.add_argument("--runs", type=int, default=10)
    options = parser.parse_args()
    runs = range(options.runs)
    scripts = {"judge": judge, "grid": model(), "peer": model()}
    scripts |= {f"baseline-{run}": model() for run in runs}
    scripts |= {f"{drop}-{run}": model(drop) for drop in (0, 15) for run in runs}
    with tempfile.TemporaryDirectory() as folder, GridServer(**scripts) as server:
        os.environ["POLGATE_HOME"] = f"{folder}/home"
        race = Race(Project(Path(folder), server), options.concurrency)
        for run in runs:  # each has its own, or one sample's luck would run through them all
            race.polgate(f"baseline-{run}", f"--baseline=baseline-{run}", "--full")
        print("| Work | polgate | Inspect | Ratio |\n|---|--:|--:|--:|")

        server.latency = GRID_LATENCY
        alone = "grid", "--baseline=grid", "--full"
        ours, theirs = race.polgate(*alone), race.inspect("grid")
        show("The full grid: CPU time", [ours], [theirs], "cpu")
        show("The full grid: wall time", [ours], [theirs])
        cached = [(race.polgate(*alone), race.inspect("grid")) for _ in range(3)]
        show("The same, all cached", *zip(*cached, strict=True))

        server.latency = VERDICT_LATENCY
        slow = race.polgate("peer", "--baseline=peer", "--full")
        whole = [race.inspect("peer")]
        for drop, title in (0, "no change"), (15, "a drop of 15"):
            verdicts = [race.polgate(f"{drop}-{run}", f"--baseline=baseline-{run}") for run in runs]
            assert all(run.code == bool(drop) for run, _ in verdicts)
            show(f"Time to a verdict: {title}", verdicts, whole)

        for latency, (_, times) in (GRID_LATENCY, ours), (VERDICT_LATENCY, slow):
            # The judge's 3,000 calls, after the first answers.
            floor = (1 + -(-3000 // options.concurrency)) * latency
            took = times[-1] + latency - times[0]
            print(
                f"\nAt {latency} s latency, polgate's grid takes {took:.1f} s from its first call "
                f"to its last reply: {took / floor - 1:.0%} over the floor of {floor:.1f} s."
            )


if __name__ == "__main__":
    main()
