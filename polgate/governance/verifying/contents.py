"""Hold a record's files against its attestation, and its verdict against its evidence."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path

from polgate import suites
from polgate.errors import PolgateError
from polgate.evidence import read_evidence
from polgate.governance.signing.statements import Check, Move
from polgate.policy.catalogue import Metric
from polgate.reports import read_report
from polgate.reports.model import Report
from polgate.values import file_digest
from polgate.verdict import decide
from polgate.verdict.results import Interval, Verdict

# Another numpy may sum in another order, and may draw other resamples for an interval's ends.
_ESTIMATE_TOLERANCE = 1e-6
_END_TOLERANCE = 0.01
"""As a share of the metric's range. Statuses and the verdict must match exactly."""


def changed_files(folder: Path, signed: Mapping[str, str]) -> Iterator[str]:
    for name, digest in signed.items():
        file = folder / name
        if not file.resolve().is_relative_to(folder.resolve()) or not file.is_file():
            yield f"{name} is missing."
        elif file_digest(file) != digest:
            yield f"{name} was changed."


def added_files(folder: Path, signed: set[str]) -> Iterator[str]:
    present = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    return (f"{name} was added." for name in sorted(present - signed))


def unsound(folder: Path, says: Check | Move) -> Iterator[str]:
    """What does not follow from the evidence. No model is called."""
    if not isinstance(says, Check):
        return
    try:
        report = read_report(folder / "report.json")
        metrics = suites.metrics(report.policy)
        if unknown := {gate.metric for gate in report.policy.gates} - metrics.keys():
            raise PolgateError(f"no installed suite has {', '.join(sorted(unknown))}.")
        evidence = read_evidence(folder / "evidence.jsonl")
        again = decide(report.policy, metrics, report.conditions, evidence, report.halted)
    except PolgateError as error:
        yield f"The verdict cannot be recomputed: {error}"
        return
    if not says.verdict == report.verdict == again.verdict:
        yield f"The evidence gives the verdict {again.verdict}, not {says.verdict}."
    yield from _disagreements(report, again, metrics)


def _disagreements(report: Report, again: Verdict, metrics: Mapping[str, Metric]) -> Iterator[str]:
    gates = {gate.id: gate for gate in again.gates}
    for gate in report.gates:
        other = gates.get(gate.id)
        if other is None or other.status != gate.status:
            found = other.status if other else "no result"
            yield f"The evidence gives {found} for the gate {gate.id}, not {gate.status}."
        elif not all(
            _close(getattr(gate, part), getattr(other, part), metrics[gate.metric])
            for part in ("candidate", "baseline", "change", "drop")
        ):
            yield f"The evidence gives other figures for the gate {gate.id}."
    for whose, told, found_figures in (
        ("candidate", report.metrics, again.metrics),
        ("baseline", report.baseline_metrics, again.baseline_metrics),
    ):
        for name, figure in told.items():
            if name not in metrics or not _close(figure, found_figures.get(name), metrics[name]):
                yield f"The evidence gives another figure for the {whose}'s {name}."


def _close(told: Interval | None, found: Interval | None, metric: Metric) -> bool:
    if told is None or found is None:
        return told is found
    if told.value is None or found.value is None:
        return told.value is found.value
    slack = _END_TOLERANCE * (metric.high - metric.low)
    return (
        math.isclose(told.value, found.value, abs_tol=_ESTIMATE_TOLERANCE)
        and math.isclose(told.low, found.low, abs_tol=slack)
        and math.isclose(told.high, found.high, abs_tol=slack)
    )
