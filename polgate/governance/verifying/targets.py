"""`polgate verify`: from a folder, a run or a bundle to its audit, with the chain around it."""

from pathlib import Path

from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.recording import FILES
from polgate.governance.signing.attestation import ATTESTATION, Attestation
from polgate.governance.signing.keys import Trust
from polgate.governance.store import fetching, waiting
from polgate.governance.store.reading import open_reader
from polgate.governance.store.trail import Trail, read_trail
from polgate.governance.tracking import RecordError
from polgate.governance.verifying.audits import Audit, audit_folder, audit_run
from polgate.governance.verifying.bundle import is_bundle, verify_bundle
from polgate.policy import LoadedPolicy
from polgate.reports.wording import counted


def verify(
    target: str,
    trust: Trust,
    *,
    model: str | None = None,
    policy: LoadedPolicy | None = None,
    offline: bool = False,
) -> Audit:
    """`target` is a check's folder, a run id, a record's digest or a bundle."""
    path = Path(target)
    if is_bundle(path):
        if policy:
            raise PolgateError(
                "--policy applies to one record. A bundle's records.csv lists policies."
            )
        return verify_bundle(path, trust, model)
    folder = path.parent if path.name in (ATTESTATION, *FILES) else path
    if folder.is_dir():
        audit = _verify_folder(folder, trust, model, offline)
    else:
        audit = _verify_run(fetching.record_name(target), trust, model)
    if policy and audit.attestation:
        signed = audit.attestation.says.policy_digest
        other = (
            f"The policy {policy.path} is not that of the record: its digest is "
            f"{policy.digest[:12]}, not {signed[:12]}."
        )
        audit.step(f"The policy {policy.path}.", [other] if policy.digest != signed else [])
    return audit


def _verify_folder(folder: Path, trust: Trust, model: str | None, offline: bool) -> Audit:
    # A sweep's folder is no record, so it is neither intact nor altered.
    own = any((folder / name).exists() for name in (ATTESTATION, "evidence.jsonl"))
    if not own and (inner := sorted(folder.glob(f"*/{ATTESTATION}"))):
        raise PolgateError(
            f"{folder} holds checks in folders of their own. Verify each, as in: "
            f"polgate verify {inner[0].parent}"
        )
    audit = audit_folder(folder, trust, model)
    if audit.attestation is None:
        return audit
    if offline:
        audit.unchecked.append("The chain and MLflow's copy, because of --offline.")
    elif audit.attestation.digest in waiting.waiting():
        audit.unchecked.append("The chain: the record still waits to be sent to MLflow.")
    else:
        _find_in_mlflow(audit, audit.attestation, trust)
    return audit


def _verify_run(name: str, trust: Trust, model: str | None) -> Audit:
    reader = open_reader()
    if (run := fetching.find_run(reader, name)) is None:
        return Audit(problems=[f"{name} is missing from MLflow at {tracking.address()}."])
    audit = audit_run(reader, run, trust, model)
    trail = read_trail(reader.experiment_of(run), trust, reader)
    if audit.attestation and not trail.find(audit.attestation.digest):
        audit.problems.append("The run no longer stands in the chain: its tags were changed.")
    _check_chain(audit, trail)
    return audit


def _find_in_mlflow(audit: Audit, attestation: Attestation, trust: Trust) -> None:
    try:
        reader = open_reader()
    except RecordError as error:
        raise PolgateError(f"{error}. To check the files alone, add --offline.") from None
    says = attestation.says
    trail = read_trail(says.experiment, trust, reader)
    record = trail.find(attestation.digest)
    # One store can go by several addresses: it is also known by the record's neighbours.
    known = record is not None or any(
        each.digest in says.previous or attestation.digest in each.says.previous
        for each in trail.records
    )
    if known:
        _check_chain(audit, trail)
    if record:
        copy = audit_run(reader, record.run, trust).problems
        own = (f"In MLflow: {each}" for each in copy if each not in audit.problems)
        audit.step(f"MLflow's copy, run {record.run.id}.", own)
    elif known or says.store == tracking.address():
        audit.problems.append(
            f"Record {attestation.digest[:12]} is missing from MLflow at {tracking.address()}."
        )
    else:
        audit.unchecked.append(
            f"The chain, which is kept in {says.store}. Set MLFLOW_TRACKING_URI to check it."
        )


def _check_chain(audit: Audit, trail: Trail) -> None:
    length = len(trail.records)
    whole = f"The chain of {counted(length, 'record')}, with their metrics and tags."
    audit.step(whole, trail.problems)
