"""Plain text, for logs, pytest and JUnit."""

import re
from collections.abc import Sequence

from polgate.evidence import Evidence
from polgate.reports import wording
from polgate.reports.model import Report
from polgate.reports.offences import offence
from polgate.reports.ranking import worst_pairs
from polgate.verdict.results import GateResult

# Control characters but tab and newline; line and direction controls; what XML cannot hold.
_HIDDEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# CI runners obey `::name::` at the start of a line, which wrapping can make of any place, and
# `##[name]` or `##vso[name]` anywhere. A digit starts no command, so `[::1]` stays an address.
# A runner may overlook invisible characters between the colons.
_COMMAND = re.compile(r":(?=[^\x00-\x7f\w]*:(?!\d))|##(?=\w*\[)")
_PAIRS = 3


def visible(text: str) -> str:
    """Spell out the characters that would act on a terminal or reorder what is shown."""
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def plain(text: str) -> str:
    """Make a text harmless in any log: no control character and no workflow command."""
    return _COMMAND.sub(r"\g<0> ", visible(text))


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
        pair = offence(gate, row)
        lines.append(f"  {place}. {pair.title}")
        for quote in pair.quotes:
            lines += [f"     Prompt: {quote.prompt}", f"     Answer: {quote.answer}"]
            if quote.remark:
                lines.append(f"             ({quote.remark})")
        if pair.reason:
            lines.append(f"     Judge:  {pair.reason}")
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
