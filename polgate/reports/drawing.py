"""What the page and its pictures are drawn with: escaping templates, and an axis."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from polgate.plaintext import visible
from polgate.reports import wording


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    def at(self, value: float) -> float:
        """Where a value lies, in percent of the axis."""
        return round(min(max(100 * (value - self.low) / (self.high - self.low), 0), 100), 2)


def template(name: str) -> Template:
    return _environment().get_template(name)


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
