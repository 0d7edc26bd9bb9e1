"""`sweep.json`: checkpoints side by side, and their ranks."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from math import inf
from typing import Literal

from polgate.judges.base import JudgeIdentity
from polgate.models.base import Identity
from polgate.reports import wording
from polgate.reports.model import Report
from polgate.scoring.usage import Usage
from polgate.suites import metrics
from polgate.values import Value
from polgate.verdict.results import GateResult, LimitResult, Outcome

_BEST_FIRST: tuple[Outcome, ...] = ("pass", "inconclusive", "fail")


class Standing(Value):
    """One checkpoint in a sweep."""

    reference: str
    folder: str
    """With its reports, beside `sweep.json`."""
    verdict: Outcome = "inconclusive"
    reason: str
    rank: int = 0
    """From 1. Equals share a rank."""
    record: str | None = None
    """The digest of its record. None where the checkpoint could not be checked."""
    gates: tuple[GateResult, ...] = ()
    usage: Usage = Usage()


class SweepReport(Value):
    version: Literal[1] = 1
    verdict: Outcome
    reason: str
    created: datetime
    policy_name: str
    baseline: Identity | None
    judge: JudgeIdentity | None
    gates: dict[str, str]
    """The name that is shown, by id."""
    checkpoints: tuple[Standing, ...]
    """In the order of the trend."""

    @property
    def ranking(self) -> list[Standing]:
        return sorted(self.checkpoints, key=lambda each: each.rank)

    def series(self, id: str) -> list[tuple[Standing, GateResult]]:
        """One gate at each checkpoint that has a score for it."""
        found = ((each, gate) for each in self.checkpoints for gate in each.gates if gate.id == id)
        return [(each, gate) for each, gate in found if gate.candidate.value is not None]


def standing(report: Report, folder: str, record: str) -> Standing:
    return Standing(
        reference=report.candidate.reference,
        folder=folder,
        verdict=report.verdict,
        reason=wording.verdict_reason(report),
        record=record,
        gates=report.gates,
        usage=report.usage,
    )


def summarise(standings: Sequence[Standing], one: Report) -> SweepReport:
    """`one` is the report of any of them, for what they all share."""
    keys = [_order(each) for each in standings]
    ranks = [1 + sum(other < key for other in keys) for key in keys]
    counts = Counter(each.verdict for each in standings)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in _BEST_FIRST if counts[verdict])
    return SweepReport(
        verdict=max(counts, key=_BEST_FIRST.index),
        reason=f"Checkpoints: {tally}.",
        created=one.created,
        policy_name=one.policy_name,
        baseline=one.baseline,
        judge=one.judge,
        gates={gate.id: wording.gate_name(one, gate) for gate in one.gates},
        checkpoints=tuple(
            each.model_copy(update={"rank": rank})
            for each, rank in zip(standings, ranks, strict=True)
        ),
    )


def _order(each: Standing) -> tuple[bool, int, list[float]]:
    """By verdict, then by the room that is left to the nearest blocking limit, and the next."""
    # A skipped gate may have met a handful of items, or none.
    blocking = [g for g in each.gates if g.severity == "block" and g.status != "skipped"]
    rooms = sorted(_room(gate, limit) for gate in blocking for limit in gate.limits)
    return not each.record, _BEST_FIRST.index(each.verdict), [-room for room in rooms]


def _room(gate: GateResult, limit: LimitResult) -> float:
    """As a share of the metric's range. Negative beyond the limit."""
    measured = gate.drop if limit.kind == "max_regression" else gate.candidate
    if measured is None or measured.value is None:
        return -inf
    value = abs(measured.value) if limit.kind == "max_abs" else measured.value
    metric = metrics()[gate.metric]
    room = value - limit.limit if limit.kind == "min" else limit.limit - value
    return round(room / (metric.high - metric.low), 9)
