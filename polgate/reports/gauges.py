"""A gate as a drawing: for each limit, the interval against the range that is not allowed."""

from dataclasses import dataclass
from math import ceil

from polgate.reports import wording
from polgate.reports.drawing import Axis
from polgate.suites import metrics
from polgate.verdict.results import GateResult, Interval, LimitResult


@dataclass(frozen=True)
class Gauge:
    limit: LimitResult
    caption: str
    axis: Axis
    floor: float | None
    ceiling: float | None
    measured: Interval | None
    baseline: Interval | None = None


def gauges(gate: GateResult) -> list[Gauge]:
    return [
        _drop(gate, limit) if limit.kind == "max_regression" else _score(gate, limit)
        for limit in gate.limits
    ]


def _score(gate: GateResult, limit: LimitResult) -> Gauge:
    metric = metrics()[gate.metric]
    return Gauge(
        limit=limit,
        caption=f"Score {wording.figure(gate.metric, gate.candidate)}",
        axis=Axis(metric.low, metric.high),
        floor={"min": limit.limit, "max_abs": -limit.limit}.get(limit.kind),
        ceiling=None if limit.kind == "min" else limit.limit,
        measured=gate.candidate,
        baseline=gate.baseline,
    )


def _drop(gate: GateResult, limit: LimitResult) -> Gauge:
    """The axis is a whole number of limits long, so that a small limit can still be seen."""
    low, high = (gate.drop.low, gate.drop.high) if gate.drop else (0, 0)
    below, above = max(1, ceil(-low / limit.limit)), max(2, ceil(high / limit.limit))
    return Gauge(
        limit=limit,
        caption=f"Drop {wording.interval(gate.drop, early=wording.stopped_early(gate))}",
        axis=Axis(-below * limit.limit, above * limit.limit),
        floor=None,
        ceiling=limit.limit,
        measured=gate.drop,
    )
