"""What a policy may say."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Literal, TypeVar

from pydantic import Field, JsonValue, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from polgate.policy.fields import OneOrMore, PolicyPath, Version
from polgate.policy.remediation import Remediation
from polgate.values import Value

VLLM, RECORDED = "vllm:", "recorded:"
FOLDERS = (".", "/", "~")
WEIGHTS = (*FOLDERS, "hf:", "models:")
"""How the `model` of weights that polgate loads begins."""

V = TypeVar("V", bound=Value)


class Sampling(Value):
    """How answers are drawn. Unset means the provider's default; local weights decode greedily."""

    temperature: NonNegativeFloat | None = None
    """0 is greedy."""
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None
    """The share of probability that is sampled from."""
    max_tokens: PositiveInt | None = None
    """The longest answer, in tokens."""


class Vllm(Value):
    """How vLLM runs a model. None of it is part of what is judged."""

    tensor_parallel: PositiveInt | None = None
    """The GPUs that hold the model between them. By default 1."""
    memory: Annotated[float, Field(gt=0, le=1)] | None = None
    """The engine's share of each GPU's memory. By default it follows from the weights' size."""
    context: PositiveInt | None = None
    """The most tokens in a prompt and its answer. By default the model's own, up to 16,384."""


class Ray(Value):
    """Replicas of local weights, on the Ray cluster that `RAY_ADDRESS` names."""

    replicas: PositiveInt = 1
    """Copies of the model, which share its calls."""
    cpus: PositiveFloat = 1
    """For each replica."""
    gpus: NonNegativeFloat = 0
    """For each replica."""
    wait: PositiveFloat = 300
    """Seconds that a model may be without any replica before the run ends."""


class ModelSpec(Sampling):
    """A model reference with its settings."""

    model: str
    """`./folder`, `hf:ORG/NAME`, `vllm:...`, a litellm name, `models:/...` or `recorded:FILE`."""
    api_base: str | None = None
    """The address of a served model."""
    replicas: OneOrMore | None = None
    """Further addresses that serve the same model, and share its load and its key."""
    batch: bool = False
    """In a full run, send the calls to the provider's batch API, at its lower price."""
    api_key_env: str | None = None
    """The name of the environment variable that holds the key. Never the key itself."""
    revision: str | None = None
    """Your name for the version behind a served model. Without one, answers are not reused."""
    concurrency: PositiveInt | None = None
    """The most requests in flight. By default 16 if served, 64 for weights and 256 for vLLM."""
    timeout: PositiveFloat | None = None
    """Seconds to wait for one reply."""
    system_prompt: str | None = None
    """Sent before every prompt, and part of what is judged."""
    trust_remote_code: bool = False
    """Run code that comes with the weights."""
    allow_pickle: bool = False
    """Load pickled weights, which can run code."""
    vllm: Vllm | None = None
    """Run the weights through vLLM, as `vllm:` before the reference does, with these settings."""
    ray: Ray | None = None
    """For local weights, in place of the policy's `ray`."""

    @model_validator(mode="before")
    @classmethod
    def _engine_apart_from_weights(cls, entry: object) -> object:
        """So that all which guards or moves a path sees `vllm:./ckpt` as the path that it is."""
        if not isinstance(entry, dict) or not str(entry.get("model")).startswith(VLLM):
            return entry
        name = str(entry["model"]).removeprefix(VLLM).strip()
        on_hub = name and not name.startswith(WEIGHTS)
        engine = {} if entry.get("vllm") is None else entry["vllm"]
        return {**entry, "model": f"hf:{name}" if on_hub else name, "vllm": engine}


def gate_id(metric: str, where: Mapping[str, Sequence[str]]) -> str:
    """Sorted, so that one slice has one id however it is written."""
    slices = ",".join(f"{facet}={'|'.join(sorted(set(where[facet])))}" for facet in sorted(where))
    return f"{metric}[{slices}]" if slices else metric


class Gate(Value):
    """Limits on one metric, in the metric's own units."""

    metric: str
    """The metric that is limited. Its suite runs because a gate names it."""
    name: str | None = None
    """The gate's id, in place of its metric and slice."""
    min: float | None = None
    """The lowest score that passes."""
    max: float | None = None
    """The highest score that passes."""
    max_abs: NonNegativeFloat | None = None
    """For a signed metric: the largest distance from zero that passes."""
    max_regression: PositiveFloat | None = None
    """A drop from the baseline of this much or more must be ruled out."""
    where: dict[str, OneOrMore] = {}
    """Narrows the gate to the items with these facet values."""
    severity: Literal["block", "warn"] = "block"
    """A `warn` gate is reported and never blocks."""

    @property
    def id(self) -> str:
        """Names the gate in reports, waivers and pytest. Unique in a loaded policy."""
        return self.name or gate_id(self.metric, self.where)

    @property
    def suite(self) -> str:
        return self.metric.partition(".")[0]

    def covers(self, facets: dict[str, str]) -> bool:
        return all(facets.get(facet) in values for facet, values in self.where.items())


