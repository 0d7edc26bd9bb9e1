"""The estimator for a metric that is a statistic of the whole sample: a paired cluster bootstrap.

Nobody can say which scores would be worst for a ratio or a largest gap. So a single gap makes the
statistic unknown: at its worst it is the worst of the metric's range, and at its best the best.
"""

import math
import random
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from polgate.policy.catalogue import Metric
from polgate.verdict.betting import TO_FAIL, TO_PASS, Floats
from polgate.verdict.claims import Claim, Finding, Gaps, Pair, sides
from polgate.verdict.clusters import by_cluster, student_t
from polgate.verdict.means import Bounds

RESAMPLES = 200
FEWEST_CLUSTERS = 10
"""With fewer, a bootstrap understates the noise, so it shows nothing."""

Scored = list[tuple[Mapping[str, str], float]]


class Bootstrap:
    def __init__(
        self, metric: Metric, pairs: Iterable[Pair] = (), *, seed: int, looks: int = 1
    ) -> None:
        self.metric = metric
        self._seed = seed
        self._looks = looks
        self._pairs: list[Pair] = []
        self.extend(pairs)

    def extend(self, pairs: Iterable[Pair]) -> None:
        self._pairs.extend(pairs)
        self._draws: dict[int, Floats] = {}

    def harm(self, claim: Claim, gaps: Gaps) -> float:
        harms = [draws[0] for draws in self._harms(claim.side, claim.relative)]
        unknown = math.inf if gaps == "worst" else -math.inf
        return unknown if np.isnan(harms).any() else float(min(harms))

    def test(self, claim: Claim, gaps: Gaps) -> Finding:
        harm = self.harm(claim, gaps)
        if math.isinf(harm):
            return "fail" if harm > 0 else "pass"
        harms = self._harms(claim.side, claim.relative)
        if self._upper(harms, TO_PASS) < claim.bound:
            return "pass"
        harmless = 0 if claim.relative else claim.bound
        shown = all(self._upper([-draws], TO_FAIL) < -harmless for draws in harms)
        return "fail" if shown and harm > claim.bound else None

    def values(self) -> tuple[float | None, float | None]:
        both = [pair for pair in self._pairs if None not in pair]
        return self._known(_scored(both, 1)), self._known(_scored(both, 2))

    def value(self) -> float | None:
        return self._known(_scored(self._pairs, 1))

    def score_bounds(self, evidence: float = TO_PASS) -> Bounds:
        draws = self._statistics(1)
        low, high = -self._upper([-draws], evidence), self._upper([draws], evidence)
        return max(low, self.metric.low), min(high, self.metric.high)

    def change_bounds(self, exact: bool) -> Bounds:
        change = self._statistics(1) - self._statistics(2)
        return -self._top([-change], exact), self._top([change], exact)

    def drop_bounds(self, exact: bool) -> Bounds:
        harms = [self._harms(side, True) for side in sides(self.metric)]
        low = max(min(-self._top([-draws], exact) for draws in each) for each in harms)
        return low, max(self._top(each, exact) for each in harms)

    def _top(self, harms: Sequence[Floats], exact: bool) -> float:
        top = np.min([draws[0] for draws in harms]) if exact else self._upper(harms, TO_PASS)
        return float(np.fmin(top, self.metric.high - self.metric.low))

    def _upper(self, harms: Sequence[Floats], evidence: float) -> float:
        """The error allowed is shared among the looks, and among the ways to pass."""
        clusters = len(by_cluster(self._pairs))
        if clusters < FEWEST_CLUSTERS or np.isnan(harms).any():
            return math.inf
        reach = student_t(math.exp(-evidence) / self._looks / len(harms), clusters - 1)
        return min(float(draws[0] + reach * draws[1:].std(ddof=1)) for draws in harms)

    def _harms(self, side: int, relative: bool) -> list[Floats]:
        score = side * self._statistics(1)
        if not relative:
            return [score]
        change = score - side * self._statistics(2)
        return [change, score] if self.metric.worse == "either" else [change]

    def _statistics(self, model: int) -> Floats:
        """The statistic, then its resamples. One seed gives both models the same clusters."""
        if model not in self._draws:
            self._draws[model] = np.full(1 + RESAMPLES, math.nan)
            if all(pair[model] is not None for pair in self._pairs):
                clusters = [_scored(cluster, model) for cluster in by_cluster(self._pairs)]
                chance = random.Random(self._seed)
                resamples = [chance.choices(clusters, k=len(clusters)) for _ in range(RESAMPLES)]
                samples = ([x for part in drawn for x in part] for drawn in [clusters, *resamples])
                self._draws[model] = np.array([self._known(each) for each in samples], dtype=float)
        return self._draws[model]

    def _known(self, sample: Scored) -> float | None:
        """None where the statistic is undefined, as for a sample that lacks a whole group."""
        assert self.metric.statistic
        try:
            value = self.metric.statistic(sample) if sample else math.nan
        except (ArithmeticError, LookupError, ValueError):
            return None
        return value if math.isfinite(value) else None


def _scored(pairs: Iterable[Pair], model: int) -> Scored:
    scores = ((pair.item, pair.candidate if model == 1 else pair.baseline) for pair in pairs)
    return [(item.facets, score) for item, score in scores if item and score is not None]
