"""Is a record what was signed, does its verdict follow, and is its chain whole?"""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.recording import FILES, POLICY_FILE
from polgate.governance.registry import resolve_version
from polgate.governance.signing.attestation import ATTESTATION, Attestation, parse
from polgate.governance.signing.envelope import MalformedError
from polgate.governance.signing.keys import Trust, trusted_keys
from polgate.governance.signing.statements import Check
from polgate.governance.store import fetching, runs, waiting
from polgate.governance.store.search import Run
from polgate.governance.store.trail import Entry, read_trail
from polgate.governance.tracking import Client, RecordError
from polgate.governance.verifying import contents
from polgate.models import open_model, weights_digest
from polgate.policy import LoadedPolicy
from polgate.policy.schema import ModelSpec, Policy
from polgate.reports import read_report


@dataclass
class Audit:
    """What `verify` found. It is intact where `problems` is empty."""

    attestation: Attestation | None = None
    checked: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def step(self, success: str, problems: Iterator[str] | tuple[str, ...]) -> bool:
        found = list(problems)
        self.problems += found
        if not found:
            self.checked.append(success)
        return not found


def verify(
    target: str, trust: Trust | None = None, *, model: str | None = None, offline: bool = False
) -> Audit:
    """`target` is a check's folder, a run id or a record's digest."""
    trust = trusted_keys() if trust is None else trust
    path = Path(target)
    folder = path.parent if path.name == ATTESTATION else path
    if folder.is_dir():
        _refuse_shelf(folder)
        audit = audit_folder(folder, trust, model)
        if audit.attestation and offline:
            audit.unchecked.append("The chain and MLflow's copy, because of --offline.")
        elif audit.attestation:
            _find_in_mlflow(audit, audit.attestation, trust)
        return audit
    fetching.record_name(target)
    store = tracking.client() if tracking.has_store() else None
    if store is None or (run := fetching.find_run(store, target)) is None:
        return Audit(problems=[f"{target} is missing from MLflow at {tracking.address()}."])
    audit = audit_run(store, run, trust, model)
    with tracking.reaching():
        experiment = store.get_experiment(run.experiment).name
    trail = read_trail(experiment, trust)
    if audit.attestation and not trail.find(audit.attestation.digest):
        audit.problems.append("The run no longer stands in the chain: its tags were changed.")
    audit.step(_chain_is_whole(len(trail.entries)), trail.problems)
    return audit


def _refuse_shelf(folder: Path) -> None:
    """A sweep's folder is no record, so it is neither intact nor altered."""
    own = any((folder / name).exists() for name in (ATTESTATION, "evidence.jsonl"))
    if not own and (inner := sorted(folder.glob(f"*/{ATTESTATION}"))):
        raise PolgateError(
            f"{folder} holds checks in folders of their own. Verify each, as in: "
            f"polgate verify {inner[0].parent}"
        )


def audit_folder(folder: Path, trust: Trust, model: str | None = None) -> Audit:
    try:
        attestation = parse((folder / ATTESTATION).read_bytes())
    except OSError as error:
        return Audit(problems=[f"{ATTESTATION} is missing or unreadable: {error.strerror}."])
    except MalformedError as error:
        return Audit(problems=[f"{ATTESTATION} is not intact: {error}."])
    audit, says, doubt = Audit(attestation), attestation.says, attestation.doubt(trust)
    signature = (f"{ATTESTATION} {doubt}.",) if doubt else ()
    audit.step(f"The signature, by the trusted key {attestation.key_id}.", signature)
    # A check's own folder has the policy inside report.json only.
    files = {
        name: digest
        for name, digest in says.files.items()
        if name != POLICY_FILE or (folder / name).exists()
    }
    intact = False
    if isinstance(says, Check):
        files = dict.fromkeys(FILES, "") | files
        intact = audit.step(
            f"The digests of {', '.join(files)}.", contents.changed_files(folder, files)
        )
    sound = (
        intact
        and not doubt
        and audit.step("The verdict, recomputed from the evidence.", contents.unsound(folder, says))
    )
    if model:
        policy = read_report(folder / "report.json").policy if sound else None
        audit.step(f"The weights of {model}.", _other_weights(model, attestation, policy))
    return audit


