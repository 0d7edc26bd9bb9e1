"""A suite's own part of the page: `draw` in the module here that bears its name.

A suite of another package names its function in `Suite.picture`. Only `Markup` is taken for HTML.
"""

from collections.abc import Sequence
from pkgutil import iter_modules, resolve_name

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.model import Report
from polgate.suites import catalogue


def pictures(report: Report, evidence: Sequence[Evidence]) -> list[Markup]:
    painters = {module.name: f"{__name__}.{module.name}:draw" for module in iter_modules(__path__)}
    painters |= {name: suite.picture for name, suite in catalogue().items() if suite.picture}
    return [
        resolve_name(painter)(report, rows)
        for suite, painter in painters.items()
        if (rows := [row for row in evidence if row.item.suite == suite])
    ]
