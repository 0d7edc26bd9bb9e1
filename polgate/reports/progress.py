"""How far a check has come, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from polgate.plaintext import plain
from polgate.reports import wording
from polgate.scoring.usage import Progress

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_bars(console: Console | None = None) -> Iterator[Callable[[Progress], None]]:
    """Bars in a terminal, and in a log a plain line now and then."""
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


def _counts(progress: Progress) -> list[tuple[str, int, int]]:
    """Local weights finish their items all at once, so until then only the calls move."""
    suites = [(suite, progress.done.get(suite, 0), n) for suite, n in progress.total.items()]
    calls = progress.usage.model_calls + progress.usage.judge_calls
    return [*suites, ("calls", progress.replies, calls)] if calls else suites


def _spent(progress: Progress) -> str:
    usage = progress.usage
    again = f"round {progress.round + 1}, " if progress.round else ""
    spent = f"{usage.cached_calls:,} cached, {wording.dollars(usage)}, {usage.seconds:,.0f} s"
    return again + spent + plain(f"; {progress.waiting}" if progress.waiting else "")


def _bars(progress: Progress) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for name, done, total in _counts(progress):
        bar = ProgressBar(total, done, width=32, complete_style="cyan", finished_style="cyan")
        grid.add_row(Text(plain(name)), bar, Text(f"{done:,}/{total:,}"))
    return Group(grid, Text(_spent(progress), "dim"))


@contextmanager
def _logged(console: Console) -> Iterator[Callable[[Progress], None]]:
    due = 0.0
    held: Progress | None = None

    def log(progress: Progress) -> None:
        counts = ", ".join(f"{name} {done:,}/{total:,}" for name, done, total in _counts(progress))
        console.print(Text(plain(f"{counts}; {_spent(progress)}")), soft_wrap=True)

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
