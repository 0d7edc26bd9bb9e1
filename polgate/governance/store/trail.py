"""The audit trail: one experiment's records as MLflow holds them, and what was changed there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from polgate.governance import tracking
from polgate.governance.signing import chain
from polgate.governance.signing.attestation import Attestation, parse
from polgate.governance.signing.envelope import MalformedError
from polgate.governance.signing.keys import Trust
from polgate.governance.signing.statements import Check, Move
from polgate.governance.store import runs, waiting
from polgate.governance.store.reading import Reader, open_reader
from polgate.governance.store.search import Run
from polgate.libraries import collector_paused

Says = TypeVar("Says", bound=Check | Move, covariant=True)


@dataclass(frozen=True)
class Record(Generic[Says]):
    attestation: Attestation
    trusted: bool
    run: Run

    @property
    def says(self) -> Says:
        return cast(Says, self.attestation.says)

    @property
    def digest(self) -> str:
        return self.attestation.digest


AnyRecord = Record[Check | Move]


@dataclass(frozen=True)
class Trail:
    records: tuple[AnyRecord, ...]
    """Oldest first."""
    problems: tuple[str, ...]

    def find(self, digest: str) -> AnyRecord | None:
        return next((record for record in self.records if record.digest == digest), None)

    def checks(self) -> list[Record[Check]]:
        """By any signer."""
        return [cast(Record[Check], each) for each in self.records if isinstance(each.says, Check)]

    def moves(self, name: str, alias: str) -> list[Move]:
        """By trusted signers."""
        said = (record.says for record in self.records if record.trusted)
        return [
            says
            for says in said
            if isinstance(says, Move) and (says.name, says.alias) == (name, alias)
        ]

    def last_move(self, name: str, alias: str) -> Move | None:
        return next(reversed(self.moves(name, alias)), None)


def settle(experiment: str) -> list[str]:
    """Send the records that wait on disk. Returns why the experiment's trail still lacks some."""
    refusals = waiting.deliver_all(tracking.client()) if waiting.waiting() else []
    left = [each for each in waiting.waiting().values() if each.says.experiment == experiment]
    return (refusals or [f"Record {left[0].digest[:12]} is on its way in."]) if left else []


def read_trail(experiment: str, trust: Trust, reader: Reader | None = None) -> Trail:
    records: dict[str, AnyRecord] = {}
    problems: list[str] = []
    with collector_paused():
        for run in (reader or open_reader()).runs(experiment):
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
            if run.finished or attestation.digest not in records:
                trusted = attestation.doubt(trust) is None
                records[attestation.digest] = Record(attestation, trusted, run)
    vouched = {digest for digest, record in records.items() if record.trusted}
    ordered = chain.in_order((record.attestation for record in records.values()), vouched)
    problems += chain.holes(ordered)
    return Trail(tuple(records[each.digest] for each in ordered), tuple(problems))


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
