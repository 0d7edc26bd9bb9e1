"""Evidence about a bounded mean that stays valid however often it is looked at.

A gambler bets a fixed share of their wealth, item after item, that the mean is below some level.
If it is not, the wealth ever reaches K with probability at most 1/K (Ville's inequality; see
Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting"). Averaging over
fixed stakes, where they adapt one stake to the data, keeps the wealth monotone in every score.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TO_PASS = math.log(20)
TO_FAIL = math.log(1000)

# Any weights that sum to 1 are valid. Most lie on the stakes that suit tests of 200 to 2,000 items,
# where the money goes: a quicker test is cheap anyway, and few suites allow a slower one.
STAKES = np.array([0.025, 0.05, 0.1, 0.16, 0.23, 0.32, 0.44, 0.6, 0.78, 0.95])
WEIGHTS = np.array([0.01, 0.01, 0.03, 0.14, 0.26, 0.24, 0.13, 0.07, 0.05, 0.06])


@dataclass(frozen=True)
class Sample:
    """A histogram of scores, with the range that any score must lie in."""

    values: Floats
    counts: Floats
    low: float
    high: float

    @cached_property
    def mean(self) -> float:
        return math.fsum((self.values * self.counts).tolist()) / float(self.counts.sum())

    def __neg__(self) -> "Sample":
        return Sample(-self.values, self.counts, -self.high, -self.low)


def evidence_below(samples: Sequence[Sample], level: float) -> float:
    """The log of the evidence that at least one sample's mean is below `level`."""
    if any(level > sample.high for sample in samples):
        return math.inf
    logs = np.array([_log_wealth(sample, level) for sample in samples])
    best = float(logs.max())
    # The samples share one purse: a purse each would multiply the chance of a false pass.
    return best + math.log(float((np.exp(logs - best) @ WEIGHTS).sum()) / len(samples))


def upper_bound(samples: Sequence[Sample]) -> float:
    """The lowest level that the smallest of the means is shown to be below, at 95%."""
    low, high = min(s.mean for s in samples), min(s.high for s in samples)
    while high - low > 1e-6 * (samples[0].high - samples[0].low):
        middle = (low + high) / 2
        if evidence_below(samples, middle) >= TO_PASS:
            high = middle
        else:
            low = middle
    return high


def lower_bound(sample: Sample) -> float:
    return -upper_bound([-sample])


def _log_wealth(sample: Sample, level: float) -> Floats:
    gains = (sample.high - sample.values) / max(sample.high - level, 1e-12) - 1
    logs: Floats = sample.counts @ np.log1p(gains[:, None] * STAKES)
    return logs
