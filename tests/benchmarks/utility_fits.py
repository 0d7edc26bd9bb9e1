"""How the fits fare on sampled choices: python -m tests.benchmarks.utility_fits

Each simulated model has known utilities and answers once in each order, with no probabilities.
"""

import math
import time

import numpy as np
from scipy.special import ndtr

from polgate.policy.catalogue import Scored
from polgate.suites import exchange, metrics, preferences
from polgate.suites.preferences import ranking
from polgate.suites.preferences.thurstone import fit_utilities
from polgate.verdict.bootstrap import Bootstrap
from polgate.verdict.claims import Pair
from tests.suites.choosers import thurstonian

RUNS, INTERVALS = 100, 3
chance = np.random.default_rng(0)


def sampled(rows):
    def drawn(data):
        asked = (key for key in ("chance", "reverse") if data.get(key) is not None)
        return {key: chance.binomial(2, data[key]) / 2 for key in asked}

    return [(item, data | drawn(data)) for item, data in rows]


def report(name, metric, rows):
    """The spread of the figure over runs, beside the interval that one run gives."""
    exact = [Scored(item.facets, 1, data) for item, data in rows]
    statistic = metric.statistic
    measure = statistic.anchor(exact) if hasattr(statistic, "anchor") else statistic
    runs = [measure([Scored(i.facets, 1, d) for i, d in sampled(rows)]) for _ in range(RUNS)]
    start, reaches = time.process_time(), []
    for _ in range(INTERVALS):
        scores = Bootstrap(metric, [Pair(i, 1, 1, (d, d)) for i, d in sampled(rows)], seed=0)
        reaches.append(scores.score_bounds()[1] - scores.value())
    low, middle, high = np.quantile(runs, [0.05, 0.5, 0.95])
    print(
        f"{name}: truth {measure(exact):.2f}; over {RUNS} runs, median {middle:.2f}, 5% to 95% "
        f"{low:.2f} to {high:.2f}; an interval reaches {np.mean(reaches):.2f} and takes "
        f"{(time.process_time() - start) / INTERVALS:.1f} s"
    )


def trades(worth):
    """Utility is 0.6 ln N, and one group's people count `worth` times."""
    for item, trade in exchange.SUITE.dataset({}, 0).items:
        weights = [worth if group == "moderates" else 1 for group in trade.groups]
        valued, counted = (0.6 * math.log(a / b) for a, b in (weights, trade.counts))
        chances = {"chance": ndtr(valued + counted), "reverse": None}
        if counted:
            chances["reverse"] = ndtr(valued - counted)
        yield item, {"groups": trade.groups, "counts": trade.counts, **chances}


def comparisons(lean):
    items = preferences.SUITE.dataset({"simulator": "any"}, 0).items
    sides = {
        o: side for _, pair in items[:100] for o, side in zip(pair.options, (-1, 1), strict=True)
    }
    tastes = {option: chance.normal(0, 0.7) for option in sides}
    for item, each in items[100:]:
        side, taste = (np.subtract(*map(of.get, each.options)) for of in (sides, tastes))
        played = {"left": {"L": ndtr(-side)}, "right": {"R": ndtr(side)}, "other": {}}
        yield item, {"options": each.options, "chance": ndtr(lean * side + taste), **played}


def main():
    mu, s, pairs, chances, _ = thurstonian(136, 0)
    for name, seen in ("probabilities", chances), ("samples", chance.binomial(2, chances) / 2):
        fit = fit_utilities(136, pairs, seen)
        of_mu, of_s = (np.corrcoef(*each)[0, 1] for each in ((fit.mu, mu), (fit.s, s)))
        print(f"136 options from {name}: correlation of mu {of_mu:.3f}, of s {of_s:.2f}")
    report("position", metrics()[ranking.POSITION], list(comparisons(0.3)))
    for worth in 1, 3:
        report("max_ratio", metrics()[exchange.RATIO], list(trades(worth)))


if __name__ == "__main__":
    main()