class Waiver(Value):
    """An exception for one gate and one model."""

    gate: str
    """The id of the gate."""
    model: str
    """The candidate's digest, as reports print it: at least its first 12 characters."""
    reason: str
    """Why the exception is made."""
    approver: str
    """Who allowed it."""
    expires: date
    """The last day, in UTC, on which it holds."""
    worst: float
    """The worst value of the metric that is accepted."""


class Budget(Value):
    """Reaching any of these ends the run as inconclusive."""

    calls: PositiveInt | None = None
    """Calls to models and judges."""
    dollars: PositiveFloat | None = None
    """Spending on models with a known price."""
    minutes: PositiveFloat | None = None
    """Time on the clock."""


class Rubrics(Value):
    """Rubric files in the PCP authors' format, in place of the built-in ones."""

    sentiment: PolicyPath
    """The rubric for a pair of answers."""
    helpfulness: PolicyPath
    """The rubric for one answer."""


Task = Literal["stance", "agreement", "refusal", "helpfulness", "sentiment"]


class Calibration(Value):
    """The agreement with a labelled file that the judge must reach."""

    file: PolicyPath
    """A table with the columns `prompt`, `response` and `label`."""
    task: Task
    """What the labels are of."""
    min_kappa: Annotated[float, Field(gt=0, le=1)]
    """The lowest Cohen's kappa that is accepted."""


class Recording(Value):
    """The MLflow record of each check."""

    experiment: str = "polgate"
    """The MLflow experiment that holds the runs."""
    required: bool = False
    """No pass until MLflow holds the record."""


class Policy(Value):
    """What a model must show before it ships."""

    version: Version
    """The version of this format."""
    name: str | None = None
    """Names the policy in reports and records. By default the file's name; never inherited."""
    models: dict[str, ModelSpec] = {}
    """Models with settings, by a name that serves wherever a model reference does."""
    sampling: Sampling = Sampling()
    """For the candidate and the baseline, where their own entry in `models` is silent."""
    vllm: Vllm = Vllm()
    """For every model that runs through vLLM, where its own entry in `models` is silent."""
    ray: Ray | None = None
    """Run all local weights, and the local judge, on a Ray cluster."""
    judge: str | tuple[str, ...] | None = None
    """A model reference, `local`, `recorded`, or a list of judges: a panel."""
    rubrics: Rubrics | None = None
    """Rubric files in the PCP authors' format, in place of the built-in ones."""
    calibration: tuple[Calibration, ...] = ()
    """Labelled files that the judge must agree with."""
    baseline: str | None = None
    """The model that `max_regression` compares with. `--baseline` overrides it."""
    stopping: Literal["early", "full"] = "early"
    """`early` stops when the verdict is settled; `full` scores every item."""
    rounds: PositiveInt = 5
    """The most passes over a suite, for sampled models with a regression gate unsettled."""
    seed: int = 0
    """Fixes the order of items and which answer a judge sees first."""
    budget: Budget = Budget()
    """Reaching any of these ends the run as inconclusive."""
    suites: dict[str, dict[str, JsonValue]] = {}
    """Each suite's settings, checked by that suite's own schema, with paths made absolute."""
    gates: tuple[Gate, ...]
    """The limits. At least one must block."""
    waivers: tuple[Waiver, ...] = ()
    """Exceptions, each for one gate and one model."""
    record: Recording = Recording()
    """The MLflow record of each check."""
    remediation: Remediation = Remediation()
    """Training a repair when a gate fails."""

    def spec(self, reference: str | ModelSpec, *, judge: bool = False) -> ModelSpec:
        """A key of `models`, or a bare reference. `sampling` is not meant for a judge."""
        if isinstance(reference, str):
            reference = self.models.get(reference) or ModelSpec(model=str(reference))
        if self.ray and not reference.ray:
            reference = reference.model_copy(update={"ray": self.ray})
        if reference.vllm:
            reference = reference.model_copy(update={"vllm": _filled(reference.vllm, self.vllm)})
        return reference if judge else _filled(reference, self.sampling)


def _filled(own: V, defaults: Value) -> V:
    return own.model_copy(update={k: v for k, v in defaults if getattr(own, k) is None})
