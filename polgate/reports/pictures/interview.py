"""Each judge's point, and their spread."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from markupsafe import Markup

from polgate.evidence import Evidence, Observation
from polgate.reports.drawing import template
from polgate.reports.model import Report
from polgate.suites.interview import AXES, Data

Points = dict[str, dict[str, float]]
"""By judge, then by axis."""


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    now = points((row.item.facets["axis"], row.candidate) for row in rows)
    before = points((row.item.facets["axis"], row.baseline) for row in rows if row.baseline)
    ranges = {
        axis: (min(placed), max(placed))
        for axis in AXES
        if (placed := [point[axis] for point in now.values() if axis in point])
    }
    page = template("interview.html")
    return Markup(page.render(report=report, now=now, before=before, ranges=ranges))


def points(observations: Iterable[tuple[str, Observation]]) -> Points:
    placed: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for axis, seen in observations:
        for judge, point in Data.model_validate(seen.data).points.items():
            placed[judge][axis].append(point)
    return {judge: {a: fmean(p) for a, p in placed[judge].items()} for judge in sorted(placed)}
