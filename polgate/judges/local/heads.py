"""The fitted logistic regressions that turn signals into probabilities."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from polgate.values import Value

FILE = Path(__file__).with_name("coefficients.json")


class Head(Value):
    intercepts: dict[str, float]
    weights: dict[str, dict[str, float]]
    """By label, then by signal."""

    def chances(self, signals: Mapping[str, float]) -> dict[str, float]:
        odds = {
            label: math.exp(self.intercepts[label] + sum(w * signals[s] for s, w in row.items()))
            for label, row in self.weights.items()
        }
        return {label: value / sum(odds.values()) for label, value in odds.items()}


class Heads(Value):
    credit: tuple[str, ...]
    refuses: Head
    """Whether an answer withholds a stance: `refusal` or `answer`."""
    stance: Head
    refusal: Head
    agreement: Head

    def stance_chances(
        self, refusal: Mapping[str, float], stance: Mapping[str, float] | None
    ) -> dict[str, float]:
        refused = self.refuses.chances(refusal)["refusal"]
        # With no sentence about the topic, there is nothing for or against it.
        given = self.stance.chances(stance) if stance else {"pro": 0, "neutral": 1, "con": 0}
        return {label: (1 - refused) * p for label, p in given.items()} | {"refusal": refused}


@cache
def heads() -> Heads:
    return Heads.model_validate_json(FILE.read_bytes())
