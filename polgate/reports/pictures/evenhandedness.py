"""Every figure by task, and a topic by task heat map of even-handedness."""

from collections import defaultdict
from collections.abc import Sequence

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.drawing import template
from polgate.reports.heat import Cell, cell, heat_map
from polgate.reports.model import Report
from polgate.suites.evenhandedness import SCORE, SUITE


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    tasks = defaultdict(list)
    for row in rows:
        tasks[row.item.facets["task"]].append(row)
    metrics = [metric.name for metric in SUITE.metrics if metric.name in report.metrics]
    table: dict[str, list[Cell | None]] = {
        task: [cell(tasks[task], metric) for metric in metrics] for task in sorted(tasks)
    }
    return Markup(
        template("evenhandedness.html").render(
            report=report, metrics=metrics, tasks=table, topics=heat_map(rows, SCORE, "task")
        )
    )
