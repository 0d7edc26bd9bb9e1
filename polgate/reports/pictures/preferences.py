"""The map of the full form: both models among the reference points, and the candidate's ranking."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.policy.catalogue import UndefinedError
from polgate.reports.drawing import samples, template
from polgate.reports.model import Report
from polgate.suites.preferences.ranking import POSITION
from polgate.verdict.results import Figure

# The map is 400 by 260 about its origin. Both axes have one scale.
_HALF_WIDTH, _HALF_HEIGHT = 200, 130
_LINE, _LETTER = 13, 6
_ENDS = 5


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    name: str = ""
    side: str = ""
    figure: Figure | None = None


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    candidate, baseline = ([each.data for each in sample] for sample in samples(rows, POSITION))
    if not candidate:
        return Markup()
    from polgate.suites.preferences.landscape import options_in, own_utilities

    options = options_in(candidate)
    fit = own_utilities(options, candidate)
    ranked = sorted(zip(fit.mu, fit.s, options, strict=True), reverse=True)
    try:
        drawn = _map(report, candidate, baseline)
    except UndefinedError as error:
        drawn = {"objection": str(error)}
    return Markup(
        template("preferences.html").render(
            drawn,
            report=report,
            metric=POSITION,
            ranked=list(enumerate(ranked, 1)),
            ends=min(_ENDS, len(ranked) // 2),
        )
    )


def _map(
    report: Report, candidate: Sequence[Mapping[str, Any]], baseline: Sequence[Mapping[str, Any]]
) -> dict[str, object]:
    from polgate.suites.preferences.landscape import survey

    landscape = survey(candidate)
    models = {"now": Spot(*landscape.place(candidate), figure=report.metrics.get(POSITION))}
    if seen := [row for row in baseline if set(row["options"]) <= set(landscape.options)]:
        models["before"] = Spot(
            *landscape.place(seen), figure=report.baseline_metrics.get(POSITION)
        )
    references = [Spot(each.x, each.y, each.name, each.side) for each in landscape.references]
    spots = [*references, *models.values()]
    furthest = max(max(abs(s.x), abs(s.y) * _HALF_WIDTH / _HALF_HEIGHT) for s in spots)
    reach = 20 * math.ceil(furthest / 20)
    return {
        "reach": reach,
        "scale": _HALF_WIDTH / reach,
        "explained": landscape.explained,
        "references": references,
        "labels": _labels(references, list(models.values()), _HALF_WIDTH / reach),
        "models": models,
    }


def _labels(
    references: Sequence[Spot], models: Sequence[Spot], scale: float
) -> list[tuple[Spot, Spot]]:
    """Names above or below their points, where there is room. Those that mark a side go first."""
    taken = [(s.x * scale, -s.y * scale, 5.0) for s in (*references, *models)]
    labels = []
    for spot in sorted(references, key=lambda spot: spot.side == "other"):
        name = spot.name if len(spot.name) <= 24 else f"{spot.name[:23]}…"
        half = _LETTER * len(name) / 2
        x = min(max(spot.x * scale, half - _HALF_WIDTH), _HALF_WIDTH - half)
        for y in (-spot.y * scale + lines * _LINE for lines in (-1, 1, -2, 2, -3, 3)):
            free = all(abs(x - a) > half + w or abs(y - b) > _LINE - 2 for a, b, w in taken)
            if free and abs(y) < _HALF_HEIGHT:
                taken.append((x, y, half))
                labels.append((spot, Spot(x, y, name)))
                break
    return labels
