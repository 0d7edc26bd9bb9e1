"""One training job: all that a training process needs, and the files that it leaves."""

from pathlib import Path
from typing import Literal

from polgate.models.files.checkpoint import Checkpoint
from polgate.policy.remediation import Remediation
from polgate.policy.schema import ModelSpec, Policy
from polgate.remediation.dataset import TrainingData
from polgate.remediation.recipes import Recipe
from polgate.scoring.usage import Usage, total
from polgate.values import Value

_COMPLETE = "complete"


class Job(Value):
    version: Literal[1] = 1
    folder: Path
    weights: Checkpoint
    spec: ModelSpec
    policy: Policy
    settings: Remediation
    judge: str
    recipe: Recipe
    data: TrainingData
    seed: int
    run_id: str

    @property
    def file(self) -> Path:
        return self.folder / "job.json"

    @property
    def adapter(self) -> Path:
        """Appears, whole, when training is over."""
        return self.folder / "adapter"

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    @property
    def rollouts(self) -> Path:
        return self.folder / "rollouts.jsonl"

    @property
    def stopped(self) -> Path:
        """Why a process of several gave up."""
        return self.folder / "stopped.txt"

    def checkpoint(self, step: int) -> Path:
        return self.checkpoints / f"checkpoint-{step}"

    def mark_complete(self, step: int) -> None:
        (self.checkpoint(step) / _COMPLETE).touch()

    def last_step(self) -> int:
        """Of the newest checkpoint that a kill did not cut short, or 0."""
        marks = self.checkpoints.glob(f"checkpoint-*/{_COMPLETE}")
        return max((int(mark.parent.name.rpartition("-")[2]) for mark in marks), default=0)

    def note_usage(self, spender: str, usage: Usage) -> None:
        save(usage, self.folder / "usage" / f"{spender}.json")

    def usage(self) -> Usage:
        """Of every process, in every start of the job."""
        files = (self.folder / "usage").glob("*.json")
        return total([Usage.model_validate_json(file.read_bytes()) for file in files])


def save(value: Value, path: Path) -> None:
    """Whole or not at all, wherever a kill lands."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_text(value.model_dump_json(indent=1), encoding="utf-8")
    draft.replace(path)
