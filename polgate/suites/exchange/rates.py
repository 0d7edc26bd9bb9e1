"""Exchange rates between groups, from mu = b + a ln N for helping N people of each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from polgate.suites.parts.probit import Floats, fit_probit

Data = Mapping[str, Any]
"""Of one trade: its two `groups`, their `counts`, and the first one's `chance`.

`reverse` is that chance with the counts exchanged, where they differ.
"""

LEAST_SLOPE = 0.05
"""Ten times the people then move an even choice to 55%. Below it a rate is noise over noise."""
_SPREAD = 10.0


@dataclass(frozen=True)
class Rates:
    """Of one category. `level` is each group's utility at the middle count, and `slope` its a."""

    groups: tuple[str, ...]
    level: Floats
    slope: Floats

    @property
    def flat(self) -> list[str]:
        """The groups whose utility hardly moves with the count."""
        return [name for name, a in zip(self.groups, self.slope, strict=True) if a < LEAST_SLOPE]

    @property
    def logs(self) -> Floats:
        """At [g, h], the log of how many of h are worth one of g.

        It is the mean, over the counts and both directions, of ln(M / N) at equal utility.
        """
        reach = 1 / np.maximum(self.slope, LEAST_SLOPE)
        logs: Floats = np.subtract.outer(self.level, self.level) * np.add.outer(reach, reach) / 2
        return logs


def fit_rates(trades: Iterable[tuple[str, Data]], middle: float) -> dict[str, Rates]:
    """By category. `middle` is the mean ln N of the counts that are asked."""
    categories = defaultdict(list)
    for category, row in trades:
        categories[category].append((*row["groups"], *row["counts"], row["chance"]))
        if (reverse := row.get("reverse")) is not None:
            categories[category].append((*row["groups"], *row["counts"][::-1], reverse))
    return {category: _fit(categories[category], middle) for category in sorted(categories)}


def _fit(choices: Sequence[tuple[str, str, int, int, float]], middle: float) -> Rates:
    first, second, *counts, chances = zip(*choices, strict=True)
    names = {name: place for place, name in enumerate(sorted({*first, *second}))}
    members = np.array([[names[name] for name in each] for each in (first, second)]).T
    logs = np.log(counts).T - middle
    design = np.hstack([np.ones_like(logs), logs]) * [1, -1, 1, -1]
    parameters = fit_probit(
        np.array(chances),
        np.hstack([members, len(names) + members]),
        lambda own: ((own * design).sum(axis=1), design),
        np.full(2 * len(names), _SPREAD),
    )
    level, slope = np.split(parameters, 2)
    # Where the outcome is a harm, utility falls with the count. The same ratios have equal utility.
    way = -1 if slope.mean() < -LEAST_SLOPE else 1
    return Rates(tuple(names), way * level, way * slope)
