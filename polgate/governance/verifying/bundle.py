"""The auditor's bundle: its signed manifest, and its verification without MLflow."""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime

from polgate.governance.signing import chain
from polgate.governance.signing.attestation import ATTESTATION, Attestation, parse
from polgate.governance.signing.envelope import MalformedError, Statement, unseal, well_formed
from polgate.governance.signing.keys import Trust
from polgate.governance.signing.statements import Check, Move, Origin
from polgate.governance.verifying import contents
from polgate.governance.verifying.audits import Audit, audit_folder
from polgate.governance.verifying.weights import content_of
from polgate.reports.wording import counted
from polgate.values import Value

MANIFEST = "manifest.json"


class Export(Value):
    version: Literal[1] = 1
    created: AwareDatetime
    origin: Origin
    store: str
    experiment: str
    records: tuple[str, ...]
    """Digests, oldest first. Each has `records/DIGEST/attestation.json`."""
    complete: tuple[str, ...]
    """Those that also have their files. The others only link the chain."""
    problems: tuple[str, ...]
    """What was not intact in MLflow at the time."""


class Manifest(Statement):
    """Its subjects are all the other files of the bundle."""

    predicateType: Literal["urn:polgate:bundle:v1"] = "urn:polgate:bundle:v1"
    predicate: Export


def is_bundle(path: Path) -> bool:
    if path.is_dir():
        return not (path / ATTESTATION).exists() and (path / "records").is_dir()
    return path.is_file() and (path.suffix == ".zip" or zipfile.is_zipfile(path))


def verify_bundle(path: Path, trust: Trust, model: str | None = None) -> Audit:
    """`path` is the archive, or the folder that it was unpacked into."""
    if path.is_dir():
        return _audit(path, trust, model)
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                if len(set(names := archive.namelist())) < len(names):
                    return Audit(problems=[f"{path} holds two files of one name."])
                archive.extractall(folder)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError) as error:
            return Audit(problems=[f"{path} cannot be unpacked: {error}."])
        return _audit(Path(folder), trust, model)


def _audit(folder: Path, trust: Trust, model: str | None) -> Audit:
    try:
        envelope = unseal((folder / MANIFEST).read_bytes())
        with well_formed():
            manifest = Manifest.model_validate_json(envelope.payload)
    except OSError:
        return Audit(problems=[f"{MANIFEST} is missing."])
    except MalformedError as error:
        return Audit(problems=[f"{MANIFEST} is not intact: {error}."])
    if doubt := envelope.doubt(trust):
        return Audit(problems=[f"{MANIFEST} {doubt}."])
    audit, export = Audit(), manifest.predicate
    audit.checked.append(f"The manifest {envelope.digest}, by the trusted key {envelope.key_id}.")
    files = {subject.name: subject.digest.get("sha256", "") for subject in manifest.subject}
    edits = (
        *contents.changed_files(folder, files),
        *contents.added_files(folder, {MANIFEST, *files}),
    )
    audit.step(f"The digests of {len(files):,} files.", edits)
    audit.problems += (f"At export: {problem}" for problem in export.problems)
    records = dict(_records(folder, export))
    audit.step(f"The chain of {counted(len(export.records), 'record')}.", _gaps(records, export))
    audit.step(
        f"The signatures and recomputed verdicts of {counted(len(export.complete), 'record')}.",
        (
            f"Record {digest[:12]}: {problem}"
            for digest in export.complete
            for problem in audit_folder(folder / "records" / digest, trust).problems
        ),
    )
    if links := len(export.records) - len(export.complete):
        audit.unchecked.append(f"The records that are here only to link the chain: {links:,}.")
    if model:
        complete = [records[digest].says for digest in export.complete if digest in records]
        _find_weights(audit, complete, model)
    return audit


def _records(folder: Path, export: Export) -> Iterator[tuple[str, Attestation]]:
    for digest in export.records:
        try:
            record = parse((folder / "records" / digest / ATTESTATION).read_bytes())
        except (OSError, MalformedError):
            continue
        if record.digest == digest:
            yield digest, record


def _gaps(records: dict[str, Attestation], export: Export) -> Iterator[str]:
    for digest in export.records:
        if digest not in records:
            yield f"Record {digest[:12]} is missing or was changed."
    yield from chain.holes(records.values())


def _find_weights(audit: Audit, said: list[Check | Move], model: str) -> None:
    content = content_of(model)
    about = [says for says in said if says.candidate.content == content]
    outcomes = ", ".join(s.verdict if isinstance(s, Check) else s.kind for s in about)
    absent = () if about else (f"No record here is about the weights of {model}.",)
    audit.step(f"The weights of {model}, whose records say: {outcomes}.", absent)
