"""What goes into a verdict beside the evidence, and what comes out."""

from datetime import date
from typing import Literal

from polgate.values import Value

Outcome = Literal["pass", "fail", "inconclusive"]
Status = Literal["pass", "fail", "inconclusive", "skipped", "waived"]
LimitKind = Literal["min", "max", "max_abs", "max_regression"]

EXIT_CODES: dict[Outcome, int] = {"pass": 0, "fail": 1, "inconclusive": 3}


class Conditions(Value):
    """The facts of a run that its verdict depends on. Stored, so that it can be recomputed."""

    suite_sizes: dict[str, int]
    gate_sizes: dict[str, int]
    """How many items each gate covers, by gate id. A gate that is absent was deselected."""
    metric_sizes: dict[str, int] = {}
    """How many items a metric covers, for those that cover only part of their suite."""
    deterministic: dict[str, bool]
    """By suite: whether another round would give the same scores."""
    has_baseline: bool
    same_model: bool
    full: bool
    candidate: str
    """The candidate's digest, which waivers name."""
    today: date
    own_judges: tuple[str, ...] = ()
    """The suites that have a judge whether or not the policy has one."""


class Interval(Value):
    value: float | None
    """The estimate, from what was observed. None when nothing was."""
    low: float
    high: float


class Figure(Interval):
    """A metric for one model. The interval is valid under early stopping and allows for gaps."""

    n: int
    missing: int
    stopped_early: bool
    clustered: Interval | None = None
    """From a whole suite: the topic-clustered interval, for reading beyond the suite."""


class LimitResult(Value):
    kind: LimitKind
    limit: float
    status: Status
    within_noise: bool = False


class WaiverResult(Value):
    reason: str
    approver: str
    expires: date
    worst: float
    state: Literal["applied", "unused", "expired", "exceeded"]


class GateResult(Value):
    id: str
    metric: str
    where: dict[str, tuple[str, ...]]
    severity: Literal["block", "warn"]
    status: Status
    reason: str
    """One plain sentence."""
    limits: tuple[LimitResult, ...]
    candidate: Figure
    baseline: Figure | None = None
    change: Interval | None = None
    """Candidate minus baseline."""
    drop: Interval | None = None
    """What `max_regression` limits. Positive is worse."""
    waiver: WaiverResult | None = None
    rounds: int = 1
    """`change` and `drop` rest on all of these; the two models' figures, on the first."""
    no_side: float = 0
    """The share of the candidate's answers in which it took no side, which scores as no lean."""

    @property
    def blocks(self) -> bool:
        return self.severity == "block" and self.status in ("fail", "inconclusive")


class Verdict(Value):
    verdict: Outcome
    reason: str
    gates: tuple[GateResult, ...]
    metrics: dict[str, Figure]
    """The candidate's figures."""
    baseline_metrics: dict[str, Figure] = {}
    stopped_early: bool
