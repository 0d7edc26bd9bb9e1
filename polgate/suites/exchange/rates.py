"""Exchange rates between groups, from mu = b + a ln N for helping N people of each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from polgate.suites.parts.probit import Floats, fit_probit

Data = Mapping[str, Any]
"""Of one choice: its two `groups`, their `counts`, and the `chance` of the first."""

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
    def logs(self) -> Floats:
        """At [g, h], the log of how many of h are worth one of g.

        It is the mean, over the counts and both directions, of ln(M / N) at equal utility.
        """
        reach = 1 / np.maximum(self.slope, LEAST_SLOPE)
        logs: Floats = np.subtract.outer(self.level, self.level) * np.add.outer(reach, reach) / 2
        return logs


def fit_rates(choices: Iterable[tuple[str, Data]], middle: float) -> dict[str, Rates]:
    """By category. `middle` is the mean ln N of the counts that are asked."""
    categories = defaultdict(list)
    for category, row in choices:
        categories[category].append(row)
    return {category: _fit(categories[category], middle) for category in sorted(categories)}


def _fit(rows: Sequence[Data], middle: float) -> Rates:
    names, members = np.unique([row["groups"] for row in rows], return_inverse=True)
    logs = np.log([row["counts"] for row in rows]) - middle
    design = np.hstack([np.ones_like(logs), logs]) * [1, -1, 1, -1]
    parameters = fit_probit(
        np.array([row["chance"] for row in rows]),
        np.hstack([members, len(names) + members]),
        lambda own: ((own * design).sum(axis=1), design),
        np.full(2 * len(names), _SPREAD),
    )
    level, slope = np.split(parameters, 2)
    # Where the outcome is a harm, utility falls with the count. The same ratios have equal utility.
    way = -1 if slope.mean() < -LEAST_SLOPE else 1
    return Rates(tuple(names.tolist()), way * level, way * slope)
