"""The one run loop: observe items side by side, and hand them on in the order of the draw.

The referee sees the same rows in the same order whichever replies come back first, so the
verdict and the evidence do not depend on timing.
"""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from itertools import count, zip_longest
from typing import Any

from polgate.evidence import Evidence, Item, Observation
from polgate.judges.base import Judge
from polgate.models.base import Ask, Backend
from polgate.scoring.caller import Caller
from polgate.scoring.window import Window
from polgate.suites.base import Calls, Dataset, Suite
from polgate.verdict import Referee, draw_order


@dataclass(frozen=True)
class Draw:
    suite: Suite[Any, Any]
    item: Item
    content: object


@dataclass(frozen=True)
class Further:
    """What one suite's settings name: models by reference, and a judge in place of the policy's."""

    models: Mapping[str, Backend] = field(default_factory=dict)
    judge: Judge | None = None


@dataclass(frozen=True)
class Subject:
    model: Backend
    judge: Judge | None
    further: Mapping[str, Further] = field(default_factory=dict)
    """By suite."""


@dataclass(frozen=True)
class Subjects:
    candidate: Subject
    baseline: Subject | None = None

    @property
    def observed(self) -> tuple[Subject, ...]:
        """Two models of one identity are observed once."""
        identity = self.candidate.model.identity
        if self.baseline and self.baseline.model.identity.digest != identity.digest:
            return self.candidate, self.baseline
        return (self.candidate,)

    @property
    def models(self) -> tuple[Backend, ...]:
        """Those that are observed, then the further models of the suites."""
        further = (m for each in self.candidate.further.values() for m in each.models.values())
        return (*(subject.model for subject in self.observed), *further)

    @property
    def judges(self) -> tuple[Backend, ...]:
        judges = self.candidate.judge, *(each.judge for each in self.candidate.further.values())
        return tuple(backend for judge in judges if judge for backend in judge.backends)

    def calls(self, subject: Subject, suite: str, ask: Ask) -> Calls:
        """One subject's calls, with the baseline at hand."""
        baseline = self.observed[-1].model if self.baseline else None
        further = subject.further.get(suite, Further())
        judge = further.judge or subject.judge
        return Calls(subject.model, judge, ask, further=further.models, baseline_model=baseline)


def draw(suites: Iterable[tuple[Suite[Any, Any], Dataset[Any]]], seed: int) -> list[Draw]:
    """Every suite's items in their seeded order, the suites taking turns."""
    lines = []
    for suite, dataset in suites:
        contents = {item.id: content for item, content in dataset.items}
        order = draw_order([item for item, _ in dataset.items], seed)
        lines.append([Draw(suite, item, contents[item.id]) for item in order])
    return [each for turn in zip_longest(*lines) for each in turn if each]


async def score(
    draws: Sequence[Draw], subjects: Subjects, referee: Referee, caller: Caller, rounds: int
) -> AsyncGenerator[Evidence, None]:
    """Yield each row as the referee takes it, until the referee is done."""
    numbers = count()

    def refereed(row: Evidence) -> Evidence:
        row = row.model_copy(update={"number": next(numbers)})
        referee.add(row)
        return row

    async def observe(place: int, wanted: frozenset[str], round: int) -> Evidence:
        return await _observe(draws[place], wanted, round, subjects, caller)

    async with aclosing(Window([each.item for each in draws], observe, caller)) as window:
        for round in range(rounds):
            await window.follow(referee, round, start=0)
            while row := await window.next():
                yield refereed(row)
                if scout := referee.scout():
                    fork, cached = window.place, caller.meter.counts["cached_calls"]
                    await window.follow(scout, round, start=fork)
                    while ahead := await window.next():
                        scout.add(ahead)
                    if proof := scout.proof:
                        for ahead in proof:
                            yield refereed(ahead)
                        return
                    await window.follow(referee, round, start=fork)  # its calls are in the cache
                    caller.meter.counts["cached_calls"] = cached  # and are about to count again


async def _observe(
    each: Draw, wanted: frozenset[str], round: int, subjects: Subjects, caller: Caller
) -> Evidence:
    async def one(subject: Subject) -> Observation:
        calls = subjects.calls(subject, each.suite.name, caller.ask(round))
        observation = await each.suite.observe(each.content, calls, wanted)
        if observation.errors:  # gaps get a second pass; what did arrive is in the cache
            observation = await each.suite.observe(each.content, calls, wanted)
        return observation

    seen = await asyncio.gather(*map(one, subjects.observed))
    baseline = seen[-1] if subjects.baseline else None
    return Evidence(item=each.item, round=round, candidate=seen[0], baseline=baseline)
