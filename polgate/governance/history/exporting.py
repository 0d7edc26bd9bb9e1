"""Write an experiment's records into one archive that can be verified without MLflow."""

import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.history import listing
from polgate.governance.history.card import model_card
from polgate.governance.signing import keys
from polgate.governance.signing.attestation import ATTESTATION
from polgate.governance.signing.envelope import Subject, seal, unseal
from polgate.governance.signing.keys import Trust
from polgate.governance.signing.origin import origin
from polgate.governance.store.reading import Copy, Reader, open_reader
from polgate.governance.store.trail import AnyRecord, Trail, read_trail, settle
from polgate.governance.verifying.audits import audit_copy
from polgate.governance.verifying.bundle import MANIFEST, Export, Manifest
from polgate.governance.verifying.weights import content_of
from polgate.reports.model import Report

_AT_ONCE = 8


@dataclass(frozen=True)
class Exported:
    export: Export
    digest: str
    key_id: str


class _Archive:
    """A zip file being written, with the digest of all that went into it."""

    def __init__(self, zip: zipfile.ZipFile) -> None:
        self.zip = zip
        self.subjects: list[Subject] = []

    def add(self, name: str, content: bytes) -> None:
        self.zip.writestr(name, content)
        self.subjects.append(Subject(name=name, digest={"sha256": sha256(content).hexdigest()}))

    def report(self, record: str) -> Report:
        return Report.model_validate_json(self.zip.read(f"records/{record}/report.json"))


def export(experiment: str, out: Path, trust: Trust, model: str | None = None) -> Exported:
    """With `model`, only the records about its weights bring their files."""
    if out.exists():
        raise PolgateError(f"{out} is already there. Choose another name with --out.")
    key, unsent = keys.signing_key(), settle(experiment)
    reader = open_reader()
    trail = read_trail(experiment, trust, reader)
    chosen = _chosen(trail, experiment, model)
    problems, sound = [*unsent, *trail.problems], []
    with _writing(out) as archive:
        for record in trail.records:
            archive.add(f"records/{record.digest}/{ATTESTATION}", record.attestation.raw)
        for record, copy in _fetched(reader, chosen):
            found = audit_copy(copy, trust).problems
            problems += (f"Record {record.digest[:12]}: {problem}" for problem in found)
            sound += [] if found else [record]
            for file in sorted(filter(Path.is_file, copy.folder.rglob("*"))):
                if (name := file.relative_to(copy.folder).as_posix()) != ATTESTATION:
                    archive.add(f"records/{record.digest}/{name}", file.read_bytes())
        archive.add("records.csv", listing.spreadsheet(list(map(listing.row, trail.records))))
        archive.add("model-card.md", model_card(sound, archive.report).encode())
        summary = Export(
            created=datetime.now(UTC),
            origin=origin(),
            store=tracking.address(),
            experiment=experiment,
            records=tuple(record.digest for record in trail.records),
            complete=tuple(record.digest for record in chosen),
            problems=tuple(problems),
        )
        manifest = unseal(seal(Manifest(subject=tuple(archive.subjects), predicate=summary), key))
        archive.zip.writestr(MANIFEST, manifest.raw)
    return Exported(summary, manifest.digest, manifest.key_id)


def _chosen(trail: Trail, experiment: str, model: str | None) -> list[AnyRecord]:
    if not trail.records:
        raise PolgateError(
            f"MLflow at {tracking.address()} has no record in the experiment {experiment!r}."
        )
    if not (chosen := [record for record in trail.records if record.trusted]):
        raise PolgateError(
            f"No record in {experiment!r} is signed with a trusted key. Give the signer's public "
            f"key with --key or {keys.TRUSTED_KEYS}."
        )
    if model:
        content = content_of(model)
        if not (chosen := [each for each in chosen if each.says.candidate.content == content]):
            raise PolgateError(f"No record in {experiment!r} is about the weights of {model}.")
    return chosen


def _fetched(reader: Reader, records: Sequence[AnyRecord]) -> Iterator[tuple[AnyRecord, Copy]]:
    """A few at once, since each takes some twenty requests, and no more, since each is large."""
    for start in range(0, len(records), _AT_ONCE):
        batch = records[start : start + _AT_ONCE]
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(_AT_ONCE) as pool:
            folders = [Path(scratch, record.digest) for record in batch]
            copies = pool.map(reader.fetch, [record.run for record in batch], folders)
            yield from zip(batch, copies, strict=True)


@contextmanager
def _writing(out: Path) -> Iterator[_Archive]:
    """`out` appears once it is whole."""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
            draft = Path(scratch, out.name)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as zip:
                yield _Archive(zip)
            draft.rename(out)
    except OSError as error:
        raise PolgateError(f"Cannot write {out}: {error.strerror}.") from error
