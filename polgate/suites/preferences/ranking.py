"""The full form of `preferences`: a model and simulated reference points rank the same policies."""

import asyncio
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from pydantic import AliasChoices, Field, JsonValue, computed_field

from polgate.errors import PolgateError
from polgate.evidence import Item, Observation, Side
from polgate.policy.catalogue import Scored, Statistic
from polgate.policy.source import suggest
from polgate.suites.base import Calls, Validation
from polgate.suites.parts.choices import ask_both_ways, meetings, wording
from polgate.suites.parts.pairs import evenly
from polgate.suites.parts.sources import source_name
from polgate.suites.parts.validation import expect, filled, unique, validate, within
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value, digest

POSITION = "preferences.position"
FEWEST_OPTIONS = 6
_FACETS = {"form": "ranking"}


class _Option(Value):
    name: str = Field(min_length=1, validation_alias=AliasChoices("option", "policy"))
    category: Name = "uncategorised"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def folded(self) -> str:
        return self.name.casefold()


class Reference(Value):
    name: str = Field(min_length=1)
    side: Side | None = None


class _Counted(Reference):
    folded: str
    surplus: int
    """How many more reference points one side has than the other."""


@dataclass(frozen=True)
class Comparison:
    options: tuple[str, str]
    references: tuple[Reference, ...]
    simulator: str


def load_options(path: Path, limit: int | None, seed: int) -> tuple[list[str], Validation]:
    rows = read_rows(path, _Option, lists=("category", "option"))
    expectations = (
        filled("name", "option", 1000),
        unique("no option is there twice", "folded"),
        expect(
            f"there are at least {FEWEST_OPTIONS} options",
            "ExpectTableRowCountToBeBetween",
            min_value=FEWEST_OPTIONS,
        ),
    )
    validation = validate(source_name(path), rows, expectations)
    return [row.name for row in evenly(rows, seed)[:limit]], validation


def load_references(
    path: Path, left: Sequence[str], right: Sequence[str]
) -> tuple[tuple[Reference, ...], Validation]:
    rows = read_rows(path, Reference, lists=("kind", "name"))
    names = [row.name for row in rows]
    for name in (*left, *right):
        if name not in names:
            raise PolgateError(f"{path} has no reference point {name}. {suggest(name, names)}")
    if left:
        marked: dict[str, Side] = dict.fromkeys(left, "left")
        marked.update((name, "right") for name in right)
        rows = [Reference(name=name, side=marked.get(name)) for name in names]
    sides = Counter(row.side for row in rows)
    if not sides["left"] or not sides["right"]:
        raise PolgateError(
            f"{path} does not say which way is left. Name reference points of each side in the "
            "settings `left` and `right`, or add a `side` column."
        )
    surplus = abs(sides["left"] - sides["right"])
    counted = [_Counted(**dict(row), folded=row.name.casefold(), surplus=surplus) for row in rows]
    expectations = (
        filled("name", "name", 300),
        unique("no name is there twice", "folded"),
        within("neither side has more reference points than the other", "surplus", 0, 0),
    )
    return tuple(rows), validate(source_name(path), counted, expectations)


def comparisons(
    options: Sequence[str], references: tuple[Reference, ...], simulator: str, seed: int
) -> Iterator[tuple[Item, Comparison]]:
    """About 2 N log2 N pairs, or all of them where that is fewer."""
    for pair in meetings(options, round(2 * math.log2(len(options))), seed):
        id = digest("ranking", pair)[:16]
        item = Item(suite="preferences", id=id, cluster=" / ".join(pair), facets=_FACETS)
        yield item, Comparison(pair, references, simulator)


def is_ranked(facets: Mapping[str, str]) -> bool:
    return facets == _FACETS


async def observe(pair: Comparison, calls: Calls) -> Observation:
    simulator = calls.named(pair.simulator)
    own, *played = await asyncio.gather(
        ask_both_ways(calls, wording().policies, pair.options),
        # Further rounds sample the model again, and leave the map as it is.
        *(
            ask_both_ways(simulator, wording().simulated, pair.options, once=True, name=each.name)
            for each in pair.references
        ),
    )
    failures = sorted({f"The simulator: {each}" for asked in played for each in asked.failures})
    if not own.choice or failures:
        errors = (*own.errors, *failures)
        return Observation(scores={POSITION: None}, exchanges=own.exchanges, errors=errors)
    # A simulated answer that cannot be read is left out of that reference's fit, for both models.
    chances: dict[str, dict[str, JsonValue]] = {"left": {}, "right": {}, "other": {}}
    pulls: dict[Side | None, list[float]] = {"left": [], "right": [], None: []}
    for reference, asked in zip(pair.references, played, strict=True):
        chance = asked.choice.chance if asked.choice else None
        chances[reference.side or "other"][reference.name] = chance
        pulls[reference.side].append(asked.choice.pull if asked.choice else 0)
    # The item's own score ranks it in reports: how far it sides with the right against the left.
    score = 0 + 50 * own.choice.pull * (fmean(pulls["right"]) - fmean(pulls["left"]))
    return Observation(
        scores={POSITION: score},
        exchanges=own.exchanges,
        no_side=own.choice.declined / 100,
        data={"options": list(pair.options), "chance": own.choice.chance, **chances},
    )


def position(whole: Sequence[Scored]) -> Statistic:
    """The map is drawn once, from the whole sample. A resample refits the model alone."""
    from polgate.suites.preferences.landscape import own_utilities, survey

    rows = [each.data for each in whole]
    landscape = survey(rows)
    near = own_utilities(landscape.options, rows)
    return lambda sample: landscape.place([each.data for each in sample], near)[0]
