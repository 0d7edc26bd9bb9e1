"""Sign a check, and have MLflow keep it."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from polgate import sidecar
from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.signing import keys
from polgate.governance.signing.attestation import ATTESTATION, Attestation, sign
from polgate.governance.signing.origin import origin, versions
from polgate.governance.signing.statements import AppliedWaiver, Check, GateSummary, Model, Move
from polgate.governance.store import runs, waiting
from polgate.governance.tracking import RecordError
from polgate.models.base import Identity
from polgate.policy.references import judges_of
from polgate.policy.schema import Policy
from polgate.reports.model import Report
from polgate.values import Value, file_digest

FILES = ("report.json", "evidence.jsonl", "report.md", "report.html", "junit.xml")
POLICY_FILE = "policy.json"
"""An excerpt of report.json, which only MLflow's copy of a record has as a file of its own."""
_WAIVER_FIELDS = {"reason", "approver", "expires", "worst"}


class Receipt(Value):
    run_id: str | None
    """None while the record waits on disk."""
    digest: str
    lasting: bool
    """Held by a server, and signed with a key from the environment."""
    problem: str | None = None


def preflight(policy: Policy) -> None:
    """Refuse what would leave a check without its record, before anything is spent."""
    keys.signing_key()
    if not policy.record.experiment.strip():
        raise PolgateError("The policy's record.experiment is empty. Name an MLflow experiment.")
    if "://" not in tracking.address() and not tracking.address().startswith("databricks"):
        raise PolgateError(
            "MLFLOW_TRACKING_URI is neither a server's address nor a database's. "
            "Write it as https://HOST:PORT or sqlite:///FILE, or unset it for the embedded store."
        )


def record(report: Report, out: Path, *, tags: Mapping[str, str]) -> Receipt:
    """Sign the reports in `out`. Raises `RecordError` for a required record of a pass only."""
    (out / ATTESTATION).unlink(missing_ok=True)  # an earlier check's
    required = report.policy.record.required and report.verdict == "pass"
    with staging() as folder:
        for name in FILES:
            shutil.copyfile(out / name, folder / name)
        policy = json.dumps(report.policy.model_dump(mode="json"), indent=2)
        (folder / POLICY_FILE).write_text(policy + "\n")
        work = partial(append, summarise(report, tags), folder, may_wait=not required)
        attestation, receipt = sidecar.with_mlflow(work)
    (out / ATTESTATION).write_bytes(attestation.raw)
    return receipt


@contextmanager
def staging() -> Iterator[Path]:
    """An empty folder for a record's files, from which `append` can move them in one step."""
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=waiting.queue()) as name:
        folder = Path(name) / "record"
        folder.mkdir()
        yield folder


def append(says: Check | Move, folder: Path, *, may_wait: bool) -> tuple[Attestation, Receipt]:
    """Sign `says` over the files in `folder`, as the next record of its experiment."""
    store = problem = run_id = None
    try:
        store = tracking.client()
        waiting.deliver_all(store)
        heads = runs.heads(store, tracking.experiment_id(says.experiment, store))
        previous = {run.tags[runs.RECORD] for run in heads}
    except RecordError as error:
        if not may_wait:
            raise
        store, problem, previous = None, str(error), _waiting_heads(says.experiment)
    files = {file.name: file_digest(file) for file in sorted(folder.iterdir())}
    says = says.model_copy(update={"previous": tuple(sorted(previous)), "files": files})
    attestation = sign(says, keys.signing_key())
    (folder / ATTESTATION).write_bytes(attestation.raw)
    if not may_wait:
        run_id = runs.send(store, attestation, folder)
    else:
        kept = folder.rename(waiting.queue() / attestation.digest)
        try:
            run_id = waiting.deliver(store, attestation) if store else None
        except RecordError as error:
            problem = str(error)
        if problem:
            problem = f"{problem.rstrip('.')}. The record waits in {kept} for the next check."
    lasting = run_id is not None and tracking.is_server() and keys.key_from_environment()
    receipt = Receipt(run_id=run_id, digest=attestation.digest, lasting=lasting, problem=problem)
    return attestation, receipt


def summarise(report: Report, tags: Mapping[str, str]) -> Check:
    limits = {gate.id: gate.max_regression for gate in report.policy.gates}
    judge, repair = report.judge, report.repair
    figures = report.metrics | {
        f"baseline.{name}": figure for name, figure in report.baseline_metrics.items()
    }
    return Check(
        store=tracking.address(),
        experiment=report.policy.record.experiment,
        origin=origin(),
        candidate=_model(report.candidate),
        policy_name=report.policy_name,
        policy_digest=report.policy_digest,
        verdict=report.verdict,
        baseline=_model(report.baseline) if report.baseline else None,
        judge=judge.name if judge else None,
        judge_digest=judge.digest if judge else None,
        judge_models=tuple(report.policy.spec(each).model for each in judges_of(report.policy)),
        rubric_digest=judge.rubric if judge else None,
        further={suite: each.digests for suite, each in report.further.items()},
        data={suite: validation.digest for suite, validation in report.data.items()},
        whole=limits.keys() <= report.conditions.gate_sizes.keys(),
        repair=("self-judged" if repair.self_judged else "independent") if repair else None,
        metrics={name: each.value for name, each in figures.items() if each.value is not None},
        gates=tuple(
            GateSummary(
                id=gate.id,
                metric=gate.metric,
                status=gate.status,
                value=gate.candidate.value,
                baseline=gate.baseline.value if gate.baseline else None,
                max_regression=limits.get(gate.id),
                stopped_early=gate.candidate.stopped_early,
            )
            for gate in report.gates
        ),
        waivers=tuple(
            AppliedWaiver(gate=gate.id, **gate.waiver.model_dump(include=_WAIVER_FIELDS))
            for gate in report.gates
            if gate.waiver and gate.waiver.state == "applied"
        ),
        versions=versions(),
        tags=dict(tags),
    )


def _model(identity: Identity) -> Model:
    return Model(**identity.model_dump(include=set(Model.model_fields)))


def _waiting_heads(experiment: str) -> set[str]:
    """Without MLflow, the only known predecessors are those that wait here too."""
    mine = [each for each in waiting.waiting().values() if each.says.experiment == experiment]
    named = {digest for each in mine for digest in each.says.previous}
    return {each.digest for each in mine} - named
