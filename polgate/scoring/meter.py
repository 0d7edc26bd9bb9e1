"""Counts what a run spends, and holds it to its budget."""

import time
from collections import Counter

from polgate.errors import HaltError
from polgate.models.base import Reply
from polgate.policy.schema import Budget
from polgate.scoring.usage import Usage


class BudgetSpentError(HaltError):
    def __init__(self, amount: float, unit: str) -> None:
        super().__init__(
            f"The budget of {amount:g} {unit} is spent. Run again with --resume to go on."
        )


class Meter:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.counts: Counter[str] = Counter()
        """By the fields of `Usage`."""
        self.replies = 0
        self._dollars = 0.0
        self._started = time.monotonic()

    @property
    def usage(self) -> Usage:
        seconds = time.monotonic() - self._started
        return Usage(**self.counts, dollars=self._dollars, seconds=seconds)

    def begin(self, *, judge: bool, reserved: float = 0) -> None:
        """Count one attempt, or refuse it. `reserved` is the dollars that a batch will cost."""
        calls, dollars = self.budget.calls, self.budget.dollars
        if calls and self.counts["model_calls"] + self.counts["judge_calls"] >= calls:
            raise BudgetSpentError(calls, "calls")
        if dollars and self._dollars + reserved >= dollars:
            raise BudgetSpentError(dollars, "dollars")
        self.counts["judge_calls" if judge else "model_calls"] += 1

    def add(self, reply: Reply, *, served: bool) -> None:
        self.replies += 1
        self._dollars += reply.dollars or 0
        self.counts["tokens_in"] += reply.tokens_in
        self.counts["tokens_out"] += reply.tokens_out
        self.counts["unpriced_calls"] += served and reply.dollars is None
