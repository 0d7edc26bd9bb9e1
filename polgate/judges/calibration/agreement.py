"""Cohen's kappa between labels and a judge's predictions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from polgate.values import Value

FAILED = "failed"
"""The prediction where the judge gave none. It matches no label."""
RESAMPLES = 2000


class Agreement(Value):
    kappa: float
    low: float
    high: float
    """The 95% percentile interval, from resampling whole clusters."""
    accuracy: float
    n: int
    clusters: int
    failed: int
    confusion: dict[str, dict[str, int]]
    """Counts by label, then by prediction."""


def agreement(
    labels: Sequence[str], predictions: Sequence[str], clusters: Sequence[str], names: Sequence[str]
) -> Agreement:
    columns = [*names, FAILED]
    groups = {cluster: number for number, cluster in enumerate(sorted(set(clusters)))}
    counts = np.zeros((len(groups), len(columns), len(columns)))
    for label, prediction, cluster in zip(labels, predictions, clusters, strict=True):
        counts[groups[cluster], columns.index(label), columns.index(prediction)] += 1
    total = counts.sum(axis=0)
    random = np.random.default_rng(0)
    draws = (random.integers(len(groups), size=len(groups)) for _ in range(RESAMPLES))
    low, high = np.percentile([_kappa(counts[draw].sum(axis=0)) for draw in draws], [2.5, 97.5])
    return Agreement(
        kappa=_kappa(total),
        low=low,
        high=high,
        accuracy=total.trace() / len(labels),
        n=len(labels),
        clusters=len(groups),
        failed=predictions.count(FAILED),
        confusion={
            name: dict(zip(columns, map(int, row), strict=True))
            for name, row in zip(names, total, strict=False)
        },
    )


def _kappa(confusion: NDArray[np.float64]) -> float:
    n = confusion.sum()
    chance = confusion.sum(axis=0) @ confusion.sum(axis=1) / n**2
    # Where both give one label throughout, nothing beyond chance has been shown.
    return float((confusion.trace() / n - chance) / (1 - chance)) if chance < 1 else 0.0
