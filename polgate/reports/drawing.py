"""What the page and its pictures are drawn with: escaping templates, and an axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.plaintext import visible
from polgate.policy.catalogue import Scored
from polgate.reports import wording


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    def at(self, value: float) -> float:
        """Where a value lies, in percent of the axis."""
        return round(min(max(100 * (value - self.low) / (self.high - self.low), 0), 100), 2)


def samples(rows: Sequence[Evidence], metric: str) -> tuple[list[Scored], list[Scored]]:
    """The candidate's and the baseline's scored items of the first round, which figures rest on."""
    candidate: list[Scored] = []
    baseline: list[Scored] = []
    for row in rows:
        for sample, seen in (candidate, row.candidate), (baseline, row.baseline):
            if seen and not row.round and (score := seen.scores.get(metric)) is not None:
                sample.append(Scored(row.item.facets, score, seen.data))
    return candidate, baseline


def template(name: str) -> Template:
    return _environment().get_template(name)


def render(source: str, **values: object) -> Markup:
    """For a picture of another package: its own Jinja text, escaped as the page's templates are."""
    return Markup(_environment().from_string(source).render(values))


def asset(name: str) -> Markup:
    return Markup((files("polgate.reports") / "templates" / name).read_text(encoding="utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("polgate.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: visible(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["say"] = wording
    return environment
