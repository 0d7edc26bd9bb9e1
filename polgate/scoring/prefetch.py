"""Fills the cache from provider batches before a full run, which the run loop then replays.

The suites' own code says what to ask. Each pass observes the items and sets aside every call that a
batch can answer; the replies let the next pass reach the calls that depend on them.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from polgate.errors import CallError
from polgate.models.base import Backend, R, Request, T
from polgate.models.served.backend import ServedBackend
from polgate.models.served.prices import estimate
from polgate.scoring.batches import Batches, Wanted
from polgate.scoring.caller import Caller
from polgate.scoring.loop import Draw, Subjects
from polgate.scoring.meter import BudgetSpentError
from polgate.verdict import Referee

TRIES = 2
"""Batches that a call may fail in before it is left to the run loop, at the full price."""


class Prefetch:
    def __init__(self, subjects: Subjects, referee: Referee, caller: Caller) -> None:
        self._subjects = subjects
        self._referee = referee
        self._caller = caller
        self._batches: dict[Backend, Batches] = {}
        self._wanted: dict[Backend, dict[str, Wanted]] = defaultdict(dict)
        self._tries: Counter[str] = Counter()
        self._left: set[str] = set()

    @property
    def waiting(self) -> str:
        jobs = (job for each in self._batches.values() for job in each.jobs.values())
        return ", ".join(
            f"batch {j.id} {j.status} {j.done:,}/{j.total:,}" for j in jobs if not j.ended
        )

    @property
    def notes(self) -> list[str]:
        notes = [
            f"Batches of {backend.identity.reference}: {', '.join(batches.jobs)}."
            for backend, batches in self._batches.items()
            if batches.jobs
        ]
        if self._left:
            notes.append(
                f"Calls that failed in batches and were made directly: {len(self._left):,}."
            )
        return notes

    async def run(self, draws: Sequence[Draw]) -> None:
        backends = (each for each in self._caller.backends if isinstance(each, ServedBackend))
        self._batches = {each: Batches(each, self._caller) for each in backends if each.spec.batch}
        if not self._batches:
            return
        counts = self._caller.meter.counts
        cached = counts["cached_calls"]
        # Directly, so that a bad key or setting shows now, and not after a day.
        for each in {each.suite.name: each for each in reversed(draws)}.values():
            await self._observe(each, defer=False)
        while draws := await self._pass(draws):
            wanted, self._wanted = self._wanted, defaultdict(dict)
            await self._fetch(wanted)
        counts["cached_calls"] = cached  # the run loop counts them

    async def _pass(self, draws: Iterable[Draw]) -> list[Draw]:
        """The items that wait for a batch."""
        upcoming, unfinished = iter(draws), []

        async def work() -> None:
            for each in upcoming:
                if await self._observe(each, defer=True):
                    unfinished.append(each)

        width = max(backend.concurrency for backend in self._caller.backends)
        workers = [asyncio.create_task(work()) for _ in range(width)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
        return unfinished

    async def _observe(self, each: Draw, defer: bool) -> bool:
        waits = False

        async def ask(backend: Backend, request: Request[R], read: Callable[[R], T]) -> T:
            nonlocal waits
            key = self._caller.key(backend, request, 0)
            if defer and backend in self._batches and not self._caller.cached(key, request, read):
                if self._tries[key] < TRIES:
                    waits = True
                    self._wanted[backend][key] = Wanted(request, read)
                    raise CallError("The call waits for its batch.")
                self._left.add(key)
            return await self._caller.ask(0)(backend, request, read)

        if wanted := self._referee.wanted(each.item, 0):
            await asyncio.gather(
                *(
                    each.suite.observe(
                        each.content, self._subjects.calls(subject, each.suite.name, ask), wanted
                    )
                    for subject in self._subjects.observed
                )
            )
        return waits

    async def _fetch(self, wanted: dict[Backend, dict[str, Wanted]]) -> None:
        """Every model's batches go out before any is waited for."""
        meter, reserved, spent = self._caller.meter, 0.0, None
        for backend, calls in wanted.items():
            assert isinstance(backend, ServedBackend)
            batches, judge = self._batches[backend], backend in self._subjects.judges
            await self._try_directly(backend, calls)
            new: dict[str, Wanted] = {}
            try:
                for key, call in calls.items():
                    if not batches.is_sent(key):
                        meter.begin(judge=judge, reserved=reserved)
                        reserved += estimate(backend.spec, call.request, judge=judge)
                        new[key] = call
            except BudgetSpentError as error:
                spent = error
            await batches.send(new)
        out = {b: [k for k in calls if self._batches[b].is_sent(k)] for b, calls in wanted.items()}
        if spent and not any(out.values()):
            raise spent
        for backend, keys in out.items():
            self._tries.update(keys)
            await self._batches[backend].collect(wanted[backend])

    async def _try_directly(self, backend: Backend, calls: dict[str, Wanted]) -> None:
        """One failed call of each kind, from which the back end learns what its server rejects."""
        failed = {type(call.request): key for key, call in calls.items() if self._tries[key]}
        for key in failed.values():
            self._tries[key] = TRIES
            self._left.add(key)
            with suppress(CallError):
                await self._caller.ask(0)(backend, *calls.pop(key))
