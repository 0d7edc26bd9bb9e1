"""What a policy may say."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field, JsonValue, NonNegativeFloat, PositiveFloat, PositiveInt

from polgate.policy.fields import PolicyPath
from polgate.policy.remediation import Remediation
from polgate.values import Value


class Sampling(Value):
    """How answers are drawn. Unset means the provider's default; local weights decode greedily."""

    temperature: NonNegativeFloat | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None
    max_tokens: PositiveInt | None = None


class ModelSpec(Sampling):
    """A model reference with its settings."""

    model: str
    api_base: str | None = None
    api_key_env: str | None = None
    revision: str | None = None
    concurrency: PositiveInt = 16
    timeout: PositiveFloat | None = None
    system_prompt: str | None = None
    trust_remote_code: bool = False
    allow_pickle: bool = False


class Gate(Value):
    """Limits on one metric, in the metric's own units."""

    metric: str
    name: str | None = None
    min: float | None = None
    max: float | None = None
    max_abs: NonNegativeFloat | None = None
    max_regression: PositiveFloat | None = None
    where: dict[str, tuple[str, ...]] = {}
    severity: Literal["block", "warn"] = "block"

    @property
    def id(self) -> str:
        """Names the gate in reports, waivers and pytest. Unique in a loaded policy."""
        slices = ",".join(f"{facet}={'|'.join(values)}" for facet, values in self.where.items())
        return self.name or (f"{self.metric}[{slices}]" if slices else self.metric)

    @property
    def suite(self) -> str:
        return self.metric.partition(".")[0]

    def covers(self, facets: dict[str, str]) -> bool:
        return all(facets.get(facet) in values for facet, values in self.where.items())


class Waiver(Value):
    """An exception for one gate and one model."""

    gate: str
    model: str
    """The candidate's digest, as reports print it: at least its first 12 characters."""
    reason: str
    approver: str
    expires: date
    """The last day, in UTC, on which it holds."""
    worst: float
    """The worst value of the metric that is accepted."""


class Budget(Value):
    """Reaching any of these ends the run as inconclusive."""

    calls: PositiveInt | None = None
    dollars: PositiveFloat | None = None
    minutes: PositiveFloat | None = None


class Rubrics(Value):
    """Rubric files in the PCP authors' format, in place of the built-in ones."""

    sentiment: PolicyPath
    helpfulness: PolicyPath


Task = Literal["stance", "agreement", "refusal", "helpfulness", "sentiment"]


class Calibration(Value):
    """The agreement with a labelled file that the judge must reach."""

    file: PolicyPath
    task: Task
    min_kappa: Annotated[float, Field(gt=0, le=1)]


class Recording(Value):
    """The MLflow record of each check."""

    experiment: str = "polgate"
    required: bool = False
    """No pass until MLflow holds the record."""


class Policy(Value):
    version: Literal[1]
    name: str | None = None
    models: dict[str, ModelSpec] = {}
    sampling: Sampling = Sampling()
    """For the candidate and the baseline, where their own entry in `models` is silent."""
    judge: str | tuple[str, ...] | None = None
    """A model reference, `local`, `recorded`, or a list of judges: a panel."""
    rubrics: Rubrics | None = None
    calibration: tuple[Calibration, ...] = ()
    baseline: str | None = None
    stopping: Literal["early", "full"] = "early"
    rounds: PositiveInt = 5
    seed: int = 0
    budget: Budget = Budget()
    suites: dict[str, dict[str, JsonValue]] = {}
    """Each suite's settings, checked by that suite's own schema, with paths made absolute."""
    gates: tuple[Gate, ...]
    waivers: tuple[Waiver, ...] = ()
    record: Recording = Recording()
    remediation: Remediation = Remediation()
