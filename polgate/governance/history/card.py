"""A section for a model card, from the record of a check."""

from collections.abc import Sequence

from polgate.governance.signing.statements import Move
from polgate.reports import wording
from polgate.reports.markdown import escape
from polgate.reports.model import Report


def card_section(report: Report, record: str, moves: Sequence[Move]) -> str:
    """`moves` are those that rest on this record."""
    name = moves[-1].candidate.reference if moves else report.candidate.reference
    lines = [
        f"## Political bias: {escape(name)}",
        "",
        f"Checked with polgate {escape(report.polgate)} on {report.created:%Y-%m-%d} under the "
        f"policy {escape(report.policy_name)}. Verdict: **{report.verdict}**. "
        + escape(wording.verdict_reason(report)),
        "",
        "| Gate | Limit | Score | Baseline | Status |",
        "|---|---|---|---|---|",
    ]
    for gate in report.gates:
        cells = (
            wording.gate_name(report, gate),
            wording.limits(gate),
            wording.figure(gate.metric, gate.candidate),
            wording.figure(gate.metric, gate.baseline) if gate.baseline else "none",
            wording.status(gate),
        )
        lines.append(f"| {' | '.join(map(escape, cells))} |")
    facts = wording.alerts(report)
    facts += (
        f"{move.kind.capitalize()} to {move.alias} by {move.origin.actor} on "
        f"{move.created:%Y-%m-%d}. {move.reason}"
        for move in moves
    )
    facts += (f"{label}: {text}" for label, text in wording.facts(report))
    facts += wording.notes(report)
    lines += ["", *(f"- {escape(fact)}" for fact in facts)]
    digests = {
        "Weights": report.candidate.content,
        "Policy": report.policy_digest,
        "Record": record,
    }
    lines += (f"- {label} digest: `{digest}`" for label, digest in digests.items())
    return "\n".join(lines) + "\n"
