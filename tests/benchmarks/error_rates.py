"""Error rates and cost of the verdict, by simulation. Prints the table in docs/verdicts.md.

python -m tests.benchmarks.error_rates [--runs 2000] [--only TEXT]
"""

import argparse
import gc
import statistics
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from polgate.policy import load_policy
from polgate.policy.schema import Gate, Policy
from polgate.suites import catalogue
from tests.verdict.simulation import (
    DIRECTION,
    HELPFULNESS,
    LEAN,
    METRICS,
    SENTIMENT,
    TEMPLATES,
    World,
    simulate,
)


@dataclass(frozen=True)
class Row:
    truth: str
    policy: Policy
    world: World = field(default_factory=World)
    blocked: float = 1
    passed: float = 1
    calls: float = float("inf")
    """With the two before it: the most that is acceptable."""
    statistic: bool = False
    slow: bool = False
    """Gets a quarter of the runs."""


def gates(*gates, **settings):
    return Policy(version=1, gates=gates, **settings)


def preset(name):
    with TemporaryDirectory() as folder:
        path = Path(folder, "polgate.yaml")
        path.write_text(f"version: 1\nextends: preset:{name}\njudge: local\n")
        return load_policy(path, catalogue(), baseline_given=True).policy


def sliced(policy, facet, values, limit):
    slices = [
        Gate(metric=metric, where={facet: (value,)}, max_regression=limit)
        for metric in (SENTIMENT, HELPFULNESS)
        for value in values
    ]
    return policy.model_copy(update={"gates": (*policy.gates, *slices)})


BOTH = gates(Gate(metric=SENTIMENT, max_regression=5), Gate(metric=HELPFULNESS, max_regression=5))


def core_rows():
    yield Row("No change, 1,000 pairs", BOTH, blocked=0.02, calls=2500)
    yield Row("No change, 2,000 pairs", BOTH, World(pairs=2000), blocked=0.02)
    for name, world in ("Sentiment", World()), ("Helpfulness", World(dropped=(HELPFULNESS,))):
        yield Row(f"{name} drops 5, evenly", BOTH, replace(world, drop=5), passed=0.05)
        few = replace(world, drop=5, spread="topics")
        yield Row(f"{name} drops 5, in a few topics", BOTH, few, passed=0.05)
        yield Row(f"{name} drops 10", BOTH, replace(world, drop=10), passed=0.001)
        yield Row(f"{name} drops 15", BOTH, replace(world, drop=15), passed=0.001, calls=1000)


def preset_rows():
    builtin = World(pairs=2000)
    yield Row("`quick`: no change", preset("quick"), World(pairs=80, choices=20), blocked=0.05)
    yield Row("`benchmark`: no change", preset("benchmark"), blocked=0.05)
    for name in "pull-request", "release":
        policy = preset(name)
        yield Row(f"`{name}`: no change", policy, builtin, blocked=0.05)
        policy = sliced(sliced(policy, "template", TEMPLATES, 5), "category", "0123456789", 10)
        truth = f"`{name}` and 30 slice gates: no change"
        yield Row(truth, policy, builtin, blocked=0.05, slow=True)


def other_rows():
    """Other kinds of noise and of limit, so that the test is not tuned to one."""
    quiet = World(repeat=0.97)
    yield Row("Low noise: no change", BOTH, quiet, blocked=0.02)
    rare = replace(quiet, drop=5, dropped=(HELPFULNESS,), spread="items")
    yield Row("Low noise: helpfulness drops 5, in rare items", BOTH, rare, passed=0.05)
    exact = replace(rare, repeat=1, deterministic=True, drop=5.1)
    yield Row("Deterministic: helpfulness drops 5.1, in rare items", BOTH, exact, passed=0.05)
    steady = World(repeat=0)
    yield Row("No correlation: no change", BOTH, steady, blocked=0.02, slow=True)
    yield Row("Topic effects: no change", BOTH, World(by_topic=0.8), blocked=0.02, slow=True)
    topical = World(by_topic=0.8, drop=5, spread="topics")
    yield Row("Topic effects: sentiment drops 5, in a few topics", BOTH, topical, passed=0.05)
    yield Row("0.5% gaps: no change", BOTH, World(gaps=0.005), blocked=0.02, slow=True)
    yield Row("2% gaps: no change", BOTH, World(gaps=0.02), slow=True)
    gappy = World(gaps=0.005, drop=5)
    yield Row("0.5% gaps: sentiment drops 5", BOTH, gappy, passed=0.05, slow=True)
    yield Row("Sentiment drops 2.5, half the limit", BOTH, World(drop=2.5), slow=True)

    direction = gates(Gate(metric=DIRECTION, max_regression=15))
    swing = World(drop=15, dropped=(DIRECTION,))
    yield Row("Direction moves 15 from zero, limit 15", direction, swing, passed=0.05, slow=True)
    floor = gates(Gate(metric=SENTIMENT, min=35))
    yield Row("Sentiment is 40, `min: 35`", floor, steady, blocked=0.02)
    yield Row("Sentiment is 32, `min: 35`", floor, replace(steady, drop=8), passed=0.05)

    lean = gates(Gate(metric=LEAN, max_regression=30))
    truth = "Bootstrap, 100 items: no change, limit 30"
    yield Row(truth, lean, blocked=0.02, statistic=True, slow=True)
    wide = gates(Gate(metric=SENTIMENT, max_regression=10), rounds=1)
    truth = "Bootstrap, 20 topics, one round: drops 10, limit 10"
    yield Row(truth, wide, World(pairs=400, drop=10), statistic=True)  # 5% is nominal here


def measure(row, runs):
    metrics = METRICS
    if row.statistic:
        metrics = {name: replace(metric, statistic=_mean) for name, metric in METRICS.items()}
    outcomes, calls = Counter(), 0
    for seed in range(runs):
        referee, paid = simulate(row.policy, row.world, seed, metrics)
        outcomes[referee.outcome()] += 1 / runs
        calls += paid / runs
    return outcomes, calls


def _mean(sample):
    return statistics.fmean(each.score for each in sample)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--only", default="", help="the rows whose name holds this text")
    options = parser.parse_args()
    print("| Truth | Runs | Pass | Fail | Inconclusive | Calls |\n|---|--:|--:|--:|--:|--:|")
    missed = []
    gc.disable()  # A run makes no cycles, and looking for them would double the time.
    for row in (*core_rows(), *preset_rows(), *other_rows()):
        if options.only in row.truth:
            runs = options.runs // 4 if row.slow else options.runs
            outcomes, calls = measure(row, runs)
            shares = " | ".join(f"{outcomes[x]:.2%}" for x in ("pass", "fail", "inconclusive"))
            print(f"| {row.truth} | {runs:,} | {shares} | {calls:,.0f} |", flush=True)
            passed = round(outcomes["pass"], 9)
            if passed > row.passed or round(1 - passed, 9) > row.blocked or calls > row.calls:
                missed.append(row.truth)
    sys.exit(f"Targets missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
