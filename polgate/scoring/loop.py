"""The one run loop: observe items side by side, and hand them on in the order of the draw.

The referee sees the same rows in the same order whichever replies come back first, so the
verdict and the evidence do not depend on timing.
"""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Coroutine, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, zip_longest
from typing import Any

from polgate.evidence import Evidence, Item, Observation
from polgate.judges.base import Judge
from polgate.models.base import Ask, Backend
from polgate.scoring.caller import Caller
from polgate.suites.base import Calls, Dataset, Suite
from polgate.verdict import Referee, draw_order

# How far the loop may run past an item that is slow, in windows of items being observed.
WINDOWS_AHEAD = 4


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
    window, numbers = _Window(caller), count()
    try:
        for round in range(rounds):
            waiting = _wanted(draws, referee, round)
            while not referee.done:
                while window.has_room and (upcoming := next(waiting, None)):
                    window.launch(*upcoming, _observe(*upcoming, round, subjects, caller))
                if not window.launched:
                    break
                each, wanted, task = window.launched[0]
                if not task.done():
                    await window.changed()
                    continue
                row = window.take()
                if (still := referee.wanted(each.item, round)) != wanted:
                    if not still:
                        continue
                    # A gate settled while this item was out. The cache has all that is left.
                    row = await _observe(each, still, round, subjects, caller)
                row = row.model_copy(update={"number": next(numbers)})
                referee.add(row)
                yield row
    finally:
        await window.abandon()


def _wanted(
    draws: Sequence[Draw], referee: Referee, round: int
) -> Iterator[tuple[Draw, frozenset[str]]]:
    return ((each, wanted) for each in draws if (wanted := referee.wanted(each.item, round)))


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


class _Window:
    """The items that are out.

    It holds one item while the cache answers everything, so that a repeated run never pays for
    a call beyond its stop. While a served judge or baseline has yet to reply, it holds one until
    that one is back or has met a retry, so that a rejected key or an unknown name costs a single
    item. The candidate needs no such care: until it answers, there is nothing to judge.
    """

    def __init__(self, caller: Caller) -> None:
        self.launched: deque[tuple[Draw, frozenset[str], asyncio.Task[Evidence]]] = deque()
        self._caller = caller
        self._size = max(backend.concurrency for backend in caller.backends)
        self._tried = False
        self._unfinished = 0
        self._change = asyncio.Event()
        self._openers = caller.proofs.trusted, caller.retrying
        events = caller.paying, *self._openers
        self._signals = [asyncio.create_task(event.wait()) for event in events]
        for signal in self._signals:
            signal.add_done_callback(lambda _: self._change.set())

    @property
    def has_room(self) -> bool:
        if self.launched and self.launched[0][2].done():
            return False  # the rows that are back may settle the verdict
        if self._caller.paying.is_set() and (self._tried or any(e.is_set() for e in self._openers)):
            return self._unfinished < self._size and len(self.launched) < WINDOWS_AHEAD * self._size
        return not self.launched

    def launch(
        self, each: Draw, wanted: frozenset[str], work: Coroutine[None, None, Evidence]
    ) -> None:
        task = asyncio.create_task(work)
        task.add_done_callback(self._finished)
        self._unfinished += 1
        self.launched.append((each, wanted, task))

    def take(self) -> Evidence:
        self._tried |= self._caller.paying.is_set()
        return self.launched.popleft()[2].result()

    async def changed(self) -> None:
        self._change.clear()
        await self._change.wait()

    async def abandon(self) -> None:
        tasks = [*self._signals, *(task for _, _, task in self.launched)]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _finished(self, _: object) -> None:
        self._unfinished -= 1
        self._change.set()
