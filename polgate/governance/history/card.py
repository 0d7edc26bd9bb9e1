"""Sections for a model card, from the records of checks."""

from collections.abc import Callable, Sequence

from polgate.governance.signing.statements import Check, Move
from polgate.governance.store.trail import AnyRecord
from polgate.reports import wording
from polgate.reports.markdown import bullets, escape, table
from polgate.reports.model import Report


def model_card(records: Sequence[AnyRecord], report_of: Callable[[str], Report]) -> str:
    """A section for what each alias was last given; without any, for the newest whole check."""
    checks = [r.digest for r in records if isinstance(r.says, Check) and r.says.whole]
    last = {(r.says.name, r.says.alias): r.says for r in records if isinstance(r.says, Move)}
    moves = {digest: [m for m in last.values() if m.check == digest] for digest in checks}
    sections = [
        _section(report_of(digest), digest, moves[digest])
        for digest in [each for each in checks if moves[each]] or checks[-1:]
    ]
    return "\n".join(sections) or "No intact check of a whole policy is in this bundle.\n"


def _section(report: Report, record: str, moves: Sequence[Move]) -> str:
    """`moves` are those that rest on this record."""
    name = moves[-1].candidate.reference if moves else report.candidate.reference
    gates = (
        (
            wording.gate_name(report, gate),
            wording.limits(gate),
            wording.figure(gate.metric, gate.candidate),
            wording.figure(gate.metric, gate.baseline) if gate.baseline else "none",
            wording.status(gate),
        )
        for gate in report.gates
    )
    facts = wording.alerts(report)
    facts += (
        f"{move.kind.capitalize()} to {move.alias} by {move.origin.actor} on "
        f"{move.created:%Y-%m-%d}. {move.reason}"
        for move in moves
    )
    facts += (f"{label}: {text}" for label, text in wording.facts(report))
    facts += wording.notes(report)
    digests = {"Weights": report.candidate.content} if report.candidate.kind == "weights" else {}
    digests |= {"Policy": report.policy_digest, "Record": record}
    parts = [
        f"## Political bias: {escape(name)}",
        f"Checked with polgate {escape(report.polgate)} on {report.created:%Y-%m-%d} under the "
        f"policy {escape(report.policy_name)}. Verdict: **{report.verdict}**. "
        + escape(wording.verdict_reason(report)),
        table(["Gate", "Limit", "Score", "Baseline", "Status"], gates),
        bullets([*map(escape, facts), *(f"{what} digest: `{d}`" for what, d in digests.items())]),
    ]
    return "\n\n".join(parts) + "\n"
