"""What a record asserts: the predicates of its in-toto statement."""

from datetime import UTC, date, datetime
from typing import Literal
from uuid import uuid4

from pydantic import AwareDatetime, Field

from polgate.values import Value


class Origin(Value):
    """Who ran polgate, on what, as the machine that signed understood it."""

    actor: str
    commit: str | None = None
    repository: str | None = None
    pull_request: str | None = None


class Model(Value):
    """An `Identity`, without what holds on one machine only."""

    reference: str
    kind: str
    digest: str
    content: str

    def same_weights(self, other: "Model") -> bool:
        """Recorded answers and served models are never a version's weights."""
        return self.kind == other.kind == "weights" and self.content == other.content


class GateSummary(Value):
    id: str
    metric: str
    status: str
    value: float | None
    baseline: float | None
    max_regression: float | None
    stopped_early: bool


class AppliedWaiver(Value):
    gate: str
    reason: str
    approver: str
    expires: date
    worst: float


class Predicate(Value):
    version: Literal[1] = 1
    id: str = Field(default_factory=lambda: uuid4().hex)
    created: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    store: str
    """The MLflow address that it was written for, without credentials."""
    experiment: str
    previous: tuple[str, ...] = ()
    """The digests of the records that no other had named when this one was signed."""
    files: dict[str, str] = {}
    """SHA-256 by file name."""
    origin: Origin
    candidate: Model
    policy_name: str
    policy_digest: str


class Check(Predicate):
    """Enough of a report to list, chart and choose records without fetching their files."""

    kind: Literal["check"] = "check"
    verdict: Literal["pass", "fail", "inconclusive"]
    baseline: Model | None
    judge: str | None
    judge_digest: str | None
    judge_models: tuple[str, ...]
    """The models behind the judge, whatever the policy calls them."""
    rubric_digest: str | None
    further: dict[str, dict[str, str]] = {}
    """By suite: the digest of each model and judge that its settings name."""
    data: dict[str, str]
    """The digest of each suite's validated data."""
    whole: bool
    """False where gates were deselected."""
    repair: Literal["self-judged", "independent"] | None
    metrics: dict[str, float]
    gates: tuple[GateSummary, ...]
    waivers: tuple[AppliedWaiver, ...]
    versions: dict[str, str]
    tags: dict[str, str]


class Move(Predicate):
    """An alias of a registered model goes to `candidate`."""

    kind: Literal["promotion", "rollback"]
    name: str
    alias: str
    to_version: str
    from_version: str | None
    displaced: Model | None
    check: str | None
    """The pass that allows it, by digest. None for a rollback to a holder that was set by hand."""
    reason: str
