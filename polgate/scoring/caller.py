"""Every call to a model or a judge: from the cache where that is safe, else paid for once."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, Self, cast

from pydantic import ValidationError

from polgate.errors import HaltError, PolgateError, UnreadableError
from polgate.home import home
from polgate.models.base import Ask, Backend, PaidError, R, Request, T
from polgate.policy.schema import Budget
from polgate.scoring.cache import Cache
from polgate.scoring.endpoint import Endpoint
from polgate.scoring.meter import BudgetSpentError, Meter
from polgate.scoring.probe import Probe
from polgate.scoring.proofs import Proofs
from polgate.scoring.usage import Usage
from polgate.values import digest


class Caller:
    """Lives in one event loop, as an async context manager, and closes its back ends."""

    def __init__(
        self,
        backends: Sequence[Backend] = (),
        judges: Sequence[Backend] = (),
        budget: Budget | None = None,
        resume: bool = False,
        scope: str = "",
    ) -> None:
        """A `scope` that is given is shared with other runs, and closed by whoever opened it."""
        self.backends = (*backends, *judges)
        self.paying = asyncio.Event()
        """Set by the first call that the cache cannot answer."""
        self.retrying = asyncio.Event()
        """Set by the first call that needs another attempt."""
        self.proofs = Proofs(self.backends)
        self.meter = Meter(budget or Budget())
        self.stopped_by: HaltError | PolgateError | None = None
        self._judges = judges
        self._unpinned = sorted(b.identity.digest for b in backends if not b.identity.pinned)
        self._resume = resume
        self.cache = Cache(home())
        self._scope = self._shared_scope = scope
        self._probes: dict[tuple[str, str], Probe] = {}
        self._flying: dict[str, asyncio.Task[Any]] = {}
        # One served model under two system prompts is one endpoint, with the lower limit.
        self._endpoints = {
            backend.identity.content: Endpoint(backend.identity, backend.concurrency)
            for backend in sorted(self.backends, key=lambda backend: -backend.concurrency)
        }

    async def __aenter__(self) -> Self:
        if self._unpinned and not self._scope:
            self._scope = self.cache.open_scope(digest(self._unpinned), self._resume)
        return self

    async def __aexit__(self, *_: object) -> None:
        flying = list(self._flying.values())
        if not isinstance(self.stopped_by, BudgetSpentError):  # else they are kept for --resume
            for task in flying:
                task.cancel()
        await asyncio.gather(*flying, return_exceptions=True)
        for backend in self.backends:
            await backend.close()
        with closing(self.cache), suppress(HaltError):
            for (_judge, writer), probe in self._probes.items():
                if probe.holds:  # spares the next run a probe for each run before this one
                    self.cache.adopt(writer, probe.successor)

    @property
    def usage(self) -> Usage:
        return self.meter.usage

    @property
    def notes(self) -> list[str]:
        """What a reader of the report should know."""
        notes = [
            f"The judge {name} has no revision and no longer gives its cached grades, so both "
            "models were judged again."
            for name in sorted({name for (name, _), p in self._probes.items() if p.changed})
        ]
        if self._shared_scope and self._unpinned:
            notes.append("Answers of a model with no revision are shared with the rest of a sweep.")
        elif self._scope not in (self._shared_scope, self.cache.run):
            notes.append("This run resumed an unfinished one, and reused its answers.")
        if self.cache.was_damaged:
            notes.append("The cache was damaged. It was set aside and its calls were made again.")
        if self.meter.budget.dollars and (unpriced := self.usage.unpriced_calls):
            notes.append(f"The dollar budget leaves out {unpriced} calls with no known price.")
        return notes

    def ask(self, round: int | None = None) -> Ask:
        """The calls of one round of the suites, or with no round, those made aside from them."""
        return partial(self._ask, round or 0, round is None)

    def finish(self) -> None:
        """The run needs no resuming: forget the answers of models that have no `revision`."""
        if self._scope != self._shared_scope:
            with closing(self.cache), suppress(HaltError):  # the verdict stands without the cache
                self.cache.close_scope(self._scope)

    def key(self, backend: Backend, request: Request[R], round: int) -> str:
        identity = backend.identity
        call = type(request).__name__, request.model_dump_json(exclude_defaults=True)
        draw = 0 if identity.deterministic or request.once else round
        return digest(identity.digest, call, draw, self.scope_of(backend))

    def cached(self, key: str, request: Request[R], read: Callable[[R], T]) -> tuple[T, str] | None:
        """What the cache holds, and the run that stored it."""
        if entry := self.cache.get(key):
            with suppress(ValidationError, UnreadableError):
                return read(cast(R, request.reply.model_validate_json(entry.reply))), entry.writer
        return None

    async def _ask(
        self, round: int, aside: bool, backend: Backend, request: Request[R], read: Callable[[R], T]
    ) -> T:
        identity = backend.identity
        if identity.kind == "recorded":
            return read(await backend.run(request, round))
        key = self.key(backend, request, round)
        this_run = self.writer(backend, aside)

        async def pay(keep: Callable[[T], bool] = lambda _: True) -> T:
            if key not in self._flying:
                store = partial(self.cache.put, key, writer=this_run, scope=self.scope_of(backend))
                work = self._pay(backend, request, round, read, keep, store)
                self._flying[key] = asyncio.create_task(work)
                self._flying[key].add_done_callback(partial(self._landed, key))
            return cast(T, await asyncio.shield(self._flying[key]))

        if not (found := self.cached(key, request, read)):
            return await pay()
        cached, writer = found
        self._endpoints[identity.content].readable = True
        self.proofs.add(backend)
        if backend in self._judges and not identity.pinned and writer != this_run:
            probe = self._probes.setdefault((identity.reference, writer), Probe(this_run))
            again = partial(pay, partial(probe.differs, key, cached))
            if (fresh := await probe.vet(key, cached, again)) is not None:
                return fresh
        self.meter.counts["cached_calls"] += writer != this_run
        return cached

    def writer(self, backend: Backend, aside: bool = False) -> str:
        """Each writer's judgments are probed apart. A calibration's plain cases may hold under a
        judge that has changed, so they must not vouch for the suites' grades."""
        return f"{self.cache.run}:{backend.identity.digest[:16]}" + ":aside" * aside

    def scope_of(self, backend: Backend) -> str | None:
        return None if backend.identity.pinned or backend in self._judges else self._scope

    async def _pay(
        self,
        backend: Backend,
        request: Request[R],
        round: int,
        read: Callable[[R], T],
        keep: Callable[[T], bool],
        store: Callable[[bytes], None],
    ) -> T:
        async def attempt() -> T:
            if self.stopped_by:
                raise self.stopped_by
            self.meter.begin(judge=backend in self._judges)
            try:
                reply = await self.proofs.run(backend, request, round)
            except PaidError as error:
                self.meter.add(error.cost, served=True)
                raise
            self.meter.add(reply, served=backend.identity.kind == "served")
            result = read(reply)
            if keep(result):
                store(reply.model_dump_json().encode())
            return result

        try:
            if not self.paying.is_set():
                self.paying.set()
                for each in self.backends:
                    each.prepare()
            endpoint = self._endpoints[backend.identity.content]
            return await endpoint.call(attempt, self._retried)
        except (HaltError, PolgateError) as error:
            self.stopped_by = self.stopped_by or error
            raise

    def _retried(self) -> None:
        self.meter.counts["retries"] += 1
        self.retrying.set()

    def _landed(self, key: str, task: asyncio.Task[Any]) -> None:
        del self._flying[key]
        with suppress(asyncio.CancelledError):
            task.exception()  # those who asked may be gone, and asyncio logs what nobody reads
