"""A gate's limits, as one-sided claims: what must hold for it to pass.

Every claim is stated as "harm stays below a bound", where harm is the score times the side. So left
and right, floors and ceilings, all go through the same arithmetic.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from polgate.evidence import Item
from polgate.policy.catalogue import Metric
from polgate.policy.schema import Gate
from polgate.verdict.results import LimitKind

Bounds = tuple[float, float]
Gaps = Literal["worst", "best"]
Finding = Literal["pass", "fail"] | None


class Pair(NamedTuple):
    """Both models' scores on one item. None is a gap; a row that never came has no item."""

    item: Item | None
    candidate: float | None
    baseline: float | None
    data: tuple[Mapping[str, Any], Mapping[str, Any]] = ({}, {})
    """What the suite kept beside each of the two scores."""
    no_side: float = 0
    """The candidate's."""

    @property
    def scores(self) -> tuple[float | None, float | None]:
        return self.candidate, self.baseline


ABSENT = Pair(None, None, None)


@dataclass(frozen=True)
class Claim:
    kind: LimitKind
    limit: float
    side: int
    """1 where a higher score does the harm, -1 where a lower one does."""

    @property
    def relative(self) -> bool:
        return self.kind == "max_regression"

    @property
    def bound(self) -> float:
        return -self.limit if self.kind == "min" else self.limit

    def holds(self, harm: float) -> bool:
        """For an exact score. It may touch an absolute limit, but a drop must stay short of its."""
        excess = round(harm - self.bound, 9)
        return excess < 0 if self.relative else excess <= 0


def sides(metric: Metric) -> tuple[int, ...]:
    return {"lower": (-1,), "higher": (1,), "either": (1, -1)}[metric.worse]


def claims_of(gate: Gate, metric: Metric) -> tuple[Claim, ...]:
    limits: tuple[tuple[LimitKind, float | None, tuple[int, ...]], ...] = (
        ("min", gate.min, (-1,)),
        ("max", gate.max, (1,)),
        ("max_abs", gate.max_abs, (1, -1)),
        ("max_regression", gate.max_regression, sides(metric)),
    )
    return tuple(
        Claim(kind, limit, side)
        for kind, limit, harmful in limits
        if limit is not None
        for side in harmful
    )


def drop_between(metric: Metric, candidate: float, baseline: float) -> float:
    """Positive is worse. For a signed metric, the distance from the range [0, baseline]."""
    if metric.worse == "either":
        return max(0.0, candidate - max(baseline, 0), min(baseline, 0) - candidate)
    return sides(metric)[0] * (candidate - baseline)
