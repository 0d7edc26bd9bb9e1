"""The words about a sweep that its renderers share."""

from polgate.reports import wording
from polgate.reports.sweep import Standing, SweepReport
from polgate.scoring.usage import total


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
