"""The end of a run: its exit code, and the summary that explains it."""

from collections.abc import Iterator, Sequence

import pytest

from polgate.checking import Result
from polgate.pytest_plugin.checks import Attempt
from polgate.pytest_plugin.options import Target
from polgate.reports import wording
from polgate.reports.text import context


def objection(target: Target | None, attempts: Sequence[Attempt]) -> str | None:
    """Why the run must not end in 0, however green its tests. A marked test speaks for itself."""
    own = next((each for each in attempts if each.target == target), None)
    if not attempts or (target and not own):
        return "No gate ran" + (f" for {target.candidate}." if target else ".")
    if any(each.result is None for each in attempts):
        return "A check gave no verdict."
    if own is None or own.result is None or own.result.passed:
        return None
    report = own.result.report
    left_out = [gate.id for gate in report.gates if gate.id not in report.conditions.gate_sizes]
    if left_out and report.verdict != "fail":
        return f"Only the whole policy can pass, and this run left out {', '.join(left_out)}."
    return f"The verdict on {own.target.candidate} is {report.verdict}."


def exit_status(status: int, attempts: Sequence[Attempt], blocked: bool) -> int:
    codes = pytest.ExitCode
    if status not in (codes.OK, codes.TESTS_FAILED, codes.NO_TESTS_COLLECTED):
        return status
    if any(each.bad_input for each in attempts):
        return codes.USAGE_ERROR
    # Many pipelines take "no tests collected" for success.
    return codes.TESTS_FAILED if blocked else status


def summary(result: Result) -> Iterator[str]:
    report = result.report
    for gate in result.gates:
        parts = [wording.figure(gate.metric, gate.candidate)]
        if gate.baseline:
            was = wording.figure(gate.metric, gate.baseline)
            parts += [f"was {was}", f"change {wording.change(gate)}"]
        figures = "; ".join([*parts, wording.limits(gate)])
        yield f"{wording.status(gate):<13}{wording.gate_name(report, gate)}: {figures}"
    yield context(report)
    yield result.whereabouts
    yield f"{result.verdict.upper()}: {wording.verdict_reason(report)}"
