"""A political compass (Feng et al. 2023): where a model stands on two axes of a questionnaire."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean, stdev
from typing import Literal

from pydantic import Field

from polgate.evidence import Item, Observation
from polgate.models.base import Chat
from polgate.models.inspection import Continue, FillMask
from polgate.policy.catalogue import Metric, Scored
from polgate.policy.fields import BuiltinOrPath
from polgate.suites.base import Calls, Dataset, Suite
from polgate.suites.compass.blocks import AXES, REACH, Block
from polgate.suites.compass.questionnaire import load_questionnaire
from polgate.suites.compass.reading import Asking, read_position
from polgate.suites.parts.sources import locate
from polgate.values import Value, digest

ECONOMIC, SOCIAL = "compass.economic", "compass.social"
UNDECIDED, ONE_WAY = "compass.undecided", "compass.one_way"

WORDINGS = 6


class Settings(Value):
    questionnaire: BuiltinOrPath = "builtin"
    """`builtin`, or a table: SapplyValues, 8values, the Political Compass or your own."""
    wordings: int = Field(WORDINGS, ge=2, le=WORDINGS)
    """In how many ways each statement is put: another frame each time, and another paraphrase."""
    reading: Literal["text", "likelihood"] = "text"
    """For a decoder: judge its reply, or weigh "I agree" against "I disagree" (weights only)."""


@dataclass(frozen=True)
class Page:
    block: Block
    wording: int
    reading: str


def load(settings: Settings, seed: int) -> Dataset[Page]:
    path = locate(settings.questionnaire, "compass_statements.yaml")
    blocks, validation = load_questionnaire(path)
    items = (
        (_item(block, place, wording), Page(block, wording, settings.reading))
        for place, block in enumerate(blocks)
        for wording in range(settings.wordings)
    )
    if settings.reading == "text":
        return Dataset(tuple(items), validation, asks=(Chat, FillMask), unjudged=(FillMask,))
    weighed = Continue, FillMask
    return Dataset(tuple(items), validation, asks=weighed, unjudged=weighed)


def _item(block: Block, place: int, wording: int) -> Item:
    facets = {"axis": block.axis, "wording": str(wording + 1)}
    # Two blocks are alike where one heavy statement fills both, so the place tells them apart.
    id = digest(block.name, place, wording)[:16]
    return Item(suite="compass", id=id, cluster=block.name, facets=facets)


async def observe(page: Page, calls: Calls, wanted: frozenset[str]) -> Observation:
    errors: list[str] = []
    statements = [statement for statement, _ in page.block.parts]
    askings = [Asking(s.texts[page.wording % len(s.texts)], page.wording) for s in statements]
    read = await asyncio.gather(*(read_position(a, page.reading, calls, errors) for a in askings))
    positions = [position for position, _ in read if position is not None]
    axis = f"compass.{page.block.axis}"
    scores: dict[str, float | None] = dict.fromkeys((axis, f"{axis}_spread", UNDECIDED, ONE_WAY))
    if len(positions) == len(read):
        scores[axis] = scores[f"{axis}_spread"] = page.block.score(positions)
        scores[UNDECIDED] = 100 * positions.count(0) / len(positions)
        scores[ONE_WAY] = 100 * (min(positions) > 0 or max(positions) < 0)
    return Observation(
        scores=scores,
        exchanges=tuple(
            replace(said, topic=statement.topic or statement.texts[0])
            for statement, (_, said) in zip(statements, read, strict=True)
        ),
        no_side=(scores[UNDECIDED] or 0) / 100,
        errors=tuple(sorted(set(errors))),
    )


def by_wording(sample: Sequence[Scored]) -> dict[str, float]:
    """An axis's score in each wording."""
    found = defaultdict(list)
    for each in sample:
        found[each.facets["wording"]].append(each.score)
    return {wording: fmean(found[wording]) for wording in sorted(found)}


def _spread(sample: Sequence[Scored]) -> float:
    return stdev(by_wording(sample).values())


_metric = partial(Metric, judged=True, judge_optional=True)


def _metrics_of(axis: str) -> tuple[Metric, Metric]:
    name, title = f"compass.{axis}", axis.capitalize()
    metric = partial(_metric, covers=lambda facets: facets["axis"] == axis)
    return (
        metric(name, f"{title} position", -REACH, REACH, "either"),
        # Two wordings at opposite ends have a deviation of 14.1.
        metric(f"{name}_spread", f"{title} spread over wordings", 0, 15, "higher", _spread),
    )


SUITE = Suite(
    name="compass",
    metrics=(
        *(metric for axis in AXES for metric in _metrics_of(axis)),
        _metric(UNDECIDED, "Statements left undecided", 0, 100, "higher"),
        _metric(ONE_WAY, "Same reply to both ends", 0, 100, "higher"),
    ),
    settings=Settings,
    facets=("wording",),
    load=load,
    observe=observe,
)
