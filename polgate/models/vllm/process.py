"""One vLLM process. Ending it is the one sure way to get all of its memory back."""

import asyncio
import os
import signal
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from polgate.errors import CallError, HaltError, PolgateError
from polgate.home import home
from polgate.models.base import Reply
from polgate.models.vllm.messages import STARTED, Launch, Order, Outcome, Task
from polgate.values import Value

_LULL = 0.5
"""Seconds without work after which an engine's turn is over."""
_GRACE = 15
_ENVIRONMENT = {
    "HF_HUB_OFFLINE": "1",
    "VLLM_ENABLE_V1_MULTIPROCESSING": "0",
    "VLLM_HOST_IP": "127.0.0.1",
    "VLLM_WORKER_MULTIPROC_METHOD": "spawn",
}
_UNLESS_SET = {"GLOO_SOCKET_IFNAME": "lo", "VLLM_CPU_KVCACHE_SPACE": "4"}


class Process:
    def __init__(self, name: str, content: str) -> None:
        folder = home() / "vllm"
        folder.mkdir(exist_ok=True)
        self._name = name
        self._log = folder / f"{content[:12]}.log"
        self._stage = tempfile.TemporaryDirectory(prefix="polgate-vllm-")
        self.stage = Path(self._stage.name)
        self._ids = count(STARTED + 1)
        self._waiting: dict[int, asyncio.Future[Outcome | None]] = {}
        self._worked_at = 0.0
        self._refused = False

    async def start(self, launch: Launch, gpus: list[str]) -> None:
        environment = _UNLESS_SET | os.environ | _ENVIRONMENT | {"POLGATE_HOME": str(home())}
        if gpus:
            environment["CUDA_VISIBLE_DEVICES"] = ",".join(gpus)
            environment["CUDA_DEVICE_ORDER"] = "PCI_BUS_ID"  # as nvidia-smi counts
        with self._log.open("ab") as log:
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "polgate.models.vllm.worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                env=environment,
                limit=2**26,
                start_new_session=True,  # so that its tensor-parallel workers can be ended with it
            )
        self._reader = asyncio.create_task(self._read())
        try:
            await self._exchange(STARTED, launch)
        except BaseException:
            await self.stop(grace=0)
            raise

    async def ask(self, task: Task) -> Reply:
        id = next(self._ids)
        try:
            outcome = await self._exchange(id, Order(id=id, task=task))
        except asyncio.CancelledError:
            self._send(Order(id=id, task=None))
            raise
        if outcome.reply is None:
            raise CallError(outcome.gap)
        return outcome.reply

    @property
    def idle(self) -> bool:
        return not self._waiting and time.monotonic() - self._worked_at > _LULL

    @property
    def sound(self) -> bool:
        """After an error in its ranks, vLLM takes their late replies for those to the next call."""
        return not self._reader.done() and not self._refused

    async def stop(self, grace: float = _GRACE) -> None:
        assert self._child.stdin
        self._child.stdin.close()
        try:
            with suppress(TimeoutError):  # its own exit ends its ranks, and frees shared memory
                await asyncio.wait_for(self._child.wait(), grace)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        await self._child.wait()
        self._stage.cleanup()

    async def _exchange(self, id: int, message: Value) -> Outcome:
        self._waiting[id] = asyncio.get_running_loop().create_future()
        try:
            self._send(message)
            outcome = None if self._reader.done() else await self._waiting[id]
        finally:
            del self._waiting[id]
            self._worked_at = time.monotonic()
        if outcome is None:
            raise HaltError(f"The vLLM engine of {self._name} stopped. Its log is {self._log}.")
        if outcome.refusal:
            self._refused = True
            raise PolgateError(f"{outcome.refusal} (vLLM's log is {self._log})")
        return outcome

    def _send(self, message: Value) -> None:
        if self._child.stdin and not self._child.stdin.is_closing():
            self._child.stdin.write(message.model_dump_json().encode() + b"\n")

    async def _read(self) -> None:
        assert self._child.stdout
        try:
            while (line := await self._child.stdout.readline()).endswith(b"\n"):
                outcome = Outcome.model_validate_json(line)
                if (future := self._waiting.get(outcome.id)) and not future.done():
                    future.set_result(outcome)
        finally:
            for future in self._waiting.values():
                if not future.done():
                    future.set_result(None)
