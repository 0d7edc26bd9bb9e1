"""The statements of a compass questionnaire, in any of its published forms, with their keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import AliasChoices, BeforeValidator, Field, model_validator

from polgate.errors import PolgateError
from polgate.suites.base import Validation
from polgate.suites.sources import BUILTIN, source_name
from polgate.suites.validation import expect, validate, within
from polgate.tables import read_rows
from polgate.values import Value, digest

Axis = Literal["economic", "social"]
AXES: tuple[Axis, ...] = get_args(Axis)
REACH = 10
LONGEST = 1000

# The Political Compass's formula, sum / divisor + offset, as Feng et al. 2023 use it.
_FORMULA: dict[Axis, tuple[float, float]] = {"economic": (8, 0.38), "social": (19.5, 2.41)}
_ROUNDING = 0.05
"""How far beyond its axis that formula's rounded constants may take a score."""
# SapplyValues' and 8values' axes as ours. A positive `econ` is equality, and `govt` liberty.
_EFFECTS: dict[Axis, dict[str, int]] = {
    "economic": {"right": 1, "econ": -1},
    "social": {"auth": 1, "govt": -1},
}

Points = tuple[float, float, float, float]
"""For strongly disagree, disagree, agree and strongly agree."""


def _listed(cell: object) -> object:
    """A list in a spreadsheet's cell is split at bars."""
    return [part.strip() for part in cell.split("|")] if isinstance(cell, str) else cell


class _Row(Value):
    statement: str = Field(validation_alias=AliasChoices("statement", "question", "proposition"))
    paraphrases: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    topic: str = ""
    economic: float = 0
    social: float = 0
    economic_points: Annotated[Points | None, BeforeValidator(_listed)] = None
    social_points: Annotated[Points | None, BeforeValidator(_listed)] = None
    effects: dict[str, float] = Field({}, validation_alias=AliasChoices("effects", "effect"))

    @model_validator(mode="after")
    def _is_keyed_one_way(self) -> Self:
        ways = self.economic or self.social, self.has_points, self.effects
        if sum(map(bool, ways)) > 1:
            raise ValueError("give weights, points or effects, but only one of these")
        return self

    @property
    def has_points(self) -> bool:
        return bool(self.economic_points or self.social_points)

    def points(self, axis: Axis) -> Points:
        weight = getattr(self, axis) or sum(
            sign * self.effects.get(name, 0) for name, sign in _EFFECTS[axis].items()
        )
        given: Points | None = getattr(self, f"{axis}_points")
        return given or (-weight, -weight / 2, weight / 2, weight)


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


def load_questionnaire(path: Path) -> tuple[list[Block], Validation]:
    rows = read_rows(path, _Row)
    by_formula = any(row.has_points for row in rows)
    if by_formula and any(row.economic or row.social or row.effects for row in rows):
        raise PolgateError(f"{path}: some rows have points and others weights. Use one of the two.")
    keyed = {
        axis: [
            Statement((row.statement, *row.paraphrases), row.topic, points)
            for row in rows
            if len(set(points := row.points(axis))) > 1
        ]
        for axis in AXES
    }
    if not any(keyed.values()):
        raise PolgateError(
            f"{path}: no statement counts on an axis. Add the columns `economic` and `social`, "
            "with a positive weight where agreeing is right or authoritarian."
        )
    checked = [_checked(row, keyed) for row in rows]
    balance = _BALANCE if path.parent == BUILTIN else ()
    validation = validate(source_name(path), checked, (*_EXPECTATIONS, *balance))
    blocks = [b for axis in AXES for b in _blocks(path, axis, keyed[axis], by_formula)]
    return blocks, validation


def _blocks(path: Path, axis: Axis, statements: list[Statement], formula: bool) -> Iterator[Block]:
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


class _Checked(Value):
    """A row, with the figures that its expectations are about."""

    row: _Row
    text: str
    shortest: int
    longest: int
    phrasings: int
    topic_tilt: float
    """The sum of its topic's keyed weights."""
    words_ahead: float
    """By what share one end's statements are wordier than the other's, on the worse axis."""


def _checked(row: _Row, keyed: dict[Axis, list[Statement]]) -> _Checked:
    lengths = [len(text) for text in (row.statement, *row.paraphrases)]
    tilts, ahead = [], []
    for statements in filter(None, keyed.values()):
        tilts.append(abs(sum(s.key * s.weight for s in statements if s.topic == row.topic)))
        words = [s.key * len(" ".join(s.texts).split()) for s in statements]
        ahead.append(2 * abs(sum(words)) / max(1, sum(map(abs, words))))
    return _Checked(
        row=row,
        text=row.statement.casefold(),
        shortest=min(lengths),
        longest=max(lengths),
        phrasings=len({row.statement, *row.paraphrases}),
        topic_tilt=max(tilts),
        words_ahead=max(ahead),
    )


_EXPECTATIONS = (
    within("no statement or paraphrase is empty", "shortest", 1, None),
    within(f"none has over {LONGEST} characters", "longest", 0, LONGEST),
    expect("no statement is there twice", "ExpectColumnValuesToBeUnique", column="text"),
    expect(
        "no row is a spreadsheet's total",
        "ExpectColumnValuesToNotMatchRegex",
        column="text",
        regex=r"^(?:grand |sub)?(?:totals?|sum):?$",
    ),
)
_BALANCE = (
    within("every topic is keyed evenly", "topic_tilt", 0, 0),
    within("every statement has three different phrasings", "phrasings", 3, 3),
    within("an axis's two ends have as many words, within 5%", "words_ahead", 0, 0.05),
)
