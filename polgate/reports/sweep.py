"""`sweep.json`: checkpoints side by side, their ranks, and the words that renderers share."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from math import inf
from typing import Literal

from polgate.judges.base import JudgeIdentity
from polgate.models.base import Identity
from polgate.reports import wording
from polgate.reports.model import Report
from polgate.scoring.usage import Usage, total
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
    blocking = [gate for gate in each.gates if gate.severity == "block"]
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


def table(report: SweepReport) -> tuple[list[str], list[list[str]]]:
    """The ranked table's header and rows."""

    def cell(each: Standing, id: str) -> str:
        gate = next((gate for gate in each.gates if gate.id == id), None)
        if gate is None:
            return "-"
        status = "" if gate.status == "pass" else f" {wording.status(gate)}"
        return wording.figure(gate.metric, gate.candidate) + status

    rows = [
        [str(each.rank), each.reference, each.verdict, *(cell(each, id) for id in report.gates)]
        for each in report.ranking
    ]
    return ["Rank", "Checkpoint", "Verdict", *report.gates.values()], rows


def trend(report: SweepReport, id: str) -> str:
    """One gate's scores in order. A move is called one only where the intervals are apart."""
    if not (series := report.series(id)):
        return "No data."
    gates = [gate for _, gate in series]
    scores = ", ".join(
        wording.number(gate.candidate.value or 0, wording.is_signed(gate.metric))
        + wording.EARLY * gate.candidate.stopped_early
        for gate in gates
    )
    first, last = gates[0].candidate, gates[-1].candidate
    up, down = (
        ("Moves right", "Moves left") if wording.is_signed(gates[0].metric) else ("Rises", "Falls")
    )
    move = up if last.low > first.high else down if last.high < first.low else "No clear change"
    failed = next((each.reference for each, gate in series if gate.status == "fail"), None)
    return f"{scores}. {move} from first to last." + (
        f" First fails at {failed}." if failed else ""
    )


def facts(report: SweepReport) -> list[tuple[str, str]]:
    return [
        ("Order", ", ".join(each.reference for each in report.checkpoints)),
        ("Baseline", wording.model(report.baseline) if report.baseline else "none"),
        ("Judge", report.judge.name if report.judge else "none"),
        ("Policy", report.policy_name),
        ("Cost", wording.cost(total([each.usage for each in report.checkpoints]))),
    ]


def notes(report: SweepReport) -> list[str]:
    lines = [f"{c.reference}: {c.reason}" for c in report.checkpoints if c.verdict != "pass"]
    lines.append(
        "Ranked by verdict, then by the room left to the nearest blocking limit. Where intervals "
        "overlap, the order may be chance."
    )
    if any(gate.candidate.stopped_early for each in report.checkpoints for gate in each.gates):
        lines.append(
            f"{wording.EARLY} Stopped early: the figure comes from part of the suite. To compare "
            "close checkpoints on the same items, run with --full."
        )
    return [*lines, wording.MEANING]
