"""The records of one experiment as MLflow holds them, and whatever was changed there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from polgate.governance.signing import chain
from polgate.governance.signing.attestation import Attestation, parse
from polgate.governance.signing.envelope import MalformedError
from polgate.governance.signing.keys import Trust
from polgate.governance.signing.statements import Check, Move
from polgate.governance.store import runs
from polgate.governance.store.search import Run, all_runs
from polgate.libraries import collector_paused


@dataclass(frozen=True)
class Entry:
    attestation: Attestation
    trusted: bool
    run: Run

    @property
    def says(self) -> Check | Move:
        return self.attestation.says

    @property
    def digest(self) -> str:
        return self.attestation.digest

    @property
    def run_id(self) -> str:
        return self.run.id


@dataclass(frozen=True)
class Trail:
    entries: tuple[Entry, ...]
    """Oldest first."""
    problems: tuple[str, ...]

    def find(self, digest: str | None) -> Entry | None:
        return next((entry for entry in self.entries if entry.digest == digest), None)

    def checks(self) -> list[tuple[Entry, Check]]:
        """By any signer."""
        return [(entry, entry.says) for entry in self.entries if isinstance(entry.says, Check)]

    def moves(self, name: str, alias: str) -> list[Move]:
        """By trusted signers."""
        said = (entry.says for entry in self.entries if entry.trusted)
        return [
            says
            for says in said
            if isinstance(says, Move) and (says.name, says.alias) == (name, alias)
        ]


def read_trail(experiment: str, trust: Trust) -> Trail:
    entries: dict[str, Entry] = {}
    problems: list[str] = []
    with collector_paused():
        for run in all_runs(experiment):
            copy = runs.attestation_copy(run.tags)
            if not copy and not (run.finished and runs.RECORD in run.tags):
                continue  # somebody's own run, or a record on its way in
            try:
                attestation = parse(copy)
            except MalformedError as error:
                problems.append(
                    f"Run {run.id}: the attestation in its tags is not intact: {error}."
                )
                continue
            problems += (f"Run {run.id}: {each}." for each in _edits(run, attestation))
            if run.finished or attestation.digest not in entries:
                trusted = attestation.doubt(trust) is None
                entries[attestation.digest] = Entry(attestation, trusted, run)
    ordered = chain.in_order(entry.attestation for entry in entries.values())
    problems += chain.holes(ordered)
    return Trail(tuple(entries[each.digest] for each in ordered), tuple(problems))


def _edits(run: Run, attestation: Attestation) -> Iterator[str]:
    signed = runs.shown(attestation.says)
    if run.deleted:
        yield f"record {attestation.digest[:12]} was deleted (MLflow can restore it)"
    yield from _differences("metric", signed.metrics, run.metrics)
    yield from _differences("param", signed.params, run.params)
    # People may add tags of their own: no decision rests on one.
    tags = {**signed.tags, runs.RECORD: attestation.digest}
    kept = {key: value for key, value in run.tags.items() if key in tags}
    yield from _differences("tag", tags, kept)


def _differences(
    kind: str, signed: Mapping[str, object], found: Mapping[str, object]
) -> Iterator[str]:
    if signed == found:
        return
    for key in sorted(signed.keys() | found.keys()):
        if key not in found:
            yield f"the {kind} {key} was removed"
        elif key not in signed:
            yield f"the {kind} {key} was added"
        elif signed[key] != found[key]:
            yield f"the {kind} {key} was changed from {signed[key]!r} to {found[key]!r}"
