"""A suite's own part of the page: a module here, named as the suite, with a function `draw`."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.model import Report


def pictures(report: Report, evidence: Sequence[Evidence]) -> list[Markup]:
    return [
        import_module(f"{__name__}.{module.name}").draw(report, rows)
        for module in iter_modules(__path__)
        if (rows := [row for row in evidence if row.item.suite == module.name])
    ]
