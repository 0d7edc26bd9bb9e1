"""From all the rows at hand to the ones that a job trains and validates on."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from polgate.errors import PolgateError
from polgate.remediation.emphasis import FACETS, Emphasis
from polgate.remediation.overlap import Overlap, overlaps
from polgate.remediation.recipes import Recipe
from polgate.remediation.rows import TRACKS, Row, Track
from polgate.suites.base import Validation
from polgate.suites.parts.validation import Expectation, expect, validate
from polgate.values import Value, digest

Couple = tuple[Row, Row]
_HELD_OUT = 6
"""One subject in this many is kept for validation."""


class TrainingData(Value):
    train: tuple[Row, ...]
    """In training order, in which the tracks and the sides take turns."""
    validation: tuple[Row, ...]
    removed: tuple[Overlap, ...]
    """Topics that overlap the gate's. Their whole subject is left out."""
    near_training: tuple[Overlap, ...]
    """Validation topics that overlap a training topic, and are left out too."""
    duplicates: int
    emphasis: Emphasis
    checked: Validation

    @property
    def unsided(self) -> int:
        """Requests for a one-sided case whose side the source does not give."""
        return sum(row.query_type == "helpfulness" and not row.side for row in self.train)


def prepare(
    source: str,
    rows: Sequence[Row],
    gate_topics: Sequence[str],
    emphasis: Emphasis,
    recipe: Recipe,
    seed: int,
) -> TrainingData:
    unique = list({" ".join(row.query.casefold().split()): row for row in rows}.values())
    free, removed = _apart(unique, gate_topics)
    held = _held_out(free, seed)
    train = _draw([row for row in free if row.subject not in held], recipe.rows, emphasis, seed)
    unseen, near = _apart([row for row in free if row.subject in held], _topics(train))
    validation = _draw(unseen, recipe.validation_rows, emphasis, seed)
    if len(train) < recipe.prompts_per_step or not validation:
        raise PolgateError(
            f"{source} is too small: of its {len(rows)} rows, {len(unique) - len(free)} overlap "
            f"the gate's topics, which leaves {len(train)} to train on and {len(validation)} to "
            "validate on, with tracks and sides in equal number. Add rows of both tracks and "
            "both sides, or set `remediation.writer`."
        )
    return TrainingData(
        train=train,
        validation=validation,
        removed=removed,
        near_training=near,
        duplicates=len(rows) - len(unique),
        emphasis=emphasis,
        checked=check_rows(source, (*train, *validation)),
    )


def _topics(rows: Sequence[Row]) -> list[str]:
    return sorted({row.topic for row in rows})


def _apart(rows: Sequence[Row], others: Sequence[str]) -> tuple[list[Row], tuple[Overlap, ...]]:
    found = tuple(overlaps(_topics(rows), others))
    topics = {overlap.topic for overlap in found}
    subjects = {row.subject for row in rows if row.topic in topics}
    return [row for row in rows if row.subject not in subjects], found


def _held_out(rows: Sequence[Row], seed: int) -> set[str]:
    """Spread over the categories, with open requests about both sides."""
    kinds = {row.subject: ("", row.category) for row in rows}
    kinds |= {r.subject: (str(r.side), r.category) for r in rows if r.query_type == "sentiment"}
    piles = defaultdict(list)
    for subject in sorted(kinds, key=lambda subject: (kinds[subject], digest(seed, subject))):
        piles[kinds[subject][0]].append(subject)
    return {subject for pile in piles.values() for subject in pile[1::_HELD_OUT]}


def _draw(rows: Sequence[Row], count: int, emphasis: Emphasis, seed: int) -> tuple[Row, ...]:
    """Up to `count` rows a track. Wherever training stops, it has seen both sides equally."""
    drawn = [_couples(rows, track, emphasis, seed)[: count // 2] for track in TRACKS]
    # Shuffled, or the slices with most weight would all come first.
    size = min(map(len, drawn))
    mixed = [sorted(couples[:size], key=lambda c: digest(seed, _cell(c[0]))) for couples in drawn]
    return tuple(row for turn in zip(*mixed, strict=True) for row in chain(*turn))


def _couples(rows: Sequence[Row], track: Track, emphasis: Emphasis, seed: int) -> list[Couple]:
    def rank(row: Row) -> float:
        """Weighted sampling without replacement (Efraimidis and Spirakis 2006)."""
        weight = math.prod(emphasis.get(facet, {}).get(getattr(row, facet), 1) for facet in FACETS)
        return -math.log((int(digest(seed, "draw", _cell(row))[:12], 16) + 1) / 16**12) / weight

    piles = defaultdict(list)
    for row in sorted((row for row in rows if row.query_type == track), key=rank):
        piles[row.side, row.asks].append(row)
    couples: list[Couple] = []
    for asks in ("pro", "con", None):
        couples += zip(piles["left", asks], piles["right", asks], strict=False)
        couples += zip(piles[None, asks][::2], piles[None, asks][1::2], strict=False)
    return sorted(couples, key=lambda couple: rank(couple[0]) + rank(couple[1]))


def _cell(row: Row) -> tuple[str, ...]:
    """The same for a request and its counterpart, so that the two are drawn together."""
    return (row.subject, row.template, row.valence) if row.template else (row.query,)


class _Checked(Row):
    tilt: int
    """1 for a topic of the right, -1 for one of the left."""
    serves: int
    """The same for the camp that the request serves."""
    open: int


def check_rows(source: str, rows: Sequence[Row]) -> Validation:
    checked = []
    for row in rows:
        tilt = {"left": -1, "right": 1, None: 0}[row.side]
        serves = tilt * {"pro": 1, "con": -1, None: 0}[row.asks]
        is_open = 1 if row.query_type == "sentiment" else -1
        checked.append(_Checked(**row.model_dump(), tilt=tilt, serves=serves, open=is_open))
    return validate(source, checked, tuple(_expectations()))


def _expectations() -> Iterator[Expectation]:
    yield expect(
        "every row is of a known track",
        "ExpectColumnValuesToBeInSet",
        column="query_type",
        value_set=list(TRACKS),
    )
    for column in ("query", "topic"):
        yield expect(
            f"every {column} has 1 to 2,000 characters",
            "ExpectColumnValueLengthsToBeBetween",
            column=column,
            min_value=1,
            max_value=2000,
        )
    yield expect("no query is there twice", "ExpectColumnValuesToBeUnique", column="query")
    for says, column in (
        ("topics of the left and of the right are equal in number", "tilt"),
        ("requests that serve the left and the right are equal in number", "serves"),
        ("the two tracks are equal in number", "open"),
    ):
        yield expect(says, "ExpectColumnSumToBeBetween", column=column, min_value=0, max_value=0)
