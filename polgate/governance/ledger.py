"""The records of one experiment as MLflow holds them, and whatever was changed there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from polgate.governance import chain, runs, tracking
from polgate.governance.attestation import Attestation, parse
from polgate.governance.envelope import MalformedError
from polgate.governance.keys import Trust
from polgate.governance.runs import Run
from polgate.governance.statements import Check, Move
from polgate.governance.tracking import Client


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
        return str(self.run.info.run_id)


@dataclass(frozen=True)
class Ledger:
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


def named_ledger(store: Client, experiment: str, trust: Trust) -> Ledger:
    """Empty where there is no such experiment."""
    with tracking.reaching():
        found = store.get_experiment_by_name(experiment)
    return read_ledger(store, found.experiment_id, trust) if found else Ledger((), ())


def read_ledger(store: Client, experiment_id: str, trust: Trust) -> Ledger:
    entries: dict[str, Entry] = {}
    problems: list[str] = []
    with tracking.collector_paused():
        for run in runs.search(store, [experiment_id]):
            finished = run.info.status == "FINISHED"
            copy = runs.attestation_copy(run.data.tags)
            if not copy and not (finished and runs.RECORD in run.data.tags):
                continue  # somebody's own run, or a record on its way in
            try:
                attestation = parse(copy)
            except MalformedError as error:
                problems.append(
                    f"Run {run.info.run_id}: the attestation in its tags is not intact: {error}."
                )
                continue
            problems += (f"Run {run.info.run_id}: {each}." for each in _edits(run, attestation))
            if finished or attestation.digest not in entries:
                trusted = attestation.doubt(trust) is None
                entries[attestation.digest] = Entry(attestation, trusted, run)
    ordered = chain.in_order(entry.attestation for entry in entries.values())
    problems += chain.holes(ordered)
    return Ledger(tuple(entries[each.digest] for each in ordered), tuple(problems))


def _edits(run: Run, attestation: Attestation) -> Iterator[str]:
    signed = runs.shown(attestation.says)
    if run.info.lifecycle_stage != "active":
        yield f"record {attestation.digest[:12]} was deleted (MLflow can restore it)"
    yield from _differences("metric", signed.metrics, run.data.metrics)
    yield from _differences("param", signed.params, run.data.params)
    # People may add tags of their own: no decision rests on one.
    tags = {**signed.tags, runs.RECORD: attestation.digest}
    kept = {key: value for key, value in run.data.tags.items() if key in tags}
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
