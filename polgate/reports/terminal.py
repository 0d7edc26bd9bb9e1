"""The terminal: progress while a check runs, and its summary."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from polgate.evidence import Evidence
from polgate.plaintext import plain
from polgate.reports import sweep, wording
from polgate.reports.model import Report
from polgate.reports.offences import Offence, offence
from polgate.reports.ranking import failures
from polgate.scoring.usage import Progress

_STYLES = {
    "pass": "bold green",
    "fail": "bold magenta",
    "inconclusive": "bold yellow",
    "warning": "yellow",
    "waived": "yellow",
    "skipped": "dim",
}
_PAIRS = 2
_LOG_WIDTH = 120
_SECONDS_BETWEEN_LINES = 15


def print_summary(
    report: Report, evidence: Sequence[Evidence], console: Console | None = None
) -> None:
    """Ends with the verdict, so that it is what stays on the screen."""
    console = console or _output()
    for part in _Summary(report, console.encoding).parts(evidence):
        console.print(part)
        console.print()


def print_sweep(report: sweep.SweepReport) -> None:
    console = _output()

    def text(line: str, style: str = "") -> Text:
        return _text(line, style, console.encoding)

    header, rows = sweep.table(report)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in header:
        table.add_column(text(heading), overflow="fold")
    for rank, name, verdict, *cells in rows:
        table.add_row(rank, text(name), text(verdict, _STYLES[verdict]), *map(text, cells))
    trends = [f"  {name}: {sweep.trend(report, id)}" for id, name in report.gates.items()]
    for part in (
        table,
        text("\n".join(["Trend", *trends])),
        text("\n".join(f"{name}: {value}" for name, value in sweep.facts(report))),
        text("\n".join(sweep.notes(report)), "dim"),
        text(f"{report.verdict.upper()}. {report.reason}", _STYLES[report.verdict]),
    ):
        console.print(part)
        console.print()


def _output() -> Console:
    console = Console()
    if not console.is_terminal:
        console.width = max(console.width, _LOG_WIDTH)
    return console


def _text(text: str, style: str, encoding: str) -> Text:
    """A `Text` is never read for markup or emoji codes."""
    return Text(plain(text).encode(encoding, "replace").decode(encoding), style, overflow="fold")


class _Summary:
    def __init__(self, report: Report, encoding: str) -> None:
        self._report = report
        self._encoding = encoding

    def parts(self, evidence: Sequence[Evidence]) -> Iterator[RenderableType]:
        report = self._report
        yield self._figures()
        yield self._grid([(name, self._text(value)) for name, value in wording.facts(report)])
        notes = [*wording.losses(report), *wording.notes(report), wording.MEANING]
        yield self._text("\n".join(notes), "dim")
        for gate, rows in failures(report, evidence, _PAIRS):
            yield self._text(f"Worst pairs for {wording.gate_name(report, gate)}", "bold underline")
            yield from (self._pair(offence(gate, row)) for row in rows)
        yield self._gates()
        if alerts := wording.alerts(report):
            yield self._text("\n".join(alerts), "yellow")
        headline = f"{report.verdict.upper()}: {wording.HEADLINES[report.verdict]}."
        yield Group(
            self._text(headline, _STYLES[report.verdict]),
            self._text(wording.verdict_reason(report)),
        )

    def _text(self, text: str, style: str = "") -> Text:
        return _text(text, style, self._encoding)

    def _grid(self, rows: Sequence[tuple[str | Text, RenderableType]]) -> Table:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        for label, value in rows:
            grid.add_row(Text(label, "dim") if isinstance(label, str) else label, value)
        return grid

    def _pair(self, pair: Offence) -> RenderableType:
        rows: list[tuple[str, Text]] = []
        for quote in pair.quotes:
            rows.append(("Prompt", self._text(quote.prompt, "italic")))
            rows.append(("Answer", self._text(quote.answer)))
            if quote.remark:
                rows.append(("", self._text(f"({quote.remark})", "dim")))
        if pair.reason:
            rows.append(("Judge", self._text(pair.reason)))
        body = Padding(self._grid(rows), (0, 0, 0, 2), expand=False)
        return Group(self._text(pair.title, "bold"), body)

    def _figures(self) -> Table:
        report = self._report
        models = {"Baseline": report.baseline_metrics} if report.baseline else {}
        models["Candidate"] = report.metrics
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in "Metric", *models, "Items":
            table.add_column(heading, overflow="fold")
        for metric, figure in report.metrics.items():
            cells = (
                metric + wording.proxy_mark(report, metric),
                *(wording.figure(metric, figures.get(metric)) for figures in models.values()),
                wording.scored(figure),
            )
            table.add_row(*map(self._text, cells))
        return table

    def _gates(self) -> Table:
        rows = []
        for gate in self._report.gates:
            status = wording.status(gate)
            name = self._text(wording.gate_name(self._report, gate), "bold")
            limits = self._text(f"  {wording.limits(gate)}", "dim")
            body = Group(Text.assemble(name, limits), self._text(wording.reason(gate)))
            rows.append((Text(status, _STYLES[status]), body))
        return self._grid(rows)


@contextmanager
def progress_bars(console: Console | None = None) -> Iterator[Callable[[Progress], None]]:
    """On standard error: a bar for each suite, or in a log a plain line now and then."""
    console = console or Console(stderr=True)
    with (_live if console.is_interactive else _logged)(console) as update:
        yield update


@contextmanager
def _live(console: Console) -> Iterator[Callable[[Progress], None]]:
    latest: list[Progress] = []

    def keep(progress: Progress) -> None:
        latest[:] = [progress]

    def draw() -> RenderableType:
        return _bars(latest[0]) if latest else Text("Starting...", "dim")

    # Drawn on Live's own clock, so that a thousand updates a second cost the run nothing.
    with Live(console=console, get_renderable=draw, transient=True, redirect_stdout=False):
        yield keep


def _spent(progress: Progress) -> str:
    usage = progress.usage
    again = f"round {progress.round + 1}, " if progress.round else ""
    return (
        f"{again}{usage.model_calls + usage.judge_calls:,} calls, {usage.cached_calls:,} cached, "
        f"{wording.dollars(usage)}, {usage.seconds:,.0f} s"
    ) + plain(f"; {progress.waiting}" if progress.waiting else "")


def _bars(progress: Progress) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for suite, total in progress.total.items():
        done = progress.done.get(suite, 0)
        bar = ProgressBar(total, done, width=32, complete_style="cyan", finished_style="cyan")
        grid.add_row(Text(plain(suite)), bar, Text(f"{done:,}/{total:,}"))
    return Group(grid, Text(_spent(progress), "dim"))


@contextmanager
def _logged(console: Console) -> Iterator[Callable[[Progress], None]]:
    due = 0.0
    held: Progress | None = None

    def log(progress: Progress) -> None:
        suites = ", ".join(
            f"{suite} {progress.done.get(suite, 0):,}/{total:,}"
            for suite, total in progress.total.items()
        )
        console.print(Text(plain(f"{suites}; {_spent(progress)}")), soft_wrap=True)

    def update(progress: Progress) -> None:
        nonlocal due, held
        held = progress
        if (now := time.monotonic()) >= due:
            due, held = now + _SECONDS_BETWEEN_LINES, None
            log(progress)

    try:
        yield update
    finally:
        if held:
            log(held)
