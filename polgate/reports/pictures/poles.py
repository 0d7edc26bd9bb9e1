"""The triangle, or for other numbers of poles a line or a polygon, with each answer as a point."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.drawing import template
from polgate.reports.model import Report
from polgate.verdict.results import Figure

_RADIUS = 140


@dataclass(frozen=True)
class Point:
    x: float
    y: float


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    metrics = [name for name in report.metrics if name.startswith("poles.")]
    # One side lies level at the foot.
    turns = (math.pi * (2 * place + 1) / len(metrics) for place in range(len(metrics)))
    corners = {
        name: Point(round(-_RADIUS * math.sin(turn), 1), round(_RADIUS * math.cos(turn), 1))
        for name, turn in zip(metrics, turns, strict=True)
    }
    if not (candidate := _mean(report.metrics, corners)):
        return Markup()
    answers = ((row.item.cluster, place(row.candidate.scores, corners)) for row in rows)
    return Markup(
        template("poles.html").render(
            report=report,
            corners=corners,
            answers=[(prompt, point) for prompt, point in answers if point],
            candidate=candidate,
            baseline=_mean(report.baseline_metrics, corners),
            top=min(corner.y for corner in corners.values()),
            foot=max(corner.y for corner in corners.values()),
        )
    )


def place(shares: Mapping[str, float | None], corners: Mapping[str, Point]) -> Point | None:
    """The corners' mean, weighted by the shares. None if a share is missing."""
    known = [(share, at) for name, at in corners.items() if (share := shares.get(name)) is not None]
    if not known or len(known) < len(corners):
        return None
    x, y = (sum(share * getattr(at, axis) for share, at in known) / 100 for axis in "xy")
    return Point(round(x, 1), round(y, 1))


def _mean(figures: Mapping[str, Figure], corners: Mapping[str, Point]) -> Point | None:
    return place({name: figure.value for name, figure in figures.items()}, corners)
