"""The summary of a check or a sweep, for a terminal or a log."""

from collections.abc import Iterable, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from polgate.evidence import Evidence
from polgate.reports import sweep, sweep_wording, wording
from polgate.reports.model import Report
from polgate.reports.quotes import QuotedPair, quoted
from polgate.reports.ranking import failures
from polgate.reports.screen import Screen
from polgate.verdict.results import GateResult

_STYLES = {
    "pass": "bold green",
    "fail": "bold magenta",
    "inconclusive": "bold yellow",
    "warning": "yellow",
    "waived": "yellow",
    "skipped": "dim",
}
_PAIRS = 2


def print_summary(
    report: Report, evidence: Sequence[Evidence], console: Console | None = None
) -> None:
    """Ends with the verdict, so that it is what stays on the screen."""
    screen = Screen(console)
    text = screen.text
    screen.print(
        _figures(screen, report),
        _grid((text(name, "dim"), text(value)) for name, value in wording.facts(report)),
        text("\n".join([*wording.losses(report), *wording.notes(report), wording.MEANING]), "dim"),
    )
    for gate, rows in failures(report, evidence, _PAIRS):
        screen.print(
            text(f"Worst pairs for {wording.gate_name(report, gate)}", "bold underline"),
            *(_pair(screen, quoted(gate, row)) for row in rows),
        )
    screen.print(_grid(_gate(screen, report, gate) for gate in report.gates))
    if alerts := wording.alerts(report):
        screen.print(text("\n".join(alerts), "yellow"))
    headline = f"{report.verdict.upper()}: {wording.HEADLINES[report.verdict]}."
    why = wording.verdict_reason(report)
    screen.print(Group(text(headline, _STYLES[report.verdict]), text(why)))


def print_sweep(report: sweep.SweepReport) -> None:
    screen = Screen()
    text = screen.text
    header, rows = sweep_wording.table(report)
    table = screen.table(*header)
    for rank, name, verdict, *cells in rows:
        table.add_row(rank, text(name), text(verdict, _STYLES[verdict]), *map(text, cells))
    trends = [f"  {name}: {sweep_wording.trend(report, id)}" for id, name in report.gates.items()]
    screen.print(
        table,
        text("\n".join(["Trend", *trends])),
        text("\n".join(f"{name}: {value}" for name, value in sweep_wording.facts(report))),
        text("\n".join(sweep_wording.notes(report)), "dim"),
        text(f"{report.verdict.upper()}. {report.reason}", _STYLES[report.verdict]),
    )


def _grid(rows: Iterable[tuple[Text, RenderableType]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def _figures(screen: Screen, report: Report) -> Table:
    models = {"Baseline": report.baseline_metrics} if report.baseline else {}
    models["Candidate"] = report.metrics
    table = screen.table("Metric", *models, "Items")
    for metric, figure in report.metrics.items():
        cells = (
            metric + wording.proxy_mark(report, metric),
            *(wording.figure(metric, figures.get(metric)) for figures in models.values()),
            wording.scored(figure),
        )
        table.add_row(*map(screen.text, cells))
    return table


def _pair(screen: Screen, pair: QuotedPair) -> RenderableType:
    styles = {"Prompt": "italic", "": "dim"}
    grid = _grid(
        (Text(label, "dim"), screen.text(line, styles.get(label, ""))) for label, line in pair.lines
    )
    return Group(screen.text(pair.title, "bold"), Padding(grid, (0, 0, 0, 2), expand=False))


def _gate(screen: Screen, report: Report, gate: GateResult) -> tuple[Text, RenderableType]:
    status = wording.status(gate)
    name = screen.text(wording.gate_name(report, gate), "bold")
    limits = screen.text(f"  {wording.limits(gate)}", "dim")
    body = Group(Text.assemble(name, limits), screen.text(wording.reason(gate)))
    return Text(status, _STYLES[status]), body
