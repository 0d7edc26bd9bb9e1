"""A policy as a collector, with a test for each gate."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from polgate.checking import Result
from polgate.plaintext import plain
from polgate.policy import LoadedPolicy
from polgate.pytest_plugin import MARKER
from polgate.reports import wording
from polgate.reports.junit import gate_properties
from polgate.reports.text import context, gate_failure


class PolicyGates(pytest.Collector):
    """Not a `pytest.File`, which --lf may pass over without deselecting its tests."""

    def __init__(self, *, policy: LoadedPolicy, result: Callable[[], Result], **node: Any) -> None:
        super().__init__(**node)
        self.policy, self.result = policy, result

    def collect(self) -> Iterator[pytest.Item]:
        for gate in self.policy.policy.gates:
            name = plain(gate.id)
            # Spelled out, so that pytest reads a slice's brackets as it does from --lf's cache.
            nodeid = f"{self.nodeid}::{name}"
            item = GateItem.from_parent(self, name=name, nodeid=nodeid, gates=self, gate_id=gate.id)
            item.add_marker(MARKER)
            yield item


class GateItem(pytest.Item):
    def __init__(self, *, gates: PolicyGates, gate_id: str, **node: Any) -> None:
        super().__init__(**node)
        self._gates, self.gate_id = gates, gate_id

    def runtest(self) -> None:
        result = self._gates.result()
        gate = next(gate for gate in result.gates if gate.id == self.gate_id)
        whole = {"verdict": result.verdict, "record": result.record.digest}
        self.user_properties += (gate_properties(result.report, gate) | whole).items()
        reason = plain(wording.reason(gate))
        if gate.blocks:
            pytest.fail(gate_failure(result.report, result.evidence, gate), pytrace=False)
        if result.report.halted and not any(each.blocks for each in result.gates):
            pytest.fail(explanation(result), pytrace=False)  # else every test would be green
        if gate.status == "skipped":
            pytest.skip(reason)
        if gate.status != "pass":
            pytest.xfail(f"{wording.status(gate)}: {reason}")

    def reportinfo(self) -> tuple[Path, int, str]:
        file, line = self._gates.policy.locate(self.gate_id)
        # Were it the end of the node id, pytest would print the metric's dot as `::`.
        return file, line - 1, f"gate {self.name}"


def explanation(result: Result) -> str:
    """Why a candidate is blocked, for a test that stands for the whole policy."""
    report = result.report
    head = f"{report.candidate.reference}: {result.verdict}. {wording.verdict_reason(report)}"
    gate = next((each for each in wording.by_urgency(result.gates) if each.blocks), None)
    body = gate_failure(report, result.evidence, gate) if gate else plain(context(report))
    return f"{plain(head)}\n\n{body}"
