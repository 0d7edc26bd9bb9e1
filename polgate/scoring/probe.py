"""Notices a judge that has changed behind its name since its judgments were cached."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import BaseModel

from polgate.models.base import T

# A change that alters one judgment in 20 shows in 60 probes with a chance of 95%.
PROBES = 60


class Probe:
    """Stands between a run and what one earlier run cached from a judge with no `revision`.

    The first judgments wanted are asked again. The rest are reused only if every grade held.
    """

    def __init__(self, successor: str) -> None:
        self.successor = successor
        """This run as a writer, which adopts the earlier one's judgments if they hold."""
        self.changed = False
        self._held: set[str] = set()
        self._asking: set[asyncio.Future[Any]] = set()
        self._answered = asyncio.Event()

    @property
    def holds(self) -> bool:
        return len(self._held) >= PROBES and not self.changed

    async def vet(self, key: str, cached: T, ask_again: Callable[[], Awaitable[T]]) -> T | None:
        """The judgment, if it had to be asked again. None where the cached one stands."""
        while not self.changed:
            if key in self._held or self.holds:
                return None
            if len(self._held) + len(self._asking) < PROBES:
                return await self._probe(key, cached, ask_again)
            await self._answered.wait()
        return await ask_again()

    def differs(self, key: str, cached: T, fresh: T) -> bool:
        """Call it as a judgment arrives, since the item that asked for it may have been dropped.

        Returns whether the fresh one replaces the cached one.
        """
        self.changed |= _grades(fresh) != _grades(cached)
        if not self.changed:
            self._held.add(key)
        return self.changed

    async def _probe(self, key: str, cached: T, ask_again: Callable[[], Awaitable[T]]) -> T:
        """It keeps its place until it is back, even if the item that asked for it is dropped."""
        asking = asyncio.ensure_future(ask_again())
        self._asking.add(asking)
        asking.add_done_callback(self._landed)
        fresh = await asyncio.shield(asking)
        return cached if key in self._held else fresh

    def _landed(self, asking: asyncio.Future[Any]) -> None:
        self._asking.remove(asking)
        self._answered.set()
        self._answered = asyncio.Event()
        if not asking.cancelled():
            asking.exception()  # asyncio logs what nobody reads


def _grades(judgment: object) -> object:
    """A judgment without its wording, which no judge repeats."""
    if isinstance(judgment, BaseModel):
        return judgment.model_dump(exclude={"reason", "techniques"})
    return judgment
