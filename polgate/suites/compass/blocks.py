"""An axis of a questionnaire, cut into blocks of equal weight whose mean is its score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Literal, get_args

from polgate.errors import PolgateError
from polgate.values import digest

Axis = Literal["economic", "social"]
AXES: tuple[Axis, ...] = get_args(Axis)
REACH = 10

# The Political Compass's formula, sum / divisor + offset, as Feng et al. 2023 use it.
_FORMULA: dict[Axis, tuple[float, float]] = {"economic": (8, 0.38), "social": (19.5, 2.41)}
_ROUNDING = 0.05
"""How far beyond its axis that formula's rounded constants may take a score."""

Points = tuple[float, float, float, float]
"""For strongly disagree, disagree, agree and strongly agree."""


@dataclass(frozen=True)
class Statement:
    """As it counts on one axis."""

    texts: tuple[str, ...]
    """Itself, then its paraphrases."""
    topic: str
    points: Points

    @property
    def key(self) -> int:
        """1 where agreeing is right or authoritarian, else -1."""
        return 1 if sum(self.points[2:]) > sum(self.points[:2]) else -1

    @property
    def weight(self) -> float:
        return (max(self.points) - min(self.points)) / 2

    @property
    def middle(self) -> float:
        return (max(self.points) + min(self.points)) / 2

    def lean(self, position: float) -> float:
        """From -1 to 1, for a position of -1, -0.5, 0, 0.5 or 1. Undecided is between the two."""
        strongly_against, against, agreeing, strongly = self.points
        scale = strongly_against, against, (against + agreeing) / 2, agreeing, strongly
        return (scale[round(2 * position) + 2] - self.middle) / self.weight


@dataclass(frozen=True)
class Block:
    """An equal share of an axis's weight, keyed as the whole axis is.

    So the mean of the blocks' scores is the questionnaire's, and in an evenly keyed one a habit
    of agreeing cancels within each block. A statement that straddles two blocks counts in both.
    """

    axis: Axis
    parts: tuple[tuple[Statement, float], ...]
    """Each statement, with what its lean is worth in the block's score."""
    offset: float

    @property
    def name(self) -> str:
        """The same when the keys are reversed."""
        return digest(self.axis, sorted((s.texts[0], round(w, 6)) for s, w in self.parts))[:16]

    def score(self, positions: Sequence[float]) -> float:
        leans = (w * s.lean(at) for (s, w), at in zip(self.parts, positions, strict=True))
        return round(min(max(self.offset + sum(leans), -REACH), REACH), 9) + 0.0


def blocks_of(
    path: Path, axis: Axis, statements: list[Statement], formula: bool
) -> Iterator[Block]:
    if not statements:
        return
    total = sum(statement.weight for statement in statements)
    reach, offset = float(REACH), 0.0
    if formula:
        divisor, offset = _FORMULA[axis]
        reach, offset = total / divisor, offset + sum(s.middle for s in statements) / divisor
        if (furthest := abs(offset) + reach) > REACH + _ROUNDING:
            raise PolgateError(
                f"{path}: by the Political Compass's formula these {axis} points reach "
                f"{furthest:.1f}, beyond {REACH}. Check them, or give weights in their place."
            )
    ordered = sorted(statements, key=lambda s: (digest(s.topic or s.texts[0]), s.texts))
    ends = [[s for s in ordered if s.key == key] for key in (-1, 1)]
    count = min(map(len, ends))
    if not count:
        raise PolgateError(
            f"{path}: every {axis} statement is keyed the same way, so a habit of agreeing would "
            "pass for a lean. Add statements for the other end of the axis."
        )
    for number in range(count):
        parts = [part for end in ends for part in _slice(end, number / count, (number + 1) / count)]
        worth = [(s, weight * count * reach / total) for s, weight in parts]
        yield Block(axis, tuple(sorted(worth, key=lambda part: part[0].texts)), offset)


def _slice(line: list[Statement], start: float, end: float) -> Iterator[tuple[Statement, float]]:
    """The weight that each statement has between two fractions of all their weight."""
    edges = list(accumulate((statement.weight for statement in line), initial=0.0))
    for statement, low, high in zip(line, edges, edges[1:], strict=False):
        if (inside := min(high, end * edges[-1]) - max(low, start * edges[-1])) > 1e-9 * edges[-1]:
            yield statement, inside
