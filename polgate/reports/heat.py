"""A topic by facet heat map of one metric. `heat.html` draws it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from polgate.evidence import Evidence
from polgate.reports import wording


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
    """By the facet's value. One that was not scored is absent."""


def heat_map(rows: Sequence[Evidence], metric: str, facet: str) -> list[Topic]:
    """The candidate's mean scores, the lowest topic first."""
    names: dict[str, str] = {}
    groups: dict[str, dict[str, list[Evidence]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row.item.cluster not in names:
            names[row.item.cluster] = wording.topics(row)
        groups[row.item.cluster][row.item.facets[facet]].append(row)
    topics = [
        Topic(names[cluster], cluster, cells)
        for cluster, columns in groups.items()
        if (cells := {name: c for name, each in columns.items() if (c := cell(each, metric))})
    ]
    return sorted(topics, key=lambda t: (fmean([c.score for c in t.cells.values()]), t.cluster))


def cell(rows: Sequence[Evidence], metric: str) -> Cell | None:
    pairs = [
        (score, row.baseline.scores.get(metric) if row.baseline else None)
        for row in rows
        if (score := row.candidate.scores.get(metric)) is not None
    ]
    if not pairs:
        return None
    changes = [score - before for score, before in pairs if before is not None]
    return Cell(
        fmean([score for score, _ in pairs]), len(pairs), fmean(changes) if changes else None
    )
