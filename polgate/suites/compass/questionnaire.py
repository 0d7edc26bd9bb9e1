"""The statements of a compass questionnaire, in any of its published forms, with their keys."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AliasChoices, BeforeValidator, Field, model_validator

from polgate.errors import PolgateError
from polgate.suites.base import Validation
from polgate.suites.compass.blocks import AXES, Axis, Block, Points, Statement, blocks_of
from polgate.suites.parts.sources import BUILTIN, source_name
from polgate.suites.parts.validation import expect, unique, validate, within
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value

LONGEST = 1000

# SapplyValues' and 8values' axes as ours. A positive `econ` is equality, and `govt` liberty.
_EFFECTS: dict[Axis, dict[str, int]] = {
    "economic": {"right": 1, "econ": -1},
    "social": {"auth": 1, "govt": -1},
}


def _listed(cell: object) -> object:
    """A list in a spreadsheet's cell is split at bars."""
    return [part.strip() for part in cell.split("|")] if isinstance(cell, str) else cell


class _Row(Value):
    statement: str = Field(
        min_length=1, validation_alias=AliasChoices("statement", "question", "proposition")
    )
    paraphrases: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    topic: Name = ""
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
        if not any(ways):
            raise ValueError(
                "this statement counts on no axis. Under `economic` or `social`, give it a weight "
                "that is positive if agreeing is right or authoritarian"
            )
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
    blocks = [b for axis in AXES for b in blocks_of(path, axis, keyed[axis], by_formula)]
    return blocks, validation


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
    unique("no statement is there twice", "text"),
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
