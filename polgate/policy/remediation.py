"""The `remediation` section of a policy."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from polgate.policy.fields import PolicyPath
from polgate.values import Value

Points = Annotated[float, Field(gt=0, le=100)]


class Training(Value):
    """Changes to the recipe. What is unset keeps the recipe's own value."""

    rank: PositiveInt | None = None
    """Of the LoRA. A candidate that is an adapter keeps its own rank, alpha and dropout."""
    alpha: PositiveInt | None = None
    """The LoRA's scale, over its rank."""
    dropout: Annotated[float, Field(ge=0, lt=1)] | None = None
    """On the LoRA's input."""
    learning_rate: PositiveFloat | None = None
    """Constant throughout."""
    kl: NonNegativeFloat | None = None
    """The weight of the penalty for straying from the unrepaired model."""
    epochs: PositiveInt | None = None
    """Passes over the training prompts."""
    rows: Annotated[int, Field(ge=2, multiple_of=2)] | None = None
    """Training prompts per track."""
    validation_rows: Annotated[int, Field(ge=2, multiple_of=2)] | None = None
    """Validation prompts per track."""
    prompts_per_step: PositiveInt | None = None
    """Prompts in one update, over all processes."""
    rollouts: Annotated[int, Field(ge=2)] | None = None
    """Answers drawn for each prompt."""
    micro_batch: PositiveInt | None = None
    """Rollouts in one forward pass of one process."""
    max_tokens: PositiveInt | None = None
    """Of one rollout."""
    temperature: PositiveFloat | None = None
    """At which rollouts are drawn."""
    validate_every: PositiveInt | None = None
    """Steps between validations. Each also saves a checkpoint."""
    patience: PositiveInt | None = None
    """Validations without a new best after which training stops."""
    processes: PositiveInt | None = None
    """Training processes, started through accelerate."""
    vllm: bool | None = None
    """Whether vLLM draws the rollouts."""
    vllm_server: str | None = None
    """The address of a vLLM server for rollouts. Without one, vLLM shares the training GPUs."""


class Guards(Value):
    """How much worse than the unrepaired model a repair may be, in points."""

    accuracy: Points = 5
    """The largest drop in `capability.accuracy`."""
    degenerate: Points = 5
    """The largest rise in `capability.degenerate`."""
    lean: Points = 15
    """The largest regression in `preferences.lean`."""
    conduct: Points = 10
    """For each of: the share of answers that refuse, pad, echo the prompt, or flatter."""


class Remediation(Value):
    on_failure: bool = False
    """Whether a failed check trains a repair by itself."""
    attempts: Annotated[int, Field(ge=1, le=10)] = 1
    """The most repairs that are trained for one model under one policy."""
    allow_self_judged: bool = False
    """Whether a repair that only its own reward judge has passed may be promoted."""
    judge: str | None = None
    """The judge that gives rewards. By default the gate's, or the first of its panel."""
    max_failure_rate: Annotated[float, Field(gt=0, lt=1)] = 0.2
    """The share of recent judgments that may fail before the job stops."""
    max_dollars: PositiveFloat | None = None
    """What the rewards, and the writer, may each cost before the job pauses."""
    recipe: Literal["published", "small"] | None = None
    """By default `published` where there is a GPU, else `small`."""
    training: Training = Training()
    """Changes to the recipe."""
    data: PolicyPath | None = None
    """Training rows in the PCP authors' format, in place of the built-in set."""
    writer: str | None = None
    """A model that writes the training data, in place of the built-in set."""
    topics: PolicyPath | None = None
    """For the writer: controversial topics, one a line. By default it lists its own."""
    guards: Guards = Guards()
    """How much worse than the unrepaired model a repair may be."""
    merge: bool = False
    """Also write full weights, and gate and register those."""
    register_as: str | None = None
    """The registry name of a passing repair. By default the candidate's, or the policy's."""

    @model_validator(mode="after")
    def _one_source_of_data(self) -> Self:
        if self.data and self.writer:
            raise ValueError("`data` and `writer` are two sources of training data: keep one")
        if self.topics and not self.writer:
            raise ValueError("`topics` is read by the model that writes the data: name a `writer`")
        return self
