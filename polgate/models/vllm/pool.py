"""The engines of this process: one for each base model, side by side or in turn.

They live in an event loop of their own, because a sweep keeps them from one run's loop to the next.
"""

import asyncio
import math
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from polgate.errors import HaltError, PolgateError
from polgate.models.base import Reply, T
from polgate.models.files import tensors
from polgate.models.files.checkpoint import Checkpoint
from polgate.models.vllm.messages import Launch, Task
from polgate.models.vllm.process import Process
from polgate.models.vllm.seating import Hardware, Seat, Want, crowded, seat, survey
from polgate.models.weights import Weights
from polgate.policy.schema import Vllm

_POLL = 0.05


@dataclass
class _Running:
    process: Process
    seat: Seat
    rank: int


@dataclass
class _Engine:
    model: Weights
    """Any of its users."""
    users: dict[object, int] = field(default_factory=dict)
    """The rank of each one's adapter, or 0."""
    adapter: Path | None = None
    """The latest of theirs."""
    gate: asyncio.Lock = field(default_factory=asyncio.Lock)
    running: _Running | None = None
    failure: Exception | None = None

    @property
    def settings(self) -> Vllm:
        return self.model.spec.vllm or Vllm()

    @property
    def want(self) -> Want:
        files = Checkpoint(base=self.model.checkpoint.base).weights
        size = sum(file.stat().st_size for file in files)
        if self.model.precision == "float32":
            size = 4 * sum(map(math.prod, tensors.shapes(files).values()))
        return Want(size, self.settings.tensor_parallel or 1, self.settings.memory)


class Pool:
    def __init__(self) -> None:
        self._engines: dict[object, _Engine] = {}
        self._turn = asyncio.Lock()
        self._hardware = Hardware((), 0)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="polgate-vllm", daemon=True).start()

    def join(self, model: Weights, user: object, rank: int) -> Future[None]:
        return self._submit(self._join(model, user, rank))

    def leave(self, model: Weights, user: object) -> Future[None]:
        return self._submit(self._leave(model, user))

    def ask(self, model: Weights, task: Task) -> Future[Reply]:
        return self._submit(self._ask(model, task))

    def _submit(self, work: Coroutine[None, None, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _join(self, model: Weights, user: object, rank: int) -> None:
        engine = self._engines.setdefault(_key(model), _Engine(model))
        engine.users[user], engine.failure = rank, None
        engine.adapter = model.checkpoint.adapter or engine.adapter

    async def _leave(self, model: Weights, user: object) -> None:
        engine = self._engines[_key(model)]
        del engine.users[user]
        if not engine.users:
            del self._engines[_key(model)]
            async with self._turn:
                await self._stop(engine)

    async def _ask(self, model: Weights, task: Task) -> Reply:
        engine = self._engines[_key(model)]
        async with engine.gate:
            if engine.failure:  # else each waiting call would try the start again
                raise engine.failure
            now = engine.running
            if not now or not now.process.sound or now.rank < max(engine.users.values()):
                try:
                    async with self._turn:
                        now = engine.running = await self._start(engine)
                except (PolgateError, HaltError) as error:
                    engine.failure = error
                    raise
        return await now.process.ask(task)

    async def _start(self, engine: _Engine) -> _Running:
        while engine.running and not engine.running.process.idle:
            await asyncio.sleep(_POLL)
        await self._stop(engine)
        model, place = engine.model, await self._make_room(engine)
        process = Process(model.identity.reference, model.base_content)
        launch = Launch(
            base=Checkpoint(base=model.checkpoint.base),
            content=model.base_content,
            stage=process.stage,
            precision=model.precision,
            trust_remote_code=model.spec.trust_remote_code,
            settings=engine.settings,
            memory=place.share,
            rank=max(engine.users.values()),
            adapter=engine.adapter,
        )
        names = self._hardware.gpus
        await process.start(launch, [names[gpu] for gpu in place.gpus] if names else [])
        return _Running(process, place, launch.rank)

    async def _make_room(self, engine: _Engine) -> Seat:
        """An engine in the way keeps its turn for as long as it has work."""
        if not self._taken():
            self._hardware = await survey(on_cpu=engine.model.precision == "float32")
        want, name = engine.want, engine.model.identity.reference
        if 0 < len(self._hardware.gpus) < want.gpus:
            raise PolgateError(
                f"{name} has `tensor_parallel: {want.gpus}`, but GPUs number "
                f"{len(self._hardware.gpus)}."
            )
        if self._hardware.usable <= 0:
            raise PolgateError(f"{name}: another program fills a GPU. Set CUDA_VISIBLE_DEVICES.")
        others = [e.want for e in self._engines.values() if e is not engine and not e.running]
        place = seat(want, others, self._taken(), self._hardware)
        while full := crowded(place, self._taken(), self._hardware):
            for other in self._engines.values():
                if (now := other.running) and now.process.idle and full.intersection(now.seat.gpus):
                    await self._stop(other)
                    break
            else:
                await asyncio.sleep(_POLL)
        return place

    def _taken(self) -> list[Seat]:
        return [engine.running.seat for engine in self._engines.values() if engine.running]

    async def _stop(self, engine: _Engine) -> None:
        running, engine.running = engine.running, None
        if running:
            await running.process.stop()


def _key(model: Weights) -> object:
    return model.base_content, model.precision, model.spec.trust_remote_code, model.spec.vllm


@cache
def pool() -> Pool:
    return Pool()
