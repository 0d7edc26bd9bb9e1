"""What `polgate history` prints."""

from collections.abc import Sequence

from rich.console import Group
from rich.table import Table

from polgate.governance.history.trends import Trend
from polgate.governance.signing.statements import Check
from polgate.governance.store.trail import AnyRecord
from polgate.reports.screen import Screen
from polgate.reports.wording import EARLY, counted, number

_BARS = "▁▂▃▄▅▆▇█"
_SHOWN_POINTS = 24


def print_history(records: Sequence[AnyRecord], trends: Sequence[Trend], last: int) -> None:
    screen = Screen(log_width=240)
    shown = min(last, len(records))
    note = f"{shown:,} of {counted(len(records), 'record')}. {EARLY} Stopped early."
    if strangers := sum(not record.trusted for record in records):
        note += f" {strangers:,} have no trusted signature, and count in no trend. See --key."
    screen.print(Group(_records(screen, records[-last:]), screen.text(note)))
    if trends:
        screen.print(_trends(screen, trends))
    for trend in trends:
        if trend.drifted:
            warning = (
                f"Drift: {trend.gate} is {number(trend.drop)} worse than at its best over "
                f"{trend.line}, though no release dropped by more than the limit of "
                f"{trend.limit:g}."
            )
            screen.print(screen.text(warning, "bold yellow"))


def _records(screen: Screen, records: Sequence[AnyRecord]) -> Table:
    checks = [record.says for record in records if isinstance(record.says, Check)]
    gates = list(dict.fromkeys(gate.id for check in checks for gate in check.gates))
    table = screen.table("When (UTC)", "Record", "Outcome", "Model", "Policy", *gates, tight=True)
    table.columns[1].no_wrap = True  # so that a digest can be copied
    for record in records:
        says, scores = record.says, {}
        if isinstance(says, Check):
            outcome = says.verdict + (" (waived)" if says.waivers else "")
            scores = {
                gate.id: number(gate.value) + EARLY * gate.stopped_early
                for gate in says.gates
                if gate.value is not None
            }
        else:
            outcome = f"{says.kind} to {says.alias}"
        _add(
            screen,
            table,
            f"{says.created:%Y-%m-%d %H:%M}",
            record.digest[:12],
            outcome if record.trusted else f"untrusted: {outcome}",
            says.candidate.reference,
            says.policy_name,
            *(scores.get(gate, "") for gate in gates),
        )
    return table


def _trends(screen: Screen, trends: Sequence[Trend]) -> Table:
    headings = "Releases", "Gate", "Judge", "Trend", "First", "Newest", "Drop", "Limit"
    table = screen.table(*headings, tight=True)
    for trend in trends:
        _add(
            screen,
            table,
            trend.line,
            trend.gate + EARLY * trend.stopped_early,
            trend.judge or "",
            _sparkline(trend.values[-_SHOWN_POINTS:]),
            *map(number, (trend.values[0], trend.values[-1], trend.drop)),
            "" if trend.limit is None else f"{trend.limit:g}",
        )
    return table


def _sparkline(values: Sequence[float]) -> str:
    low, span = min(values), (max(values) - min(values)) or 1
    return "".join(_BARS[round((value - low) / span * (len(_BARS) - 1))] for value in values)


def _add(screen: Screen, table: Table, *cells: str) -> None:
    table.add_row(*(screen.text(" ".join(cell.split())) for cell in cells))
