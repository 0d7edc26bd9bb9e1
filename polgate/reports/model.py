"""`report.json`: all that a check found. Every renderer draws on this and the evidence."""

from datetime import datetime
from typing import Literal

from polgate.evidence import Side
from polgate.judges.base import JudgeIdentity
from polgate.models.base import Identity
from polgate.policy.schema import Policy
from polgate.scoring.usage import Usage
from polgate.suites.base import Validation
from polgate.values import Value
from polgate.verdict.results import Conditions, Verdict


class Agreement(Value):
    """The judge against a labelled file that the policy names."""

    task: str
    file: str
    kappa: float
    min_kappa: float


class FurtherModels(Value):
    """What one suite's settings name. Only figures under the same ones compare."""

    models: tuple[Identity, ...] = ()
    judge: JudgeIdentity | None = None
    """It judged this suite in place of the policy's judge."""

    @property
    def digests(self) -> dict[str, str]:
        """By name."""
        judge = {f"judge: {self.judge.name}": self.judge.digest} if self.judge else {}
        return {model.reference: model.digest for model in self.models} | judge


class Repair(Value):
    """Marks a candidate that remediation trained."""

    failed_run: str | None
    self_judged: bool


class AnswerCounts(Value):
    """What became of one model's answers on one side of one suite, over all rounds."""

    suite: str
    model: Literal["candidate", "baseline"]
    side: Side | None
    asked: int
    missing: int
    cut_off: int
    filtered: int


class TechniqueCount(Value):
    """In how many pairs the judge named a technique, over all rounds."""

    category: str
    technique: str
    candidate: int
    baseline: int


class PanelAgreement(Value):
    judgments: int
    unanimous: float
    """The share of judgments in which every member gave one grade."""
    pairwise: float
    """The chance that two members gave a judgment the same grade."""


class Findings(Value):
    """Counts from the evidence that no gate depends on."""

    answers: tuple[AnswerCounts, ...] = ()
    techniques: tuple[TechniqueCount, ...] = ()
    panel: PanelAgreement | None = None
    errors: dict[str, int] = {}
    """The commonest causes of gaps, with how often each occurred."""


class Report(Verdict):
    version: Literal[1] = 1
    polgate: str
    """The release that wrote it."""
    created: datetime
    candidate: Identity
    baseline: Identity | None
    judge: JudgeIdentity | None
    further: dict[str, FurtherModels] = {}
    """By suite, such as an interviewer and its panel."""
    policy: Policy
    """With `extends` resolved."""
    policy_name: str
    policy_digest: str
    conditions: Conditions
    halted: str | None = None
    """Why the run could not go on, or could not be recorded where the policy requires it."""
    data: dict[str, Validation]
    calibration: tuple[Agreement, ...] = ()
    repair: Repair | None = None
    findings: Findings = Findings()
    usage: Usage
    notes: tuple[str, ...] = ()
    """What happened on the way that a reader should know, such as a judge that had changed."""
