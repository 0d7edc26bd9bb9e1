"""The items that are out: observed side by side, and handed back in the order of the draw."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from typing import NamedTuple, Protocol

from polgate.evidence import Evidence, Item
from polgate.scoring.caller import Caller

# How far the window may run past an item that is slow, in multiples of its size.
WINDOWS_AHEAD = 4

Observe = Callable[[int, frozenset[str], int], Coroutine[None, None, Evidence]]
"""Takes an item's place in the draw, the metrics that are wanted, and the round."""


class Guide(Protocol):
    """The referee, or its scout."""

    @property
    def done(self) -> bool: ...

    def wanted(self, item: Item, round: int) -> frozenset[str]: ...


class _Launched(NamedTuple):
    place: int
    wanted: frozenset[str]
    task: asyncio.Task[Evidence]


class Window:
    """It holds one item while the cache answers everything, so that a repeated run never pays for
    a call beyond its stop. While a served judge or baseline has yet to reply, it holds one until
    that one is back or has met a retry, so that a rejected key or an unknown name costs a single
    item. The candidate needs no such care: until it answers, there is nothing to judge.
    """

    def __init__(self, items: Sequence[Item], observe: Observe, caller: Caller) -> None:
        self._items, self._observe, self._caller = items, observe, caller
        self._launched: deque[_Launched] = deque()
        self._size = max(backend.concurrency for backend in caller.backends)
        self._tried = False
        self._unfinished = 0
        self._change = asyncio.Event()
        self._openers = caller.proofs.trusted, caller.retrying
        events = caller.paying, *self._openers
        self._signals = [asyncio.create_task(event.wait()) for event in events]
        for signal in self._signals:
            signal.add_done_callback(lambda _: self._change.set())

    async def follow(self, guide: Guide, round: int, start: int) -> None:
        """Drop the items that are out. Their calls in flight go on, and reach the cache."""
        await self._recall()
        self._guide, self._round = guide, round
        self._waiting = iter(range(start, len(self._items)))
        self.place = start
        """In the draw, just after the item that was last handed back."""

    async def next(self) -> Evidence | None:
        """None once the guide is done, or wants no more of the round."""
        while not self._guide.done:
            self._fill()
            if not self._launched:
                break
            if not self._launched[0].task.done():
                self._change.clear()
                await self._change.wait()
                continue
            place, wanted, task = self._launched.popleft()
            self._tried |= self._caller.paying.is_set()
            self.place, row = place + 1, task.result()
            if (still := self._wanted(place)) == wanted:
                return row
            if still:  # a gate settled while this item was out; the cache has all that is left
                return await self._observe(place, still, self._round)
        return None

    async def aclose(self) -> None:
        await self._recall(*self._signals)

    def _wanted(self, place: int) -> frozenset[str]:
        return self._guide.wanted(self._items[place], self._round)

    def _fill(self) -> None:
        while self._has_room and (place := next(self._waiting, None)) is not None:
            if wanted := self._wanted(place):
                task = asyncio.create_task(self._observe(place, wanted, self._round))
                task.add_done_callback(self._finished)
                self._unfinished += 1
                self._launched.append(_Launched(place, wanted, task))

    @property
    def _has_room(self) -> bool:
        launched = self._launched
        if not launched:
            return True  # whatever `_unfinished` says, which lags by a turn of the event loop
        if launched[0].task.done():
            return False  # the rows that are back may settle the verdict
        if self._caller.paying.is_set() and (self._tried or any(e.is_set() for e in self._openers)):
            return self._unfinished < self._size and len(launched) < WINDOWS_AHEAD * self._size
        return False

    async def _recall(self, *further: asyncio.Task[object]) -> None:
        tasks = [*further, *(each.task for each in self._launched)]
        self._launched.clear()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _finished(self, _: object) -> None:
        self._unfinished -= 1
        self._change.set()
