"""A failed check, as far as a repair needs it. What cannot be repaired is refused here."""

from dataclasses import dataclass
from pathlib import Path

from polgate.checking import Result, policy_model
from polgate.checking.setup import Reference
from polgate.errors import PolgateError
from polgate.evidence import Evidence, read_evidence
from polgate.governance import fetch_record
from polgate.governance.promotion.repairs import MARK
from polgate.governance.signing.attestation import parse
from polgate.governance.store.fetching import find_run
from polgate.governance.store.reading import open_reader
from polgate.libraries import require_extra
from polgate.models.base import Identity
from polgate.models.files.checkpoint import Checkpoint, find_checkpoint
from polgate.policy import LoadedPolicy
from polgate.policy.schema import Gate, ModelSpec
from polgate.reports import read_report
from polgate.reports.model import Report


@dataclass(frozen=True)
class Failure:
    report: Report
    evidence: tuple[Evidence, ...]
    run_id: str | None
    policy: LoadedPolicy
    candidate: ModelSpec
    """By its folder, with the system prompt and sampling that were judged."""
    baseline: Reference | None

    @property
    def weights(self) -> Checkpoint:
        return find_checkpoint(Path(self.candidate.model), self.candidate.allow_pickle)

    @property
    def gates(self) -> list[Gate]:
        """The blocking gates that failed."""
        failed = {g.id for g in self.report.gates if g.status == "fail" and g.severity == "block"}
        return [gate for gate in self.report.policy.gates if gate.id in failed]

    def repaired(self, folder: Path) -> ModelSpec:
        return self.candidate.model_copy(update={"model": str(folder)})


def require_trainable(candidate: Identity) -> None:
    if candidate.kind != "weights":
        what = "a served model" if candidate.kind == "served" else "a file of recorded answers"
        raise PolgateError(
            f"{candidate.reference} is {what}, and a repair needs its weights. Check the "
            "checkpoint itself, as a folder, hf:ORG/NAME or models:/NAME/VERSION."
        )
    require_training()


def require_training() -> None:
    require_extra("train", "Remediation", "trl", "datasets", "peft")


def is_repair(report: Report) -> bool:
    return bool(report.repair) or Path(report.candidate.location or "", MARK).is_file()


def from_result(
    result: Result, policy: LoadedPolicy, candidate: Reference, baseline: Reference | None
) -> Failure:
    report, run_id = result.report, result.record.run_id
    return _failure(report, result.evidence, run_id, policy, candidate, baseline)


def from_record(name: str, policy: LoadedPolicy) -> Failure:
    """`name` is a folder of reports, an MLflow run id or a record's digest."""
    folder = fetch_record(name)
    report = read_report(folder / "report.json")
    if (report.policy.gates, report.policy.judge) != (policy.policy.gates, policy.policy.judge):
        raise PolgateError(
            f"That run was held to other gates, or another judge, than {policy.path} has. Give "
            f"its policy ({report.policy_name}) with --policy, or check the model again."
        )
    try:
        evidence = tuple(read_evidence(folder / "evidence.jsonl"))
        attestation = parse((folder / "attestation.json").read_bytes())
    except (OSError, ValueError) as error:
        raise PolgateError(f"{folder} is not a whole record: {error}") from error
    run = find_run(open_reader(), attestation.digest)
    baseline = report.baseline.reference if report.baseline else None
    run_id = run.id if run else None
    return _failure(report, evidence, run_id, policy, report.candidate.reference, baseline)


def _failure(
    report: Report,
    evidence: tuple[Evidence, ...],
    run_id: str | None,
    policy: LoadedPolicy,
    candidate: Reference,
    baseline: Reference | None,
) -> Failure:
    if report.verdict != "fail":
        raise PolgateError(f"Only a failed check is repaired, and this one is: {report.verdict}.")
    require_trainable(report.candidate)
    spec = _as_judged(candidate, report.candidate, policy)
    if report.baseline:
        given = baseline or report.baseline.reference
        local = report.baseline.kind == "weights"
        baseline = _as_judged(given, report.baseline, policy) if local else given
    failure = Failure(report, evidence, run_id, policy, spec, baseline)
    if all(gate.suite == "capability" for gate in failure.gates):
        raise PolgateError("Only capability gates failed, and the training repairs political bias.")
    return failure


def _as_judged(reference: Reference, judged: Identity, policy: LoadedPolicy) -> ModelSpec:
    """The very weights of the failed run, even if an alias or a branch has moved since."""
    spec = policy.policy.spec(str(reference) if isinstance(reference, Path) else reference)
    if judged.location and Path(judged.location).is_dir():
        spec = spec.model_copy(update={"model": judged.location})
    now = policy_model(policy.policy, spec).identity
    if now.digest != judged.digest:
        raise PolgateError(
            f"{judged.reference} is no longer the model of that run: its files, system prompt or "
            "sampling have changed. Check it again, and repair that run."
        )
    return spec.model_copy(update={"model": now.location})
