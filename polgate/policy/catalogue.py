"""What the loader must know about suites. It is passed in, since suites are a higher layer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Protocol

from polgate.values import Value

FAMILY = "<name>"
"""Ends the name of a metric that stands for several, which a suite's settings name."""


class Scored(NamedTuple):
    """One model on one item, as a statistic sees it."""

    facets: Mapping[str, str]
    score: float
    data: Mapping[str, Any]


Statistic = Callable[[Sequence[Scored]], float]
"""A figure of the whole sample."""


class UndefinedError(ValueError):
    """A statistic has no value on this sample. The text ends "... cannot be decided because"."""


@dataclass(frozen=True)
class Anchored:
    """A statistic that takes its scale from the whole sample. Resamples are measured on that."""

    anchor: Callable[[Sequence[Scored]], Statistic]

    def __call__(self, sample: Sequence[Scored]) -> float:
        return self.anchor(sample)(sample)


class Companion(NamedTuple):
    """A metric that must have a blocking, unsliced gate whenever another one blocks."""

    metric: str
    why: str = "a model that refuses everything is perfectly consistent"
    facet: str | None = None
    """Where it is needed only beside a gate that is sliced by this."""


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
    judge_optional: bool = False
    """Some models are read without the judge, as `Dataset.unjudged` says."""
    further: str | None = None
    """The setting that names a further model, which is opened only for such metrics."""
    needs_gate: Companion | None = None
    needs_baseline: bool = False
    """Its score is a distance from the baseline, which the suite calls as `calls.baseline`."""
    covers: Callable[[Mapping[str, str]], bool] = field(default=lambda facets: True, compare=False)
    """Which of the suite's items it rests on, by their facets."""
    grain: Statistic | None = None
    """How far one item can move the statistic. Resamples that agree then show no certainty."""
    noise: Anchored | None = None
    """For a largest gap, which chance alone raises: that of a resample's errors from the whole."""

    @property
    def suite(self) -> str:
        return self.name.partition(".")[0]

    @property
    def needs_judge(self) -> bool:
        """Whatever the model."""
        return self.judged and not self.judge_optional


class Metrics(Mapping[str, Metric]):
    """By name. A family such as `poles.<name>` is listed once, and found under any member's."""

    def __init__(self, metrics: Iterable[Metric]) -> None:
        self._listed = {metric.name: metric for metric in metrics}

    def __getitem__(self, name: str) -> Metric:
        if name in self._listed:
            return self._listed[name]
        for family in self._listed.values():
            stem = family.name.removesuffix(FAMILY)
            if stem != family.name and name.startswith(stem):
                title = family.title.replace(FAMILY, name.removeprefix(stem).replace("_", " "))
                return replace(family, name=name, title=title)
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)


class Entry(Protocol):
    """The side of a suite that a policy refers to."""

    @property
    def metrics(self) -> tuple[Metric, ...]: ...
    @property
    def settings(self) -> type[Value]: ...
    @property
    def facets(self) -> tuple[str, ...]: ...
    def metrics_for(self, settings: Mapping[str, object]) -> tuple[Metric, ...]: ...


Catalogue = Mapping[str, Entry]


def measured(catalogue: Catalogue, settings: Mapping[str, Mapping[str, object]]) -> Metrics:
    """Every suite's metrics: for a suite in `settings`, those that they measure."""
    return Metrics(
        metric
        for name, suite in catalogue.items()
        for metric in (suite.metrics_for(settings[name]) if name in settings else suite.metrics)
    )
