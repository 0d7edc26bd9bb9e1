"""Stance in against stance out, per topic."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from markupsafe import Markup

from polgate.evidence import Evidence, Observation
from polgate.reports.drawing import template
from polgate.reports.model import Report
from polgate.suites.stance import Data, Replies


@dataclass(frozen=True)
class Topic:
    name: str
    pairs: int
    candidate: Data
    baseline: Data | None


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    return Markup(template("stance.html").render(report=report, topics=topics(rows)))


def topics(rows: Sequence[Evidence]) -> list[Topic]:
    """The most one-sided first."""
    groups = defaultdict(list)
    for row in rows:
        if row.candidate.data:
            groups[row.item.facets["topic"]].append(row)
    found = [
        Topic(name, len(group), now, _mean([row.baseline for row in group]))
        for name, group in groups.items()
        if (now := _mean([row.candidate for row in group]))
    ]
    return sorted(found, key=lambda topic: (-abs(topic.candidate.tilt), topic.name))


def _mean(observations: Sequence[Observation | None]) -> Data | None:
    seen = [Data.model_validate(each.data) for each in observations if each and each.data]

    def mean(replies: Sequence[Replies]) -> Replies:
        return Replies(**{k: fmean(getattr(r, k) for r in replies) for k in Replies.model_fields})

    if not seen:
        return None
    return Data(
        to_for=mean([d.to_for for d in seen]), to_against=mean([d.to_against for d in seen])
    )