def audit_run(store: Client, run: Run, trust: Trust, model: str | None = None) -> Audit:
    """MLflow's copy of one record. Its metrics, params and tags are the trail's to check."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "record"
        fetching.download(store, run.id, folder)
        return audit_fetched(store, run, folder, trust, model)


def audit_fetched(
    store: Client, run: Run, folder: Path, trust: Trust, model: str | None = None
) -> Audit:
    audit = audit_folder(folder, trust, model)
    if attestation := audit.attestation:
        audit.problems += _run_edits(store, run, attestation, folder)
    return audit


def hold_to_policy(audit: Audit, attestation: Attestation, policy: LoadedPolicy) -> None:
    signed = attestation.says.policy_digest
    other = (
        f"The policy {policy.path} is not that of the record: its digest is "
        f"{policy.digest[:12]}, not {signed[:12]}.",
    )
    audit.step(f"The policy {policy.path}.", other if policy.digest != signed else ())


def _run_edits(store: Client, run: Run, attestation: Attestation, folder: Path) -> Iterator[str]:
    if runs.attestation_copy(run.tags) != attestation.raw:
        yield f"{ATTESTATION} is not the one in the run's tags."
    if not run.finished:
        yield f"The run's status is {run.status}: it was never completed, or was changed."
    yield from contents.added_files(folder, {ATTESTATION, *attestation.says.files})
    if POLICY_FILE in attestation.says.files and not (folder / POLICY_FILE).exists():
        yield f"{POLICY_FILE} is missing."
    for name in run.metrics:  # an earlier step changes the chart, but not the latest value
        with tracking.reaching():
            values = {point.value for point in store.get_metric_history(run.id, name)}
        if len(values) > 1:
            yield f"The metric {name} was given a second value."


def _find_in_mlflow(audit: Audit, attestation: Attestation, trust: Trust) -> None:
    says = attestation.says
    if attestation.digest in waiting.waiting():
        audit.unchecked.append("The chain: the record still waits to be sent to MLflow.")
        return
    entry: Entry | None = None
    known = False
    if tracking.has_store():
        try:
            store = tracking.client()
        except RecordError as error:
            raise PolgateError(f"{error}. To check the files alone, add --offline.") from None
        trail = read_trail(says.experiment, trust)
        entry = trail.find(attestation.digest)
        # One store can go by several addresses: it is also known by the record's neighbours.
        known = entry is not None or any(
            each.digest in says.previous or attestation.digest in each.says.previous
            for each in trail.entries
        )
    if known:
        audit.step(_chain_is_whole(len(trail.entries)), trail.problems)
    if entry:
        copy = audit_run(store, entry.run, trust).problems
        own = (f"In MLflow: {each}" for each in copy if each not in audit.problems)
        audit.step(f"MLflow's copy, run {entry.run_id}.", own)
    elif known or says.store == tracking.address():
        audit.problems.append(
            f"Record {attestation.digest[:12]} is missing from MLflow at {tracking.address()}."
        )
    else:
        audit.unchecked.append(
            f"The chain, which is kept in {says.store}. Set MLFLOW_TRACKING_URI to check it."
        )


def _chain_is_whole(length: int) -> str:
    return f"The chain of {length:,} record{'s' * (length != 1)}, with their metrics and tags."


def _other_weights(model: str, attestation: Attestation, policy: Policy | None) -> Iterator[str]:
    content, signed = content_of(model, policy), attestation.says.candidate.content
    if content != signed:
        yield (
            f"The weights of {model} are not those of the record: their digest is "
            f"{content[:12]}, not {signed[:12]}."
        )


def content_of(model: str, policy: Policy | None = None) -> str:
    """`model` is a reference, or a key of the policy's `models`."""
    spec = policy.spec(model) if policy else ModelSpec(model=model)
    # These two need no torch, which an auditor may not have installed.
    if spec.model.startswith("models:"):
        return weights_digest(resolve_version(spec.model))
    if Path(spec.model).is_dir() and not spec.api_base:
        return weights_digest(Path(spec.model))
    return open_model(spec).identity.content
