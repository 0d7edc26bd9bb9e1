"""Local weights and LoRA adapters, through vLLM."""

import asyncio
from typing import cast

from polgate.libraries import require_extra
from polgate.models.base import Chat, R, Request
from polgate.models.files.checkpoint import Checkpoint
from polgate.models.inspection import Continue, require
from polgate.models.keeping import when_unneeded
from polgate.models.vllm.checks import engine_rank
from polgate.models.vllm.messages import Task
from polgate.models.vllm.pool import pool
from polgate.models.weights import Weights
from polgate.policy.schema import ModelSpec


class VllmBackend(Weights):
    def __init__(
        self, checkpoint: Checkpoint, spec: ModelSpec, reference: str, judge: bool = False
    ) -> None:
        super().__init__(checkpoint, spec, reference, judge)
        self.rank = engine_rank(checkpoint)
        self._user: object | None = None

    def prepare(self) -> None:
        """The engine starts with its first call, when all who will share the GPUs are known."""
        require_extra("vllm", f"Loading {self.identity.reference}", "vllm")
        if self._user is None:
            self._user = object()
            pool().join(self, self._user, self.rank).result()

    async def run(self, request: Request[R], round: int) -> R:
        require(self, [type(request)], "this call")
        if self._user is None:
            self.prepare()
        task = Task(
            checkpoint=self.checkpoint,
            content=self.identity.content,
            job=self.job(request, round),
            decoding=self.decoding,
            json_schema=request.json_schema if isinstance(request, Chat) else None,
            scoring=isinstance(request, Continue),
        )
        return cast(R, await asyncio.wrap_future(pool().ask(self, task)))

    async def close(self) -> None:
        user, self._user = self._user, None
        if user is not None:
            await asyncio.to_thread(
                when_unneeded, self.base_content, lambda: pool().leave(self, user).result()
            )
