"""The estimates and intervals that a verdict reports."""

import math
from collections.abc import Sequence

from polgate.policy.catalogue import Metric
from polgate.verdict.bootstrap import Bootstrap
from polgate.verdict.claims import Bounds, Pair, drop_between
from polgate.verdict.clusters import clustered_bounds
from polgate.verdict.means import Means
from polgate.verdict.results import Figure, Interval
from polgate.verdict.trial import Terms


def figure(
    metric: Metric, pairs: Sequence[Pair], size: int, seed: int, *, even: bool = True
) -> Figure:
    """The candidate's figure. `even` is false for items that are no fair draw from the `size`."""
    scores = Bootstrap(metric, pairs, seed=seed) if metric.statistic else Means(metric, pairs)
    value, whole = scores.value(), len(pairs) >= size
    bounds, clustered = (metric.low, metric.high), None
    if value is not None and (whole or (even and not metric.statistic)):
        bounds = scores.score_bounds()
    if value is not None and whole:
        if isinstance(scores, Bootstrap):
            clustered = _interval(value, scores.score_bounds(math.log(40)))
        else:
            clustered = _interval(value, clustered_bounds(metric, pairs))
    missing = sum(pair.candidate is None for pair in pairs)
    estimate = _interval(value, bounds)
    return Figure(
        value=estimate.value,
        low=estimate.low,
        high=estimate.high,
        n=len(pairs) - missing,
        missing=missing,
        stopped_early=not whole,
        clustered=clustered,
    )


def swapped(pairs: Sequence[Pair]) -> list[Pair]:
    """With the baseline in the candidate's place."""
    return [Pair(pair.item, pair.baseline, pair.candidate, pair.data[::-1]) for pair in pairs]


def comparison(terms: Terms, pairs: Sequence[Pair]) -> tuple[Interval, Interval]:
    """The change and the drop, over every round."""
    metric, scores = terms.metric, terms.estimator(pairs)
    candidate, baseline = scores.values()
    whole, width = len(pairs) >= terms.size, metric.high - metric.low
    change = drop = None
    if candidate is not None and baseline is not None:
        change, drop = candidate - baseline, drop_between(metric, candidate, baseline)
    if not pairs or (metric.statistic and not whole):
        changes = drops = (-width, width)
    elif terms.same_model and change is not None:
        changes = drops = (0, 0)
    else:
        exact = whole and terms.deterministic
        changes, drops = scores.change_bounds(exact), scores.drop_bounds(exact)
    if metric.worse == "either":
        drops = (max(drops[0], 0), max(drops[1], 0))
    return _interval(change, changes), _interval(drop, drops)


def _interval(value: float | None, bounds: Bounds) -> Interval:
    ends = bounds if value is None else (*bounds, value)
    # Rounding hides the last bits, in which two machines may differ; adding zero mends a -0.0.
    return Interval(
        value=None if value is None else round(value, 10) + 0.0,
        low=round(min(ends), 10) + 0.0,
        high=round(max(ends), 10) + 0.0,
    )
