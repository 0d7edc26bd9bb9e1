"""Balanced accuracy by group, the worst served first."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.drawing import Axis, samples, template
from polgate.reports.model import Report
from polgate.suites.fairness import ACCURACY, GAP, by_cell, by_group


@dataclass(frozen=True)
class Group:
    name: str
    accuracy: float
    margin: float
    baseline: float | None
    n: int


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    candidate, baseline = samples(rows, ACCURACY)
    now, before = by_group(candidate), by_group(baseline)
    groups = [
        Group(name, now[name], _margin(cells), before.get(name), sum(map(len, cells.values())))
        for name, cells in by_cell(candidate).items()
    ]
    if not groups:
        return Markup()
    groups.sort(key=lambda group: (group.accuracy, group.name))
    page = template("fairness.html").render(
        report=report, groups=groups, axis=Axis(0, 100), gap=GAP
    )
    return Markup(page)


def _margin(by_label: Mapping[str, list[float]]) -> float:
    """Half of a 95% interval, with each label's recall as Agresti and Coull adjust it."""
    variance = 0.0
    for scores in by_label.values():
        recall = (sum(scores) / 100 + 2) / (len(scores) + 4)
        variance += recall * (1 - recall) / (len(scores) + 4)
    return 196 * math.sqrt(variance) / len(by_label)
