"""What `polgate history` prints."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from polgate.governance.history.trends import Trend
from polgate.governance.signing.statements import Check
from polgate.governance.store.trail import Entry
from polgate.plaintext import plain
from polgate.reports.wording import number

_BARS = "▁▂▃▄▅▆▇█"
_SHOWN_POINTS = 24
_PIPE_WIDTH = 240


def print_history(entries: Sequence[Entry], trends: Sequence[Trend], last: int) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    console.print(_records(entries[-last:]))
    notes = [f"{min(last, len(entries)):,} of {len(entries):,} records. * stopped early."]
    if strangers := sum(not entry.trusted for entry in entries):
        notes.append(
            f"{strangers:,} are not signed with a trusted key, and count in no trend. See --key."
        )
    console.print(Text(" ".join(notes)))
    if trends:
        console.print()
        console.print(_trends(trends))
    for trend in trends:
        if trend.drifted:
            warning = (
                f"Drift: {trend.gate} is {number(trend.drop)} worse than at its best over "
                f"{trend.line}, though no release dropped by more than the limit of "
                f"{trend.limit:g}."
            )
            console.print(Text(plain(warning), "bold yellow"))


def _records(entries: Sequence[Entry]) -> Table:
    checks = [entry.says for entry in entries if isinstance(entry.says, Check)]
    gates = list(dict.fromkeys(gate.id for check in checks for gate in check.gates))
    table = _table("When (UTC)", "Record", "Outcome", "Model", "Policy", *gates)
    for entry in entries:
        says, scores = entry.says, {}
        if isinstance(says, Check):
            outcome = says.verdict + (" (waived)" if says.waivers else "")
            scores = {
                gate.id: number(gate.value) + "*" * gate.stopped_early
                for gate in says.gates
                if gate.value is not None
            }
        else:
            outcome = f"{says.kind} to {says.alias}"
        _add(
            table,
            f"{says.created:%Y-%m-%d %H:%M}",
            entry.digest[:12],
            outcome if entry.trusted else f"untrusted: {outcome}",
            says.candidate.reference,
            says.policy_name,
            *(scores.get(gate, "") for gate in gates),
        )
    return table


def _trends(trends: Sequence[Trend]) -> Table:
    table = _table("Releases", "Gate", "Judge", "Trend", "First", "Newest", "Drop", "Limit")
    for trend in trends:
        _add(
            table,
            trend.line,
            trend.gate + "*" * trend.stopped_early,
            trend.judge or "",
            _sparkline(trend.values[-_SHOWN_POINTS:]),
            *map(number, (trend.values[0], trend.values[-1], trend.drop)),
            "" if trend.limit is None else f"{trend.limit:g}",
        )
    return table


def _sparkline(values: Sequence[float]) -> str:
    low, span = min(values), (max(values) - min(values)) or 1
    return "".join(_BARS[round((value - low) / span * (len(_BARS) - 1))] for value in values)


def _table(*headers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        table.add_column(Text(plain(header)), overflow="fold", no_wrap=header == "Record")
    return table


def _add(table: Table, *cells: str) -> None:
    table.add_row(*(Text(plain(" ".join(cell.split()))) for cell in cells))
