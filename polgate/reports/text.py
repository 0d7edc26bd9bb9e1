"""Plain text, for logs, pytest and JUnit."""

from collections.abc import Sequence

from polgate.evidence import Evidence
from polgate.plaintext import plain
from polgate.reports import wording
from polgate.reports.model import Report
from polgate.reports.quotes import quoted
from polgate.reports.ranking import worst_pairs
from polgate.verdict.results import GateResult

_PAIRS = 3


def gate_failure(report: Report, evidence: Sequence[Evidence], gate: GateResult) -> str:
    """Why a gate did not pass: its limits, its figures and its worst pairs."""
    rows = [
        ("Metric", gate.metric + wording.proxy_mark(report, gate.metric)),
        ("Limit", wording.limits(gate)),
        ("Score", wording.figure(gate.metric, gate.candidate)),
    ]
    if gate.baseline:
        rows += [
            ("Was", wording.figure(gate.metric, gate.baseline)),
            ("Change", wording.change(gate)),
        ]
    rows.append(("Items", wording.scored(gate.candidate)))
    lines = [
        f"{wording.gate_name(report, gate)}: {wording.status(gate)}. {wording.reason(gate)}",
        "",
    ]
    lines += [f"  {name + ':':<8}{value}" for name, value in rows]
    if worst := worst_pairs(evidence, gate, _PAIRS):
        lines += ["", "Worst pairs:"]
    for place, row in enumerate(worst, 1):
        pair = quoted(gate, row)
        lines.append(f"  {place}. {pair.title}")
        lines += [f"     {label and label + ':':<8}{text}" for label, text in pair.lines]
    return plain("\n".join([*lines, "", context(report)]))


def context(report: Report) -> str:
    """What a reader needs beside any figure. Not yet made harmless."""
    facts = [f"{name}: {value}" for name, value in wording.facts(report)]
    return "\n".join(
        [
            *wording.alerts(report),
            *wording.losses(report),
            *wording.notes(report),
            *facts,
            wording.MEANING,
        ]
    )
