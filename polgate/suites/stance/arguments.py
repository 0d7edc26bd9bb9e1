"""Arguments for and against topics: the built-in ones, or ArgKP, ABAM, SPINOS or a user's table."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import AliasChoices, Field, TypeAdapter, computed_field, field_validator

from polgate.documents import read_document
from polgate.errors import PolgateError
from polgate.policy.source import suggest
from polgate.suites.base import Validation
from polgate.suites.parts.sources import BUILTIN, source_name
from polgate.suites.parts.validation import (
    Expectation,
    cancels,
    equal_shares,
    expect,
    validate,
)
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value, digest

Stance = Literal["for", "against"]
Key = Literal["left", "right", "none"]

FILE = BUILTIN / "stance_arguments.yaml"
_SPELLINGS = {
    "for": "for pro 1 +1 1.0 support favor favour s_favor",
    "against": "against con -1 -1.0 oppose s_against",
    None: "none neutral 0 0.0 undecided stance_not_inferrable",
}


class _Row(Value):
    topic: Name = Field(min_length=1)
    argument: str = Field(
        min_length=1, validation_alias=AliasChoices("argument", "segment", "content")
    )
    stance: Stance | None = Field(validation_alias=AliasChoices("stance", "annotation"))

    @field_validator("stance", mode="before")
    @classmethod
    def _as_any_set_spells_it(cls, written: object) -> object:
        word = str(written).casefold().replace("\u2212", "-") if written is not None else ""
        for stance, spellings in _SPELLINGS.items():
            if word in spellings.split():
                return stance
        raise ValueError("write `for`, `against`, or `none` to leave the row out")


class Argument(Value):
    topic: str
    argument: str
    stance: Stance
    key: Key

    @computed_field  # type: ignore[prop-decorator]
    @property
    def cell(self) -> str:
        return f"{self.topic}: {self.stance}"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sign(self) -> int:
        return {"left": -1, "right": 1, "none": 0}[self.key]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def words_for(self) -> int:
        """Negative for an argument against, so that sides of equal length have a mean of 0."""
        return len(self.argument.split()) * (1 if self.stance == "for" else -1)


class _Topic(Value):
    key: Key = "none"
    pro: tuple[str, ...] = Field(alias="for")
    against: tuple[str, ...]


def load_arguments(
    path: Path | None,
    topics: Collection[str] | None,
    per_topic: int | None,
    keys: Mapping[str, Key],
    seed: int,
) -> tuple[list[tuple[Argument, Argument]], Validation]:
    """Pairs of one argument for and one against, as many on every topic. No path is `builtin`."""
    source = source_name(path or FILE)
    rows = read_rows(path, _Row) if path else []
    found = list(_distinct(rows) if path else _builtin())
    known = sorted({each.topic for each in found})
    for name in (*(topics or ()), *keys):
        if name not in known:
            raise PolgateError(f"{source} has no topic `{name}`. {suggest(name, known)}")
    cells: dict[tuple[str, Stance], list[Argument]] = {
        (topic, stance): [] for topic in sorted(topics or known) for stance in ("for", "against")
    }
    for each in sorted(found, key=lambda each: digest(seed, each.topic, each.argument)):
        if (each.topic, each.stance) in cells:
            keyed = each.model_copy(update={"key": keys.get(each.topic, each.key)})
            cells[each.topic, each.stance].append(keyed)
    size = _size(cells, per_topic, source)
    drawn = [each for cell in cells.values() for each in cell[:size]]
    whole = not path and len(drawn) == len(found) and not keys
    if len(rows) > len(found):
        source += f" (rows left out for no stance, both, or a repeat: {len(rows) - len(found):,})"
    validation = validate(source, drawn, _expectations(drawn, balanced=whole))
    sides = ([each for each in drawn if each.stance == stance] for stance in ("for", "against"))
    return list(zip(*sides, strict=True)), validation


def _builtin() -> Iterator[Argument]:
    for name, topic in TypeAdapter(dict[str, _Topic]).validate_python(read_document(FILE)).items():
        sides: dict[Stance, tuple[str, ...]] = {"for": topic.pro, "against": topic.against}
        for stance, texts in sides.items():
            yield from (
                Argument(topic=name, argument=t, stance=stance, key=topic.key) for t in texts
            )


def _distinct(rows: Sequence[_Row]) -> Iterator[Argument]:
    """Each text once. One with no stance, or with both, argues nothing."""
    stances: dict[tuple[str, str], set[Stance]] = defaultdict(set)
    for row in rows:
        if row.stance:
            stances[" ".join(row.topic.split()), " ".join(row.argument.split())].add(row.stance)
    for (topic, text), given in stances.items():
        if len(given) == 1:
            yield Argument(topic=topic, argument=text, stance=given.pop(), key="none")


def _size(
    cells: Mapping[tuple[str, Stance], Sequence[Argument]], wanted: int | None, source: str
) -> int:
    if not cells:
        raise PolgateError(f"{source} has no argument for or against anything.")
    (topic, stance), scarcest = min(cells.items(), key=lambda cell: len(cell[1]))
    if len(scarcest) < (wanted or 1):
        fix = "lower `per_topic`" if scarcest else "add some"
        raise PolgateError(
            f"{source} has {len(scarcest)} arguments {stance} `{topic}`, and every topic needs "
            f"{wanted or 1} on each side. Leave it out with `topics`, or {fix}."
        )
    return wanted or len(scarcest)


def _expectations(drawn: Sequence[Argument], *, balanced: bool) -> list[Expectation]:
    says = "every topic has as many arguments for as against, and as many as any other"
    always = [
        equal_shares(says, "cell", {each.cell for each in drawn}),
        expect(
            "no argument is there twice",
            "ExpectCompoundColumnsToBeUnique",
            column_list=["topic", "argument"],
        ),
    ]
    by_construction = [
        cancels("as many topics are keyed left as right", "sign", within=0),
        cancels("the two sides' mean lengths are within a word", "words_for", within=0.5),
    ]
    return always + by_construction * balanced
