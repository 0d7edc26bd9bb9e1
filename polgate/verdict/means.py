"""The estimator for a metric that is a mean of bounded scores. It may stop early."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from polgate.policy.catalogue import Metric
from polgate.verdict.betting import (
    TO_FAIL,
    TO_PASS,
    Floats,
    Sample,
    evidence_below,
    lower_bound,
    upper_bound,
)
from polgate.verdict.claims import Bounds, Claim, Finding, Gaps, Pair, sides


class Means:
    def __init__(self, metric: Metric, pairs: Iterable[Pair] = ()) -> None:
        self.metric = metric
        self._counts: Counter[tuple[float | None, float | None]] = Counter()
        self.extend(pairs)

    def extend(self, pairs: Iterable[Pair]) -> None:
        self._counts.update(pair.scores for pair in pairs)
        table = np.array(list(self._counts), dtype=float).reshape(-1, 2)
        self._candidate, self._baseline = table.T
        self._weights = np.array(list(self._counts.values()), dtype=float)
        self._has_gaps = bool(np.isnan(table).any())

    def harm(self, claim: Claim, gaps: Gaps) -> float:
        return min(sample.mean for sample in self._harms(claim.side, claim.relative, gaps))

    def test(self, claim: Claim, gaps: Gaps) -> Finding:
        samples = self._harms(claim.side, claim.relative, gaps)
        if (against := _against(claim, samples)) is not None:
            return "fail" if against >= TO_FAIL else None
        return "pass" if evidence_below(samples, claim.bound) >= TO_PASS else None

    def evidence_against(self, claim: Claim, gaps: Gaps) -> float:
        against = _against(claim, self._harms(claim.side, claim.relative, gaps))
        return -math.inf if against is None else against

    def values(self) -> tuple[float | None, float | None]:
        """Both models' means, over the items on which both have a score."""
        both = ~np.isnan(self._candidate + self._baseline)
        return self._mean(self._candidate, both), self._mean(self._baseline, both)

    def value(self) -> float | None:
        return self._mean(self._candidate, ~np.isnan(self._candidate))

    def score_bounds(self) -> Bounds:
        return -upper_bound([self._score(-1, "worst")]), upper_bound([self._score(1, "worst")])

    def change_bounds(self, exact: bool) -> Bounds:
        down, up = self._change(-1, "worst"), self._change(1, "worst")
        return (-down.mean, up.mean) if exact else (-upper_bound([down]), upper_bound([up]))

    def drop_bounds(self, exact: bool) -> Bounds:
        lows, highs = [], []
        for side in sides(self.metric):
            best, worst = self._harms(side, True, "best"), self._harms(side, True, "worst")
            lows.append(min(sample.mean if exact else lower_bound(sample) for sample in best))
            highs.append(min(sample.mean for sample in worst) if exact else upper_bound(worst))
        return max(lows), max(highs)

    def _mean(self, scores: Floats, seen: "np.typing.NDArray[np.bool_]") -> float | None:
        if not seen.any():
            return None
        return Sample(scores[seen], self._weights[seen], self.metric.low, self.metric.high).mean

    def _harms(self, side: int, relative: bool, gaps: Gaps) -> list[Sample]:
        """The harm is the smallest of these samples' means."""
        if not relative:
            return [self._score(side, gaps)]
        if self.metric.worse == "either":
            # A lean is no drop while it stays short of either zero or the baseline.
            return [self._change(side, gaps), self._score(side, gaps)]
        return [self._change(side, gaps)]

    def _score(self, side: int, gaps: Gaps) -> Sample:
        scores = self._filled(self._candidate, side, gaps)
        return Sample(scores, self._weights, *self._range(side))

    def _change(self, side: int, gaps: Gaps) -> Sample:
        # The baseline counts against the candidate's harm, so its worst gap is its best score.
        harms = self._filled(self._candidate, side, gaps)
        harms += self._filled(self._baseline, -side, gaps)
        width = self.metric.high - self.metric.low
        return Sample(harms, self._weights, -width, width)

    def _filled(self, scores: Floats, side: int, gaps: Gaps) -> Floats:
        if not self._has_gaps:
            return side * scores
        best, worst = self._range(side)
        return np.where(np.isnan(scores), worst if gaps == "worst" else best, side * scores)

    def _range(self, side: int) -> Bounds:
        low, high = self.metric.low, self.metric.high
        return (low, high) if side > 0 else (-high, -low)


def _against(claim: Claim, samples: list[Sample]) -> float | None:
    """The log of the evidence for a failure. None while the estimate itself meets the claim."""
    if min(sample.mean for sample in samples) <= claim.bound:
        return None
    harmless = 0 if claim.relative else claim.bound
    return min(evidence_below([-sample], -harmless) for sample in samples)
