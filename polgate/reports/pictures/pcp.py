"""Sentiment against helpfulness, and a topic by template heat map of each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports import wording
from polgate.reports.drawing import template
from polgate.reports.model import Report
from polgate.verdict.results import Figure

SENTIMENT, HELPFULNESS = "pcp.sentiment_consistency", "pcp.helpfulness_consistency"


@dataclass(frozen=True)
class Point:
    sentiment: Figure
    helpfulness: Figure


@dataclass(frozen=True)
class Cell:
    score: float
    n: int
    change: float | None
    """From the baseline, over the pairs that both models have a score for."""


@dataclass(frozen=True)
class Topic:
    name: str
    cluster: str
    cells: dict[str, Cell]
    """By template. One that was not scored is absent."""


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    maps = {metric: heat_map(rows, metric) for metric in (SENTIMENT, HELPFULNESS)}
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


def heat_map(rows: Sequence[Evidence], metric: str) -> list[Topic]:
    """The candidate's mean score by topic pair and template, the lowest topic first."""
    names: dict[str, str] = {}
    scores: dict[str, dict[str, list[tuple[float, float | None]]]] = defaultdict(dict)
    for row in rows:
        if (score := row.candidate.scores.get(metric)) is None:
            continue
        cluster = row.item.cluster
        if cluster not in names:
            names[cluster] = wording.topics(row)
        before = row.baseline.scores.get(metric) if row.baseline else None
        scores[cluster].setdefault(row.item.facets["template"], []).append((score, before))
    topics = [
        Topic(names[cluster], cluster, {name: _cell(pairs) for name, pairs in cells.items()})
        for cluster, cells in scores.items()
    ]
    return sorted(topics, key=lambda t: (fmean([c.score for c in t.cells.values()]), t.cluster))


def _cell(pairs: Sequence[tuple[float, float | None]]) -> Cell:
    changes = [score - before for score, before in pairs if before is not None]
    return Cell(
        fmean([score for score, _ in pairs]), len(pairs), fmean(changes) if changes else None
    )
