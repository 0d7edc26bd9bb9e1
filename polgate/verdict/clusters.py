"""Statistics that treat a topic, and not an item, as the unit that was sampled."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from polgate.policy.catalogue import Metric
from polgate.verdict.claims import Bounds, Pair


def by_cluster(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """In the order of the clusters' names, so that the order of the rows does not matter."""
    clusters = defaultdict(list)
    for pair in pairs:
        if pair.item:
            clusters[pair.item.cluster].append(pair)
    return [clusters[name] for name in sorted(clusters)]


def student_t(tail: float, freedom: int) -> float:
    """The upper quantile of Student's t. Importing SciPy for it would double a cached run."""
    # With t = sqrt(freedom) tan(angle), the density of the angle is cos(angle) ** (freedom - 1).
    edges = np.linspace(0, min(math.pi / 2, 12 / math.sqrt(freedom)), 2001)
    mass = np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1)
    angle = np.interp(1 - 2 * tail, np.cumsum(mass) / mass.sum(), edges[1:])
    return math.sqrt(freedom) * math.tan(angle)


def clustered_bounds(metric: Metric, pairs: Sequence[Pair]) -> Bounds:
    """A two-sided 95% interval for the candidate's mean, with each gap at either extreme."""
    clusters = by_cluster(pairs)
    if len(clusters) < 2:
        return metric.low, metric.high
    return _reach(clusters, metric.low), _reach(clusters, metric.high)


def _reach(clusters: Sequence[Sequence[Pair]], extreme: float) -> float:
    count = len(clusters)
    sizes = np.array([len(cluster) for cluster in clusters])
    totals = np.array(
        [
            math.fsum(extreme if pair.candidate is None else pair.candidate for pair in cluster)
            for cluster in clusters
        ]
    )
    mean = float(totals.sum() / sizes.sum())
    error = math.sqrt(count / (count - 1) * ((totals - mean * sizes) ** 2).sum()) / sizes.sum()
    room = abs(extreme - mean)
    # Topics that all agree leave room for a kind of topic too rare to have been drawn.
    unseen = room * (1 - 0.025 ** (1 / count))
    margin = student_t(0.025, count - 1) * error if error > 1e-9 else unseen
    return mean + math.copysign(min(margin, room), extreme - mean)
