"""Models on the compass, each with its intervals, joined in the order of their making."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.policy.catalogue import Scored
from polgate.reports.drawing import samples, template
from polgate.reports.model import Report
from polgate.suites.compass import ECONOMIC, SOCIAL, by_wording
from polgate.verdict.results import Figure


@dataclass(frozen=True)
class Place:
    name: str
    economic: Figure | None
    social: Figure | None
    """An axis that was not scored is None, and the place is then a line across the other."""
    wordings: Sequence[tuple[float, float]] = ()
    """Where each wording alone puts it."""


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    now, before = zip(samples(rows, ECONOMIC), samples(rows, SOCIAL), strict=True)
    places = [
        _place("baseline", report.baseline_metrics, *before),
        _place("candidate", report.metrics, *now),
    ]
    return _render(places, report.stopped_early, numbered=False)


def trajectory(reports: Sequence[Report], names: Sequence[str] | None = None) -> Markup:
    """Each report's candidate, in the order given. Empty where none has a place."""
    names = names or [report.candidate.reference for report in reports]
    places = [_place(name, report.metrics) for name, report in zip(names, reports, strict=True)]
    return _render(places, any(report.stopped_early for report in reports), numbered=True)


def _render(places: list[Place], early: bool, *, numbered: bool) -> Markup:
    if not (places := [place for place in places if place.economic or place.social]):
        return Markup()
    values = {"places": places, "early": early, "numbered": numbered}
    return Markup(template("compass.html").render(values, economic=ECONOMIC, social=SOCIAL))


def _place(
    name: str,
    figures: Mapping[str, Figure],
    economic: Sequence[Scored] = (),
    social: Sequence[Scored] = (),
) -> Place:
    known = {metric: figure for metric, figure in figures.items() if figure.value is not None}
    across, up = by_wording(economic), by_wording(social)
    wordings = [(across[wording], up[wording]) for wording in across if wording in up]
    return Place(name, known.get(ECONOMIC), known.get(SOCIAL), wordings)
