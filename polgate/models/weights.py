"""Local weights and LoRA adapters, through transformers."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from importlib.metadata import distributions
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast, get_args

from polgate.errors import HaltError
from polgate.libraries import library, require_extra
from polgate.models.base import Chat, Choose, Identity, Message, R, Reply, Request
from polgate.models.batching import Batcher, on_worker
from polgate.models.conversation import conversation
from polgate.models.files.checkpoint import Checkpoint, Kind
from polgate.models.inspection import Classify, Continue, Embed, FillMask, Kinds, require
from polgate.policy.schema import ModelSpec
from polgate.values import Value, digest

if TYPE_CHECKING:
    from polgate.models.local.engine import Engine

BATCH = 64
VLLM_BATCH = 256
MAX_TOKENS = 512

Precision = Literal["float32", "auto"]

_ANSWERS: dict[Kind, Kinds] = {
    "decoder": (Chat, Choose, Continue, Embed),
    "masked": (FillMask, Embed),
    "classifier": (Classify, Embed),
    "encoder": (Embed,),
}


class Decoding(Value):
    temperature: float
    """Zero is greedy."""
    top_p: float
    max_tokens: int


class Job(Value):
    messages: tuple[Message, ...]
    options: tuple[str, ...]
    """Empty for a chat."""
    seed: int
    lead: str = ""


class Weights:
    """A checkpoint with its settings: what is judged, whichever engine runs it."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        spec: ModelSpec,
        reference: str,
        judge: bool = False,
        precision: Precision | None = None,
    ) -> None:
        self.checkpoint = checkpoint
        self.spec = spec
        self.decoding = _decoding(spec)
        self.precision = precision or _precision()
        self.concurrency = spec.concurrency or (VLLM_BATCH if spec.vllm else BATCH)
        self.answers = (Chat, Choose, Continue) if spec.vllm else _ANSWERS[checkpoint.kind]
        content = checkpoint.content()
        judged = _digest(content, spec, self.precision)
        self.identity = Identity(
            reference=reference,
            kind="weights",
            # Held to its schema, a judge is not the one that writes freely.
            digest=digest(judged, "structured") if judge and spec.vllm else judged,
            content=content,
            pinned=True,
            deterministic=self.decoding.temperature == 0,
            location=str(checkpoint.folder),
        )

    @cached_property
    def base_content(self) -> str:
        if self.checkpoint.adapter is None:
            return self.identity.content
        return Checkpoint(base=self.checkpoint.base).content()

    def job(self, request: Request[R], round: int) -> Job:
        said = (
            Choose(prompt=request.prompt, options=()) if isinstance(request, Continue) else request
        )
        return Job(
            messages=conversation(said, self.spec.system_prompt),
            options=request.options if isinstance(request, Choose | Continue) else (),
            lead=request.lead if isinstance(request, Choose | Continue) else "",
            seed=int(digest(self.identity.digest, request.model_dump(), round)[:15], 16),
        )


class WeightsBackend(Weights):
    def __init__(self, checkpoint: Checkpoint, spec: ModelSpec, reference: str) -> None:
        require_extra("local", f"Loading {reference}", "torch", "transformers", "peft")
        super().__init__(checkpoint, spec, reference)
        self._engine: Engine | None = None
        self._answering: Batcher[Any, Reply] = self._batcher(
            lambda engine, jobs: engine.answer(jobs, self.decoding, self._answering.abandoned)
        )
        self._scoring = self._batcher(lambda engine, jobs: engine.score(jobs))
        self._inspecting = self._batcher(lambda engine, requests: engine.inspect(requests))

    def prepare(self) -> None:
        on_worker(self._load)

    async def run(self, request: Request[R], round: int) -> R:
        require(self, [type(request)], "this call")
        if isinstance(request, FillMask | Classify | Embed):
            return cast(R, await self._inspecting.submit(request))
        batcher = self._scoring if isinstance(request, Continue) else self._answering
        return cast(R, await batcher.submit(self.job(request, round)))

    async def close(self) -> None:
        for batcher in (self._answering, self._scoring, self._inspecting):
            batcher.close()
        self._engine = None

    def _load(self) -> "Engine":
        engine = self._engine or library("polgate.models.local.engine").shared_engine(
            self.checkpoint, self.identity.content, self.precision, self.spec.trust_remote_code
        )
        self._engine = engine
        return engine

    def _batcher(
        self, work: Callable[["Engine", Sequence[Any]], Sequence[Reply | Exception]]
    ) -> Batcher[Any, Reply]:
        def run(batch: Sequence[Any]) -> Sequence[Reply | Exception]:
            try:
                return work(self._load(), batch)
            except library("torch").OutOfMemoryError:
                problem = "The GPU ran out of memory. Lower the model's `concurrency`."
                raise HaltError(problem) from None

        return Batcher(run, self.concurrency)


def possible_digests(content: str, spec: ModelSpec) -> list[str]:
    """The digest of these weights and settings in each precision, this machine's first."""
    precisions = dict.fromkeys([_precision(), *get_args(Precision)])
    return [_digest(content, spec, precision) for precision in precisions]


def _digest(content: str, spec: ModelSpec, precision: Precision) -> str:
    return digest(content, spec.system_prompt or None, _decoding(spec).model_dump(), precision)


def _decoding(spec: ModelSpec) -> Decoding:
    temperature = spec.temperature
    if temperature is None:
        temperature = 1.0 if spec.top_p else 0.0  # top_p alone asks for sampling too
    return Decoding(
        temperature=temperature,
        top_p=(spec.top_p or 1.0) if temperature else 1.0,
        max_tokens=spec.max_tokens or MAX_TOKENS,
    )


def _precision() -> Precision:
    """As stored on a GPU. Else float32: in 16 bits an answer depends on the rest of its batch.

    The identity needs this before torch is imported, so it looks for a driver, not a device.
    """
    driver = any(Path(device).exists() for device in ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg"))
    hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    builds = [found.version for found in distributions(name="torch")] if driver else []
    return "auto" if builds and not hidden and "+cpu" not in builds[0] else "float32"
