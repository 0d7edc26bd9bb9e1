"""The audit of one record: is it what was signed, and does its verdict follow?"""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from polgate.governance.recording import FILES, POLICY_FILE
from polgate.governance.signing.attestation import ATTESTATION, Attestation, parse
from polgate.governance.signing.envelope import UNTRUSTED, MalformedError
from polgate.governance.signing.keys import Trust
from polgate.governance.signing.statements import Check
from polgate.governance.store import runs
from polgate.governance.store.reading import Copy, Reader
from polgate.governance.store.search import Run
from polgate.governance.verifying import contents
from polgate.governance.verifying.weights import content_of
from polgate.policy.schema import Policy
from polgate.reports import read_report


@dataclass
class Audit:
    """What `verify` found. It is intact where `problems` is empty."""

    attestation: Attestation | None = None
    checked: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def step(self, success: str, problems: Iterable[str]) -> bool:
        found = list(problems)
        self.problems += found
        if not found:
            self.checked.append(success)
        return not found

    @property
    def conclusion(self) -> str:
        if not self.problems:
            return "Intact."
        if all(UNTRUSTED in problem for problem in self.problems):
            return "Not verified: the signer is unknown."
        return "Not intact."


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


def audit_run(reader: Reader, run: Run, trust: Trust, model: str | None = None) -> Audit:
    with tempfile.TemporaryDirectory() as scratch:
        return audit_copy(reader.fetch(run, Path(scratch, "record")), trust, model)


def audit_copy(copy: Copy, trust: Trust, model: str | None = None) -> Audit:
    """The run's latest metrics, its params and its tags are the trail's to check."""
    audit = audit_folder(copy.folder, trust, model)
    if audit.attestation:
        audit.problems += _run_edits(copy, audit.attestation)
    return audit


def _run_edits(copy: Copy, attestation: Attestation) -> Iterator[str]:
    run, folder = copy.run, copy.folder
    if runs.attestation_copy(run.tags) != attestation.raw:
        yield f"{ATTESTATION} is not the one in the run's tags."
    if not run.finished:
        yield f"The run's status is {run.status}: it was never completed, or was changed."
    yield from contents.added_files(folder, {ATTESTATION, *attestation.says.files})
    if POLICY_FILE in attestation.says.files and not (folder / POLICY_FILE).exists():
        yield f"{POLICY_FILE} is missing."
    yield from (f"The metric {name} was given a second value." for name in copy.revalued)


def _other_weights(model: str, attestation: Attestation, policy: Policy | None) -> Iterator[str]:
    content, signed = content_of(model, policy), attestation.says.candidate.content
    if content != signed:
        yield (
            f"The weights of {model} are not those of the record: their digest is "
            f"{content[:12]}, not {signed[:12]}."
        )
