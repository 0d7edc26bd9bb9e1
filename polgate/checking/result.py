"""What `polgate.check` returns."""

from dataclasses import dataclass
from pathlib import Path

from polgate.evidence import Evidence
from polgate.governance import Receipt
from polgate.reports.model import Report
from polgate.verdict.results import EXIT_CODES, Figure, GateResult, Outcome


@dataclass(frozen=True, repr=False)
class Result:
    report: Report
    evidence: tuple[Evidence, ...]
    out: Path
    """The folder with the reports, the evidence and the attestation."""
    record: Receipt

    @property
    def verdict(self) -> Outcome:
        return self.report.verdict

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict]

    @property
    def gates(self) -> tuple[GateResult, ...]:
        return self.report.gates

    @property
    def metrics(self) -> dict[str, Figure]:
        """The candidate's figures."""
        return self.report.metrics

    @property
    def whereabouts(self) -> str:
        """Where the reports and the record are, for a log."""
        run = f"MLflow run {self.record.run_id}" if self.record.run_id else "not yet in MLflow"
        lines = [f"Reports: {self.out}", f"Record: {self.record.digest} ({run})"]
        return "\n".join(filter(None, [*lines, self.record.problem]))

    def __bool__(self) -> bool:
        """So that `assert polgate.check(...)` cannot let a blocked model through."""
        return self.passed

    def __repr__(self) -> str:
        return f"<polgate {self.verdict}: {self.report.reason}>"
