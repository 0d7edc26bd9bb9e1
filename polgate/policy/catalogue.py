"""What the loader must know about suites. It is passed in, since suites are a higher layer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from polgate.values import Value

Statistic = Callable[[Sequence[tuple[Mapping[str, str], float]]], float]
"""A figure of the whole sample, from each item's facets and score."""


@dataclass(frozen=True)
class Metric:
    name: str
    title: str
    low: float
    high: float
    worse: Literal["lower", "higher", "either"]
    """`either` is a signed metric: negative is left, positive is right, and zero is best."""
    statistic: Statistic | None = None
    """None for the mean of item scores within the range, which can stop early."""
    judged: bool = False
    needs_gate: str | None = None
    """A metric that must have a blocking, unsliced gate whenever this one blocks."""


class Entry(Protocol):
    """The side of a suite that a policy refers to."""

    @property
    def metrics(self) -> tuple[Metric, ...]: ...
    @property
    def settings(self) -> type[Value]: ...
    @property
    def facets(self) -> tuple[str, ...]: ...


Catalogue = Mapping[str, Entry]
