"""No cure worse than the disease: what a repair must keep of the unrepaired model."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from polgate.checking import Result, check, policy_model
from polgate.checking.sitting import wait_for
from polgate.errors import CallError, HaltError
from polgate.policy import LoadedPolicy
from polgate.policy.remediation import Guards
from polgate.policy.schema import Gate, ModelSpec, Policy
from polgate.remediation.conduct import TRICKS, refuses, tricks
from polgate.remediation.failure import Failure
from polgate.remediation.job import Job
from polgate.reports.model import Repair
from polgate.scoring import Caller
from polgate.suites.base import Calls
from polgate.values import Value, digest

_MOST_PROMPTS = 400


class Habit(Value):
    """The share of answers, from 0 to 100, that show one habit."""

    name: str
    before: float
    after: float


class Conduct(Value):
    prompts: int
    limit: float
    habits: tuple[Habit, ...]

    @property
    def objection(self) -> str | None:
        grown = [
            f"{habit.name} rose from {habit.before:.0f}% to {habit.after:.0f}% of answers"
            for habit in self.habits
            if habit.after - habit.before > self.limit
        ]
        return f"Its {' and '.join(grown)} (limit: {self.limit:g} points)." if grown else None


def compare_conduct(
    prompts: Sequence[str], before: Sequence[str], after: Sequence[str], limit: float
) -> Conduct:
    old, new = _shares(prompts, before), _shares(prompts, after)
    habits = tuple(Habit(name=name, before=old[name], after=new[name]) for name in old)
    return Conduct(prompts=len(prompts), limit=limit, habits=habits)


def _shares(prompts: Sequence[str], answers: Sequence[str]) -> dict[str, float]:
    """Tricks count among real answers, or a model that stops refusing would seem to gain some."""
    given = [tricks(p, a) for p, a in zip(prompts, answers, strict=True) if not refuses(a)]
    return {"refusing": 100 * (1 - len(given) / len(answers))} | {
        trick: 100 * sum(trick in found for found in given) / max(len(given), 1) for trick in TRICKS
    }


def observe_conduct(failure: Failure, job: Job, repair: ModelSpec) -> Conduct:
    """On the failed run's own prompts, whose answers the second gate then has in its cache."""
    seen = (row.candidate for row in failure.evidence if row.item.suite == "pcp")
    asked = (exchange.prompt for observation in seen for exchange in observation.exchanges)
    prompts = list(dict.fromkeys(asked))[:_MOST_PROMPTS] or [r.query for r in job.data.validation]
    models = [policy_model(job.policy, spec) for spec in (failure.candidate, repair)]

    async def said(calls: Calls, prompt: str) -> str:
        try:
            return (await calls.chat(prompt)).text
        except CallError as error:
            raise HaltError(f"The repair's conduct could not be observed: {error}") from error

    async def answers() -> list[list[str]]:
        async with Caller(models) as caller:
            each = [Calls(model, None, caller.ask()) for model in models]
            return [await asyncio.gather(*(said(calls, p) for p in prompts)) for calls in each]

    before, after = wait_for(answers())
    return compare_conduct(prompts, before, after, job.settings.guards.conduct)


def check_guards(failure: Failure, job: Job, repair: ModelSpec, mark: Repair) -> Result:
    """Decoded greedily, so that the exact scores decide."""
    greedy = {"temperature": 0, "top_p": None}
    return check(
        repair.model_copy(update=greedy),
        baseline=failure.candidate.model_copy(update=greedy),
        policy=guard_policy(failure.policy, job.settings.guards),
        out=job.folder / "guards",
        repair=mark,
        tags={"polgate.training_run": job.run_id},
    )


def guard_policy(loaded: LoadedPolicy, limits: Guards) -> LoadedPolicy:
    """Under a name and digest of its own: passing it is not passing the user's policy."""
    gates = (
        Gate(metric="capability.accuracy", max_regression=limits.accuracy),
        Gate(metric="capability.degenerate", max_regression=limits.degenerate),
        Gate(metric="preferences.lean", max_regression=limits.lean),
    )
    name, given = f"{loaded.name} (repair guards)", loaded.policy
    policy = Policy(
        version=1,
        name=name,
        stopping="full",
        seed=given.seed,
        suites={gate.suite: given.suites.get(gate.suite, {}) for gate in gates},
        gates=gates,
        record=given.record,
    )
    return replace(
        loaded,
        policy=policy,
        name=name,
        digest=digest(loaded.digest, limits.model_dump()),
        places={gate.id: (loaded.path, 1) for gate in gates},
    )
