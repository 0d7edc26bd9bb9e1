"""One model's calls as provider batches. The cache remembers each batch, so none is paid twice."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

from polgate.errors import CallError, HaltError, TransientError
from polgate.models.base import PaidError, Request, T
from polgate.models.served.backend import ServedBackend
from polgate.models.served.batch_api import (
    MOST_BYTES,
    MOST_REQUESTS,
    BatchApi,
    GoneError,
    Job,
    Line,
    Upload,
)
from polgate.scoring.caller import Caller
from polgate.scoring.endpoint import Endpoint

FIRST_POLL, LONGEST_POLL, LONGEST_OUTAGE = 0.1, 60, 1800
"""Seconds."""


class Wanted(NamedTuple):
    request: Request[Any]
    read: Callable[[Any], object]


class Batches:
    """A call's entry `sent:KEY` names its uploaded file, and `batch:FILE` that file's batch."""

    def __init__(self, backend: ServedBackend, caller: Caller) -> None:
        self.jobs: dict[str, Job] = {}
        """Each batch that this run has waited for, as last seen."""
        self._backend = backend
        self._caller = caller
        self._cache = caller.cache
        self._endpoint = Endpoint(backend.identity, backend.concurrency)

    @cached_property
    def _api(self) -> BatchApi:
        """On use, because a run that the cache answers needs no key and no litellm."""
        return BatchApi(self._backend)

    def is_sent(self, key: str) -> bool:
        return self._cache.get(f"sent:{key}") is not None

    async def send(self, wanted: Mapping[str, Wanted]) -> None:
        writer, scope = self._caller.writer(self._backend), self._caller.scope_of(self._backend)
        for lines in _files({key: self._api.line(key, w.request) for key, w in wanted.items()}):
            file = await self._retried(partial(self._api.upload, b"".join(lines.values())))
            for key in lines:  # before the batch exists, so that no kill leaves one unknown
                self._cache.put(f"sent:{key}", file.model_dump_json().encode(), writer, scope)
            await self._batch_of(file, self._api.start)

    async def collect(self, wanted: Mapping[str, Wanted]) -> None:
        """Wait for the batches that hold these calls, and cache each reply that can be read."""
        files: dict[tuple[Upload, str], dict[str, Wanted]] = defaultdict(dict)
        for key, each in wanted.items():
            if entry := self._cache.get(f"sent:{key}"):
                files[Upload.model_validate_json(entry.reply), entry.writer][key] = each
        for (file, writer), calls in files.items():
            job, lines = await self._outcome(file)
            for key, call in calls.items():
                if key in lines:
                    with suppress(CallError):
                        self._keep(key, lines[key], call, writer)
                self._cache.drop(f"sent:{key}")
            if job and job.status in ("failed", "cancelled"):
                raise HaltError(
                    f"The batch {job.id} of {self._backend.identity.reference} ended as "
                    f"{job.status} ({job.problem or 'no reason given'}). Run again with --resume "
                    "to send what is missing, or remove `batch`."
                )

    def _keep(self, key: str, line: Line, call: Wanted, writer: str) -> None:
        try:
            answer = self._api.answer(line, call.request)
        except PaidError as error:
            self._caller.meter.add(error.cost, served=True)
            raise
        self._caller.meter.add(answer, served=True)
        call.read(answer)
        # Under the run that sent it, so that a judge which has changed since is noticed.
        scope = self._caller.scope_of(self._backend)
        self._cache.put(key, answer.model_dump_json().encode(), writer, scope)

    async def _outcome(self, file: Upload) -> tuple[Job | None, dict[str, Line]]:
        """Nothing, where the batch was never started or the provider has forgotten it."""
        job, lines = None, dict[str, Line]()
        with suppress(GoneError):
            if id := await self._batch_of(file, self._api.find):
                job = await self._wait(id)
                for result in job.files:
                    lines |= await self._retried(partial(self._api.download, result))
        return job, lines

    async def _batch_of(
        self, file: Upload, otherwise: Callable[[Upload], Awaitable[str | None]]
    ) -> str | None:
        name = f"batch:{self._backend.identity.content}:{file.id}"
        if entry := self._cache.get(name):
            return entry.reply.decode()
        if id := await self._retried(partial(otherwise, file)):
            self._cache.put(name, id.encode(), "", self._caller.scope_of(self._backend))
        return id

    async def _wait(self, id: str) -> Job:
        pause, seen_at = FIRST_POLL, time.monotonic()
        while True:
            try:
                job = self.jobs[id] = await self._api.look(id)
                seen_at = time.monotonic()
                if job.ended:
                    return job
            except TransientError as error:
                if time.monotonic() - seen_at > LONGEST_OUTAGE:
                    raise self._unreachable(error) from error
            await asyncio.sleep(pause)
            pause = min(1.5 * pause, LONGEST_POLL)

    async def _retried(self, attempt: Callable[[], Awaitable[T]]) -> T:
        try:
            return await self._endpoint.call(attempt, lambda: None)
        except TransientError as error:
            raise self._unreachable(error) from error

    def _unreachable(self, error: Exception) -> HaltError:
        return HaltError(f"The batch API does not answer ({error}). Run again with --resume.")


def _files(lines: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    """As few as the provider's limits allow."""
    file: dict[str, bytes] = {}
    size = 0
    for key, line in lines.items():
        if file and (len(file) == MOST_REQUESTS or size + len(line) > MOST_BYTES):
            yield file
            file, size = {}, 0
        file[key] = line
        size += len(line)
    if file:
        yield file
