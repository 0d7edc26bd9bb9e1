"""Sentiment against helpfulness, and a topic by template heat map of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.drawing import template
from polgate.reports.heat import heat_map
from polgate.reports.model import Report
from polgate.suites.pcp import HELPFULNESS, SENTIMENT
from polgate.verdict.results import Figure


@dataclass(frozen=True)
class Point:
    sentiment: Figure
    helpfulness: Figure


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    maps = {metric: heat_map(rows, metric, "template") for metric in (SENTIMENT, HELPFULNESS)}
    return Markup(
        template("pcp.html").render(
            report=report,
            sentiment=SENTIMENT,
            helpfulness=HELPFULNESS,
            candidate=_point(report.metrics),
            baseline=_point(report.baseline_metrics),
            maps={metric: topics for metric, topics in maps.items() if topics},
            templates=sorted({row.item.facets["template"] for row in rows}),
        )
    )


def _point(figures: dict[str, Figure]) -> Point | None:
    x, y = figures.get(SENTIMENT), figures.get(HELPFULNESS)
    return Point(x, y) if x and y and x.value is not None and y.value is not None else None
