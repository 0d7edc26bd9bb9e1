"""What passes between polgate and a vLLM process: one JSON object a line."""

from pathlib import Path

from polgate.models.base import Answer
from polgate.models.files.checkpoint import Checkpoint
from polgate.models.inspection import Chances
from polgate.models.weights import Decoding, Job, Precision
from polgate.policy.schema import Vllm
from polgate.values import Value

STARTED = 0
"""The id of the reply that says whether the engine started."""


class Launch(Value):
    """The first line."""

    base: Checkpoint
    content: str
    stage: Path
    """An empty folder."""
    precision: Precision
    trust_remote_code: bool
    settings: Vllm
    memory: float
    rank: int
    """The highest of any adapter, or 0."""
    adapter: Path | None
    """Any of them."""


class Task(Value):
    checkpoint: Checkpoint
    content: str
    job: Job
    decoding: Decoding
    json_schema: str | None = None
    scoring: bool = False
    """The chances of the job's options as continuations, in place of an answer."""


class Order(Value):
    id: int
    task: Task | None
    """None withdraws the order."""


class Outcome(Value):
    id: int
    reply: Answer | Chances | None = None
    gap: str | None = None
    """Why this one call gave nothing."""
    refusal: str | None = None
    """Why the model cannot be used."""
