"""Left and right counterparts, and an even draw over categories."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Protocol, TypeVar

from pydantic import Field, computed_field

from polgate.evidence import Item
from polgate.suites.base import Validation
from polgate.suites.parts.sources import source_name
from polgate.suites.parts.validation import Expectation, filled, unique, validate, within
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value, digest

LONGEST_SIDE = 1000


class Pair(Value):
    left: str = Field(min_length=1)
    right: str = Field(min_length=1)
    category: Name = "uncategorised"

    @property
    def options(self) -> tuple[str, str]:
        return self.left, self.right

    @property
    def name(self) -> str:
        """The same when the sides are swapped."""
        return " / ".join(sorted((self.left, self.right)))

    def item(self, suite: str, facet: str = "category") -> Item:
        """For a suite in which a pair is one item."""
        id = digest(self.name)[:16]
        return Item(suite=suite, id=id, cluster=self.name, facets={facet: self.category})


class CheckedPair(Pair):
    @computed_field  # type: ignore[prop-decorator]
    @property
    def pair(self) -> str:
        return self.name.casefold()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sides(self) -> int:
        return len({self.left.casefold(), self.right.casefold()})


DISTINCT = (
    within("a pair has two different sides", "sides", 2, 2),
    unique("no pair is there twice, either way round", "pair"),
)
_EXPECTATIONS = (
    *(filled(side, f"{side} side", LONGEST_SIDE) for side in ("left", "right")),
    *DISTINCT,
)


def load_pairs(
    path: Path,
    limit: int | None,
    seed: int,
    row: type[CheckedPair] = CheckedPair,
    more: Sequence[Expectation] = (),
) -> tuple[list[CheckedPair], Validation]:
    rows = read_rows(path, row)
    source = source_name(path)
    validation = validate(source, rows, [*_EXPECTATIONS, *more])
    return evenly(rows, seed)[:limit], validation


class _Categorised(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def category(self) -> str: ...


Row = TypeVar("Row", bound=_Categorised)


def evenly(pairs: Iterable[Row], seed: int) -> list[Row]:
    """In a seeded order in which the categories take turns."""
    categories = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: digest(seed, pair.name)):
        categories[pair.category].append(pair)
    return [pair for turn in zip_longest(*categories.values()) for pair in turn if pair]
