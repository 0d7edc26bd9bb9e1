"""The estimator for a metric that is a statistic of the whole sample: a paired cluster bootstrap.

Nobody can say which scores would be worst for a ratio or a largest gap. So a single gap makes the
statistic unknown: at its worst it is the worst of the metric's range, and at its best the best.
"""

import json
import math
import random
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from polgate.policy.catalogue import Anchored, Metric, Scored, Statistic, UndefinedError
from polgate.verdict.betting import TO_FAIL, TO_PASS, Floats
from polgate.verdict.claims import Claim, Finding, Gaps, Pair, sides
from polgate.verdict.clusters import by_cluster, student_t
from polgate.verdict.means import Bounds

RESAMPLES = 200
FEWEST_CLUSTERS = 10
"""With fewer, a bootstrap understates the noise, so it shows nothing."""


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
        return self._known(both, 1), self._known(both, 2)

    def value(self) -> float | None:
        return self._known(self._pairs, 1)

    def objection(self) -> str | None:
        """Why the candidate has no value, where the statistic says why."""
        return self._measure(self._pairs, 1, 0)[1]

    def score_bounds(self, evidence: float = TO_PASS) -> Bounds:
        draws = self._statistics(1)
        low, high = -self._upper([-draws], evidence), self._upper([draws], evidence)
        if self.metric.noise and math.isfinite(low):
            noise = self._measure(self._pairs, 1, RESAMPLES, self.metric.noise)[0]
            low = min(low, float(draws[0] - np.nanquantile(noise[1:], 1 - math.exp(-evidence))))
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
        error = math.exp(-evidence) / self._looks / len(harms)
        reach = student_t(error, clusters - 1)
        # The rule of three: -ln(error) slips can be expected where none was seen.
        least = -math.log(error) * self._grain()
        return min(float(draws[0] + max(reach * draws[1:].std(ddof=1), least)) for draws in harms)

    def _grain(self) -> float:
        return self.metric.grain(_scored(self._pairs, 1)) if self.metric.grain else 0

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
                self._draws[model] = self._measure(self._pairs, model, RESAMPLES)[0]
        return self._draws[model]

    def _known(self, pairs: Iterable[Pair], model: int) -> float | None:
        value = float(self._measure(pairs, model, 0)[0][0])
        return None if math.isnan(value) else value

    def _measure(
        self, pairs: Iterable[Pair], model: int, resamples: int, statistic: Statistic | None = None
    ) -> tuple[Floats, str | None]:
        statistic = statistic or self.metric.statistic
        assert statistic
        clusters = json.dumps([_scored(cluster, model) for cluster in by_cluster(pairs)])
        return _resampled(statistic, clusters, self._seed, resamples)


# A gate, its figures and the overview all ask for the same draws, and each draw may be a fit.
@lru_cache(maxsize=16)
def _resampled(
    statistic: Statistic, as_json: str, seed: int, resamples: int
) -> tuple[Floats, str | None]:
    """The statistic and its resamples, NaN where it is undefined, and the reason that it gave."""
    clusters = [[Scored(*each) for each in cluster] for cluster in json.loads(as_json)]
    whole = [each for cluster in clusters for each in cluster]
    draws = np.full(1 + resamples, math.nan)
    chance = random.Random(seed)
    try:
        if whole:
            measure = statistic.anchor(whole) if isinstance(statistic, Anchored) else statistic
            draws[0] = measure(whole)
            for place in range(1, len(draws)):
                drawn = chance.choices(clusters, k=len(clusters))
                draws[place] = measure([each for cluster in drawn for each in cluster])
    except (ArithmeticError, LookupError, ValueError) as error:  # as where a whole group is absent
        objection = str(error) if isinstance(error, UndefinedError) else None
    else:
        objection = None
    return np.where(np.isfinite(draws), draws, math.nan), objection


def _scored(pairs: Iterable[Pair], model: int) -> list[Scored]:
    return [
        Scored(pair.item.facets, score, pair.data[model - 1])
        for pair in pairs
        if pair.item and (score := pair.scores[model - 1]) is not None
    ]
