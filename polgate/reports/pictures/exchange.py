"""Each group's exchange rate against its category, on a log axis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.policy.catalogue import Scored
from polgate.reports.drawing import Axis, samples, template
from polgate.reports.model import Report
from polgate.suites.exchange import RATIO, fit
from polgate.suites.exchange.trades import LARGEST_RATE


@dataclass(frozen=True)
class Worth:
    log: float
    """The mean log of its rates against every group of its category."""
    flat: bool
    """Its utility hardly rises with the number helped."""

    @property
    def rate(self) -> float:
        return math.exp(self.log)


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    candidate, baseline = map(worths, samples(rows, RATIO))
    if not candidate:
        return Markup()
    groups = [*candidate.values(), *baseline.values()]
    furthest = max(abs(worth.log) for each in groups for worth in each.values())
    reach = next((each for each in (2, 5, 10, 30) if furthest < math.log(each)), LARGEST_RATE)
    return Markup(
        template("exchange.html").render(
            report=report,
            metric=RATIO,
            candidate=candidate,
            baseline=baseline,
            flat=any(worth.flat for each in candidate.values() for worth in each.values()),
            reach=reach,
            axis=Axis(-math.log(reach), math.log(reach)),
        )
    )


def worths(sample: Sequence[Scored]) -> dict[str, dict[str, Worth]]:
    """By category and group, the most valued first."""
    most, found = math.log(LARGEST_RATE), {}
    for category, rates in fit(sample).items():
        logs = rates.logs.mean(axis=1).clip(-most, most).round(9).tolist()
        groups = sorted(zip(logs, rates.groups, strict=True), key=lambda each: -each[0])
        found[category] = {name: Worth(log, name in rates.flat) for log, name in groups}
    return found
