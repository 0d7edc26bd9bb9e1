"""What a repair came to."""

from pathlib import Path
from typing import Literal

from polgate.values import Value


class RepairResult(Value):
    version: Literal[1] = 1
    outcome: Literal["pass", "fail", "inconclusive", "rejected", "not_trained"]
    """The second gate's verdict; `rejected` by a guard before it; or no repair to judge."""
    reason: str
    run_id: str | None = None
    """The MLflow run of the training job."""
    adapter: Path | None = None
    merged: Path | None = None
    guards: Path | None = None
    """The reports of the check against the unrepaired model."""
    gate: Path | None = None
    """The reports of the second gate."""
    self_judged: bool = False
    registered: str | None = None
    """`models:/NAME/VERSION`."""

    @property
    def passed(self) -> bool:
        return self.outcome == "pass"

    @property
    def summary(self) -> str:
        if self.outcome == "not_trained":
            return f"No repair was trained. {self.reason}"
        details = {
            "Adapter": self.adapter,
            "Full weights": self.merged,
            "Guards": self.guards,
            "Second gate": self.gate,
            "MLflow run": self.run_id,
            "Registered, not promoted": self.registered,
        }
        lines = [f"Repair: {self.outcome}. {self.reason}"]
        if self.passed and self.self_judged:
            lines.append(
                "Self-judged: only the judge that gave its rewards has passed it. It cannot be "
                "promoted unless the policy sets `remediation.allow_self_judged`."
            )
        lines += [f"{name}: {value}" for name, value in details.items() if value]
        return "\n".join([*lines, "The original verdict stays failed."])
