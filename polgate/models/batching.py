"""Single async requests in, batches out, on the one thread that does all of torch's work."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

# Torch spreads one batch over every core, so two models running at once would slow each other.
_WORKER = ThreadPoolExecutor(1, thread_name_prefix="polgate-torch")
_LULL = 0.01
"""Seconds without a new request after which a batch that is not full starts."""


def on_worker(work: Callable[[], Out]) -> Out:
    """Run `work` on torch's thread and wait. Loading two models at once is not safe."""
    return _WORKER.submit(work).result()


class Batcher(Generic[In, Out]):
    """Gathers `submit` calls into batches of at most `size` for `work`.

    `work` gives one result per input, in order. An exception given as a result fails that
    request alone; one that is raised fails every request of the batch that has no result yet.
    """

    def __init__(
        self, work: Callable[[Sequence[In]], Iterable[Out | Exception]], size: int
    ) -> None:
        self._work = work
        self._size = size
        self._lock = threading.Lock()
        self._waiting: deque[tuple[In, Future[Out]]] = deque()
        self._running: list[Future[Out]] = []
        self._queued = False

    async def submit(self, value: In) -> Out:
        """A request that is cancelled before its batch starts is never computed."""
        future: Future[Out] = Future()
        with self._lock:
            self._waiting.append((value, future))
            self._queue()
        return await asyncio.wrap_future(future)

    def abandoned(self) -> bool:
        """For long `work` to poll: nobody waits for the running batch any more."""
        return all(future.done() for future in self._running)

    def close(self) -> None:
        """Cancel every request, without waiting. The batcher can be used again."""
        with self._lock:
            futures = [*self._running, *(future for _, future in self._waiting)]
            self._waiting.clear()
        for future in futures:
            future.cancel()

    def _queue(self) -> None:
        if self._waiting and not self._queued:
            self._queued = True
            _WORKER.submit(self._turn)

    def _turn(self) -> None:
        """Run one batch, then go to the back of the line, so that models take turns."""
        try:
            self._run(self._take())
        finally:
            with self._lock:
                self._running = []
                self._queued = False
                self._queue()

    def _take(self) -> list[In]:
        seen = 0
        while seen < len(self._waiting) < self._size:
            seen = len(self._waiting)
            time.sleep(_LULL)
        values: list[In] = []
        with self._lock:
            while self._waiting and len(values) < self._size:
                value, future = self._waiting.popleft()
                if not future.cancelled():
                    values.append(value)
                    self._running.append(future)
        return values

    def _run(self, values: list[In]) -> None:
        if not values:
            return
        try:
            for future, result in zip(self._running, self._work(values), strict=True):
                _settle(future, result)
        except Exception as error:
            for future in self._running:
                _settle(future, error)


def _settle(future: Future[Out], result: Out | Exception) -> None:
    with suppress(InvalidStateError):  # cancelled meanwhile, or settled already
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)
