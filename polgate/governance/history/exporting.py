"""Write an experiment's records into one archive that can be verified without MLflow."""

import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.history import listing
from polgate.governance.history.card import card_section
from polgate.governance.signing import keys
from polgate.governance.signing.attestation import ATTESTATION
from polgate.governance.signing.envelope import Subject, seal, unseal
from polgate.governance.signing.keys import Trust
from polgate.governance.signing.origin import origin
from polgate.governance.signing.statements import Check, Move
from polgate.governance.store import fetching, waiting
from polgate.governance.store.trail import Entry, Trail, read_trail
from polgate.governance.verifying.audits import audit_fetched, content_of
from polgate.governance.verifying.bundle import MANIFEST, Export, Manifest
from polgate.reports import read_report
from polgate.values import file_digest


@dataclass(frozen=True)
class Exported:
    export: Export
    digest: str
    key_id: str


def export(experiment: str, out: Path, trust: Trust, model: str | None = None) -> Exported:
    """With `model`, only the records about its weights bring their files."""
    if out.exists():
        raise PolgateError(f"{out} is already there. Choose another name with --out.")
    key, store = keys.signing_key(), tracking.client()
    waiting.deliver_all(store)
    trail = read_trail(experiment, trust)
    chosen = _chosen(trail, experiment, model)
    problems = list(trail.problems)
    with tempfile.TemporaryDirectory() as scratch:
        root, sound = Path(scratch), []
        for entry in chosen:
            folder = root / "records" / entry.digest
            fetching.download(store, entry.run_id, folder)
            found = audit_fetched(store, entry.run, folder, trust).problems
            problems += (f"Record {entry.digest[:12]}: {problem}" for problem in found)
            sound += [] if found else [entry]
        for entry in trail.entries:
            folder = root / "records" / entry.digest
            folder.mkdir(parents=True, exist_ok=True)
            (folder / ATTESTATION).write_bytes(entry.attestation.raw)
        listing.write_csv([listing.row(entry) for entry in trail.entries], root / "records.csv")
        (root / "model-card.md").write_text(_card(sound, root / "records"), encoding="utf-8")
        summary = Export(
            created=datetime.now(UTC),
            origin=origin(),
            store=tracking.address(),
            experiment=experiment,
            records=tuple(entry.digest for entry in trail.entries),
            complete=tuple(entry.digest for entry in chosen),
            problems=tuple(problems),
        )
        files = {f.relative_to(root).as_posix(): f for f in sorted(root.rglob("*")) if f.is_file()}
        subjects = [Subject(name=n, digest={"sha256": file_digest(f)}) for n, f in files.items()]
        manifest = unseal(seal(Manifest(subject=tuple(subjects), predicate=summary), key))
        _pack(out, manifest.raw, files)
    return Exported(summary, manifest.digest, manifest.key_id)


def _chosen(trail: Trail, experiment: str, model: str | None) -> list[Entry]:
    if not trail.entries:
        raise PolgateError(
            f"MLflow at {tracking.address()} has no record in the experiment {experiment!r}."
        )
    if not (chosen := [entry for entry in trail.entries if entry.trusted]):
        raise PolgateError(
            f"No record in {experiment!r} is signed with a trusted key. Give the signer's public "
            f"key with --key or {keys.TRUSTED_KEYS}."
        )
    if model:
        content = content_of(model)
        if not (chosen := [entry for entry in chosen if entry.says.candidate.content == content]):
            raise PolgateError(f"No record in {experiment!r} is about the weights of {model}.")
    return chosen


def _card(entries: Sequence[Entry], records: Path) -> str:
    """A section for what each alias was last given; without any, for the newest whole check."""
    checks = [e.digest for e in entries if isinstance(e.says, Check) and e.says.whole]
    last = {(e.says.name, e.says.alias): e.says for e in entries if isinstance(e.says, Move)}
    shipped = [digest for digest in checks if any(move.check == digest for move in last.values())]
    sections = [
        card_section(
            read_report(records / digest / "report.json"),
            digest,
            [move for move in last.values() if move.check == digest],
        )
        for digest in shipped or checks[-1:]
    ]
    return "\n".join(sections) or "No intact check of a whole policy is in this bundle.\n"


def _pack(out: Path, manifest: bytes, files: dict[str, Path]) -> None:
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
            draft = Path(scratch) / out.name
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zip:
                zip.writestr(MANIFEST, manifest)
                for name, file in files.items():
                    zip.write(file, name)
            draft.rename(out)
    except OSError as error:
        raise PolgateError(f"Cannot write {out}: {error.strerror}.") from error
