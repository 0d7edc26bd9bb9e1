"""Marks on the policy's lines, for the gates that did not pass."""

from pathlib import Path

from github_action_utils import error, warning

from polgate.github.terms import Terms
from polgate.github.workflow import workspace
from polgate.plaintext import plain
from polgate.reports import wording
from polgate.reports.model import Report


def annotate(report: Report, terms: Terms) -> None:
    """The most urgent first, since GitHub keeps ten of each kind from a step."""
    blocked = False
    for gate in wording.by_urgency(report.gates):
        if gate.status in ("pass", "skipped"):
            continue
        blocks = gate.severity == "block" and gate.status != "waived"
        blocked |= blocks
        file, line = _place(gate.id, terms)
        title = plain(f"polgate: {wording.gate_name(report, gate)}, {wording.status(gate)}")
        (error if blocks else warning)(plain(wording.reason(gate)), title, file, line=line)
    if report.verdict != "pass" and not blocked:
        error(plain(wording.verdict_reason(report)), f"polgate: {report.verdict}")


def _place(gate: str, terms: Terms) -> tuple[str | None, int | None]:
    """GitHub shows the pull request's files, in which the gate may stand on another line."""
    policy, root = terms.policy, terms.root
    if terms.changes and (proposed := terms.changes.proposed) and gate in proposed.places:
        policy, root = proposed, workspace()
    # A preset's gate is in no file of the repository.
    places: list[tuple[Path, int]] = [policy.locate(gate), (policy.path, 1)]
    for file, line in places:
        if file.is_relative_to(root):
            return file.relative_to(root).as_posix(), line
    return None, None
