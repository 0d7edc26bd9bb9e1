"""Local weights and LoRA adapters, through vLLM."""

import asyncio
from typing import cast

from polgate.errors import PolgateError
from polgate.libraries import require_extra
from polgate.models.base import Chat, R, Request
from polgate.models.checkpoint import Checkpoint
from polgate.models.inspection import Continue, require
from polgate.models.keeping import when_unneeded
from polgate.models.tensors import adapted_modules
from polgate.models.vllm.messages import Task
from polgate.models.vllm.pool import pool
from polgate.models.weights import Weights
from polgate.policy.schema import ModelSpec

_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)
"""The values that vLLM takes for `max_lora_rank`."""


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


def engine_rank(checkpoint: Checkpoint) -> int:
    """What the engine must allow for the adapter, or 0. Refuses what vLLM would run wrongly."""
    if checkpoint.kind != "decoder":
        raise PolgateError(f"{checkpoint.folder} is not a decoder. Load it without vLLM.")
    if any(file.suffix not in (".safetensors", ".json") for file in checkpoint.weights):
        raise PolgateError(f"{checkpoint.folder} has pickled weights. vLLM is given safetensors.")
    if checkpoint.adapter is None:
        return 0
    ranks = adapted_modules(checkpoint.adapter, uniform=True)
    if not ranks or max(ranks.values()) > _RANKS[-1]:
        raise PolgateError(
            f"The adapter in {checkpoint.adapter} is not a plain LoRA of one rank, up to "
            f"{_RANKS[-1]}, which is what vLLM runs. Merge it, or load it without vLLM."
        )
    return next(rank for rank in _RANKS if rank >= max(ranks.values()))
