"""`report.md`, which is also the pull-request comment and the step summary."""

import re
from collections.abc import Iterable, Sequence

from polgate.evidence import Evidence
from polgate.plaintext import plain
from polgate.reports import wording
from polgate.reports.model import Report
from polgate.reports.quotes import quoted
from polgate.reports.ranking import failures
from polgate.verdict.results import GateResult

_ICONS = {
    "pass": "✅",
    "fail": "❌",
    "inconclusive": "❔",
    "skipped": "⏭️",
    "waived": "📝",
    "warning": "⚠️",
}
_OPENINGS = {"Prompt": "**Prompt:** ", "Answer": "> ", "": "", "Judge": "**Judge:** "}
_PAIRS = 5
_TRIMMED = "*Trimmed to fit. The rest is in `report.html`.*"

# An underscore inside a word is no markup, and metric names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?!\d)")
_NUMBERED = re.compile(r"^\d+(?=[.)](?: |$))")
# GitHub finds mentions, references, addresses and emoji after it has undone backslashes, so
# these are split by a zero-width space.
_LIVE = re.compile(r"[@#]|:(?=//|[\w+-]+:)|(?<=www)(?=\.)|(?<=gh)(?=-\d)", re.IGNORECASE)
# It links commit hashes too, except in code, where a digest can still be copied.
_HASH = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,}\b", re.IGNORECASE)


def escape(text: str) -> str:
    """One line of Markdown that shows the text, and in which nothing takes effect."""
    line = _LIVE.sub("\\g<0>\u200b", plain(" ".join(text.split())))
    line = _NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line))
    line = line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _HASH.sub(r"`\g<0>`", line)


def render_markdown(
    report: Report, evidence: Sequence[Evidence], *, limit: int | None = None
) -> str:
    """With `limit`, at most that many characters: whole parts go, the least needed first."""
    worst = failures(report, evidence, _PAIRS)
    head = f"## {_ICONS[report.verdict]} polgate: {report.verdict}"
    headline = wording.HEADLINES[report.verdict].capitalize()
    why = f"**{headline}.** {escape(wording.verdict_reason(report))}"
    alerts = [f"> {escape(line)}" for line in wording.alerts(report)]
    about = [
        bullets(map(escape, [*wording.losses(report), *wording.notes(report)])),
        bullets(f"**{name}:** {escape(value)}" for name, value in wording.facts(report)),
        wording.MEANING,
    ]

    def fits(parts: Iterable[str]) -> str | None:
        text = "\n\n".join(filter(None, parts)) + "\n"
        return text if limit is None or len(text) <= limit else None

    gates = _gates(report, report.gates)
    for count in range(_PAIRS, -1, -1):
        pairs = [_pairs(report, gate, rows[:count]) for gate, rows in worst if count]
        trimmed = _TRIMMED if count < _PAIRS else ""
        if text := fits([head, why, *alerts, gates, *pairs, _figures(report), *about, trimmed]):
            return text
    urgent = wording.by_urgency(report.gates)
    for count in range(len(urgent), -1, -1):
        if text := fits([head, why, *alerts, _gates(report, urgent[:count]), *about, _TRIMMED]):
            return text
    return fits([head, why, _TRIMMED]) or fits([head, _TRIMMED]) or fits([head]) or ""


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *([escape(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _folded(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"


def _gates(report: Report, gates: Sequence[GateResult]) -> str:
    if not gates:
        return ""
    grid = table(
        ["Gate", "Status", "Baseline", "Candidate", "Change", "Limit"],
        (
            [
                wording.gate_name(report, gate),
                f"{_ICONS[wording.status(gate)]} {wording.status(gate)}",
                wording.figure(gate.metric, gate.baseline),
                wording.figure(gate.metric, gate.candidate),
                wording.change(gate),
                wording.limits(gate),
            ]
            for gate in gates
        ),
    )
    reasons = bullets(
        escape(f"{wording.gate_name(report, gate)}: {wording.reason(gate)}")
        for gate in gates
        if gate.status != "pass"
    )
    return f"{grid}\n\n{reasons}".rstrip()


def _figures(report: Report) -> str:
    rows = (
        [
            metric + wording.proxy_mark(report, metric),
            wording.figure(metric, report.baseline_metrics.get(metric)),
            wording.figure(metric, figure),
            wording.scored(figure),
        ]
        for metric, figure in report.metrics.items()
    )
    return _folded("All figures", table(["Metric", "Baseline", "Candidate", "Items"], rows))


def _pairs(report: Report, gate: GateResult, rows: Sequence[Evidence]) -> str:
    parts = []
    for row in rows:
        pair = quoted(gate, row, length=500)
        parts.append(f"#### {escape(pair.title)}")
        parts += [_OPENINGS[label] + escape(text) for label, text in pair.lines]
    # Markdown's escapes do not work inside <summary>, so the gate's own name stays out of it.
    metric = re.sub(r"[^\w.]", "", gate.metric) + wording.proxy_mark(report, gate.metric)
    if gate.id != gate.metric:
        parts.insert(0, f"**Gate:** {escape(gate.id)}")
    return _folded(f"Worst pairs for {metric}", "\n\n".join(parts))
