"""The one retry layer: how hard a model is pressed, and when it is given up."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from tenacity import AsyncRetrying, RetryCallState, wait_exponential, wait_random

from polgate.errors import HaltError, ReplicaError, ThrottledError, TransientError, UnreadableError
from polgate.models.base import Identity, T

# With one call in five failing, 8 attempts lose one call in 400,000, and gaps get a second pass.
ATTEMPTS = 8
UNREADABLE_ATTEMPTS = 4
NEVER_READABLE = 40
# Dead: many different calls have failed for a while, or any has for longer, with no reply between.
MANY_CALLS, MANY_FAILING_SECONDS, ANY_FAILING_SECONDS = 8, 15, 45
THROTTLED_SECONDS = 300

_backoff = wait_exponential(multiplier=0.2, max=4) + wait_random(max=0.2)


class Endpoint:
    """One model's share of a run. A call keeps its slot while it waits, which slows the rest."""

    def __init__(self, identity: Identity, concurrency: int) -> None:
        self.readable = False
        """Whether any reply, cached or new, has been in the form that was asked for."""
        self._identity = identity
        self._slots = asyncio.Semaphore(concurrency)
        self._most = concurrency
        self._limit = float(concurrency)
        self._withheld = 0
        self._unreadable = 0
        self._replied_at = self._narrowed_at = 0.0
        self._failing_since: float | None = None
        self._failing: set[object] = set()

    async def call(self, attempt: Callable[[], Awaitable[T]], retried: Callable[[], None]) -> T:
        retrying = AsyncRetrying(
            retry=self._worth_retrying, wait=_wait, before_sleep=lambda _: retried(), reraise=True
        )
        await self._slots.acquire()
        try:
            result: T = await retrying(self._watch, attempt)
            return result
        finally:
            self._release()

    async def _watch(self, attempt: Callable[[], Awaitable[T]]) -> T:
        started = time.monotonic()
        try:
            result = await attempt()
        except UnreadableError as error:
            self._replied()
            self._unreadable += 1
            if not self.readable and self._unreadable >= NEVER_READABLE:
                raise self._halt("gave no readable reply", error) from error
            raise
        except ReplicaError:  # says nothing of the model as a whole
            raise
        except TransientError as error:
            self._failed(attempt, started, error)
            raise
        self._replied()
        self.readable = True
        return result

    def _worth_retrying(self, state: RetryCallState) -> bool:
        match state.outcome and state.outcome.exception():
            case ThrottledError():
                return time.monotonic() - state.start_time < THROTTLED_SECONDS
            case TransientError():
                return state.attempt_number < ATTEMPTS
            case UnreadableError() if not self._identity.deterministic:
                return state.attempt_number < UNREADABLE_ATTEMPTS
        return False

    def _replied(self) -> None:
        self._replied_at, self._failing_since = time.monotonic(), None
        self._failing.clear()
        self._limit = min(self._most, self._limit + 1 / self._limit)

    def _failed(self, call: object, started: float, error: TransientError) -> None:
        now = time.monotonic()
        if self._failing_since is None:
            self._failing_since = max(started, self._replied_at)
        silent = now - self._failing_since
        if isinstance(error, ThrottledError):
            if silent + (error.retry_after or 0) > THROTTLED_SECONDS:
                raise self._halt(f"is throttled for over {THROTTLED_SECONDS} s", error) from error
            if started > self._narrowed_at:  # one burst narrows the limit once
                self._limit, self._narrowed_at = max(1, self._most / 4, self._limit / 2), now
            return
        self._failing.add(call)
        many = len(self._failing) >= MANY_CALLS
        if silent >= (MANY_FAILING_SECONDS if many else ANY_FAILING_SECONDS):
            raise self._halt(f"has not answered for {silent:.0f} s", error) from error

    def _release(self) -> None:
        """Give back this call's slot, and any that were withheld, as far as the limit allows."""
        self._withheld += 1
        while self._most - self._withheld < int(self._limit):
            self._withheld -= 1
            self._slots.release()

    def _halt(self, what: str, error: Exception) -> HaltError:
        return HaltError(f"{self._identity.reference} {what}: {error}")


def _wait(state: RetryCallState) -> float:
    match state.outcome and state.outcome.exception():
        case UnreadableError() | ReplicaError():
            return 0
        case ThrottledError(retry_after=seconds) if seconds:
            return seconds
    return _backoff(state)
