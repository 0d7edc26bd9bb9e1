"""A statistic of one model's scores: on the whole sample, and on resamples of its clusters."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from polgate.policy.catalogue import Anchored, Scored, Statistic, UndefinedError
from polgate.values import digest
from polgate.verdict.betting import Floats

RESAMPLES = 200
_UNDEFINED = ArithmeticError, LookupError, ValueError  # as where a whole group is absent


@dataclass(frozen=True)
class Clusters:
    """Two are equal where their content and seed are."""

    clusters: Sequence[Sequence[Scored]] = field(compare=False)
    seed: int
    _content: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_content", digest(self.clusters))

    @property
    def whole(self) -> list[Scored]:
        return list(chain.from_iterable(self.clusters))


class Resampled:
    """NaN stands for undefined."""

    def __init__(self, statistic: Statistic, sample: Clusters) -> None:
        self._sample, self._measure = sample, statistic
        self.value = math.nan
        self.objection: str | None = None
        """Why it has no value, where the statistic says why."""
        try:
            if whole := sample.whole:
                if isinstance(statistic, Anchored):
                    self._measure = statistic.anchor(whole)
                self.value = _finite(self._measure(whole))
        except _UNDEFINED as error:
            self.objection = str(error) if isinstance(error, UndefinedError) else None

    @cached_property
    def draws(self) -> Floats:
        """The value, then its resamples. One seed gives both models the same clusters."""
        draws = np.full(1 + RESAMPLES, math.nan)
        if math.isnan(self.value):
            return draws
        draws[0] = self.value
        clusters, chance = self._sample.clusters, random.Random(self._sample.seed)
        with suppress(*_UNDEFINED):
            for place in range(1, len(draws)):
                drawn = chance.choices(clusters, k=len(clusters))
                draws[place] = _finite(self._measure(list(chain.from_iterable(drawn))))
        return draws


# A gate, its figures and the overview all ask for the same draws, and each draw may be a fit.
resampled = lru_cache(maxsize=16)(Resampled)


def _finite(value: float) -> float:
    return float(value) if math.isfinite(value) else math.nan
