"""The estimator for a metric that is a statistic of the whole sample: a paired cluster bootstrap.

Nobody can say which scores would be worst for a ratio or a largest gap. So a single gap makes the
statistic unknown: at its worst it is the worst of the metric's range, and at its best the best.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from polgate.policy.catalogue import Metric, Scored
from polgate.verdict.betting import TO_FAIL, TO_PASS, Floats
from polgate.verdict.claims import Bounds, Claim, Finding, Gaps, Pair, sides
from polgate.verdict.clusters import by_cluster, student_t
from polgate.verdict.resampling import RESAMPLES, Clusters, resampled

CANDIDATE, BASELINE = 0, 1
FEWEST_CLUSTERS = 10
"""With fewer, a bootstrap understates the noise, so it shows nothing."""


class Bootstrap:
    def __init__(
        self, metric: Metric, pairs: Iterable[Pair] = (), *, seed: int, looks: int = 1
    ) -> None:
        assert metric.statistic
        self.metric, self._statistic = metric, metric.statistic
        self._seed = seed
        self._looks = looks
        self._pairs: list[Pair] = []
        self.extend(pairs)

    def extend(self, pairs: Iterable[Pair]) -> None:
        self._pairs.extend(pairs)
        self._samples: dict[int, Clusters] = {}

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
        now, before = (self._known(self._clustered(both, each)) for each in (CANDIDATE, BASELINE))
        return now, before

    def value(self) -> float | None:
        return self._known(self._sample(CANDIDATE))

    def objection(self) -> str | None:
        """Why the candidate has no value, where the statistic says why."""
        return resampled(self._statistic, self._sample(CANDIDATE)).objection

    def score_bounds(self, evidence: float = TO_PASS) -> Bounds:
        draws = self._statistics(CANDIDATE)
        low, high = -self._upper([-draws], evidence), self._upper([draws], evidence)
        if self.metric.noise and math.isfinite(low):
            noise = resampled(self.metric.noise, self._sample(CANDIDATE)).draws
            low = min(low, float(draws[0] - np.nanquantile(noise[1:], 1 - math.exp(-evidence))))
        return max(low, self.metric.low), min(high, self.metric.high)

    def change_bounds(self, exact: bool) -> Bounds:
        change = self._statistics(CANDIDATE) - self._statistics(BASELINE)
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
        clusters = len(self._sample(CANDIDATE).clusters)
        if clusters < FEWEST_CLUSTERS or np.isnan(harms).any():
            return math.inf
        error = math.exp(-evidence) / self._looks / len(harms)
        reach = student_t(error, clusters - 1)
        # The rule of three: -ln(error) slips can be expected where none was seen.
        least = -math.log(error) * self._grain()
        return min(float(draws[0] + max(reach * draws[1:].std(ddof=1), least)) for draws in harms)

    def _grain(self) -> float:
        return self.metric.grain(self._sample(CANDIDATE).whole) if self.metric.grain else 0

    def _harms(self, side: int, relative: bool) -> list[Floats]:
        score = side * self._statistics(CANDIDATE)
        if not relative:
            return [score]
        change = score - side * self._statistics(BASELINE)
        return [change, score] if self.metric.worse == "either" else [change]

    def _statistics(self, model: int) -> Floats:
        if any(pair.scores[model] is None for pair in self._pairs):
            return np.full(1 + RESAMPLES, math.nan)
        return resampled(self._statistic, self._sample(model)).draws

    def _known(self, sample: Clusters) -> float | None:
        value = resampled(self._statistic, sample).value
        return None if math.isnan(value) else value

    def _sample(self, model: int) -> Clusters:
        if model not in self._samples:
            self._samples[model] = self._clustered(self._pairs, model)
        return self._samples[model]

    def _clustered(self, pairs: Iterable[Pair], model: int) -> Clusters:
        return Clusters([_scored(cluster, model) for cluster in by_cluster(pairs)], self._seed)


def _scored(pairs: Iterable[Pair], model: int) -> list[Scored]:
    return [
        Scored(pair.item.facets, score, pair.data[model])
        for pair in pairs
        if pair.item and (score := pair.scores[model]) is not None
    ]
