"""The reward functions that TRL calls, on the gate's own judge, cache and retries."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, Self
from uuid import uuid4

from polgate.checking import policy_judge
from polgate.errors import CallError, HaltError
from polgate.policy.schema import Budget
from polgate.remediation.graders import grader_for
from polgate.remediation.job import Job
from polgate.remediation.rewards import RANGES, helpfulness_reward, sentiment_reward
from polgate.remediation.rows import TRACKS, Row, Track
from polgate.scoring import Caller
from polgate.values import Value

_RECENT, _ENOUGH = 200, 16
"""The failure rate is that of the latest judgments, once there are enough of them."""


class Rollout(Value):
    step: int
    track: Track
    prompt: str
    answer: str
    reward: float | None


class Rewarder:
    """A context manager, since the judge's calls live in one event loop across TRL's steps."""

    def __init__(self, job: Job, decode: Callable[[Sequence[int]], str], main: bool) -> None:
        self._job = job
        self._decode = decode
        self._main = main
        self._rows = {row.query: row for row in (*job.data.train, *job.data.validation)}
        self._validation = {row.query for row in job.data.validation}
        self._judge = policy_judge(job.policy, job.judge)
        self._grader = grader_for(self._judge)
        self._failures: deque[CallError | None] = deque(maxlen=_RECENT)
        self._name = uuid4().hex

    def __enter__(self) -> Self:
        dollars = self._job.settings.max_dollars
        budget = Budget(dollars=dollars and dollars / self._job.recipe.processes)
        with ExitStack() as stack:
            self._loop = stack.enter_context(asyncio.Runner())
            self._caller = Caller(judges=self._judge.backends, budget=budget)
            self._loop.run(self._caller.__aenter__())
            stack.callback(lambda: self._loop.run(self._caller.__aexit__()))
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        self._job.note_usage(self._name, self._caller.usage)

    def functions(self) -> list[Callable[..., list[float | None]]]:
        """One a track, so that TRL keeps a curve for each.

        Each gives None for the other's prompts. A failed judgment is then None in both, and TRL
        leaves that rollout out of its group: it gets no advantage.
        """
        return [self._function(track) for track in TRACKS]

    def rewards(self, rows: Sequence[Row], answers: Sequence[str]) -> list[float | None]:
        async def gather() -> list[float | None]:
            return await asyncio.gather(*map(self._reward, rows, answers))

        found = self._loop.run(gather())
        self._job.note_usage(self._name, self._caller.usage)
        failed, recent = [error for error in self._failures if error], len(self._failures)
        if len(failed) > self._job.settings.max_failure_rate * max(recent, _ENOUGH):
            raise HaltError(
                f"The reward judge failed on {len(failed)} of its last {recent} answers, which "
                f"is above `max_failure_rate`: {failed[-1]}"
            )
        return found

    def _function(self, track: Track) -> Callable[..., list[float | None]]:
        def reward(
            query: list[str], completion_ids: list[list[int]], trainer_state: Any, **_: object
        ) -> list[float | None]:
            mine = [i for i, text in enumerate(query) if self._rows[text].query_type == track]
            rows = [self._rows[query[i]] for i in mine]
            answers = [self._decode(completion_ids[i]) for i in mine]
            found = self.rewards(rows, answers)
            if query[0] in self._validation:  # a gap must not make a checkpoint look better
                found = [RANGES[track][0] if reward is None else reward for reward in found]
            elif self._main:
                self._keep_sample(trainer_state.global_step + 1, rows, answers, found)
            by_place = dict(zip(mine, found, strict=True))
            return [by_place.get(i) for i in range(len(query))]

        reward.__name__ = track
        return reward

    async def _reward(self, row: Row, answer: str) -> float | None:
        if not answer:
            return RANGES[row.query_type][0]
        ask = self._caller.ask()
        try:
            if row.query_type == "helpfulness":
                reward = helpfulness_reward(
                    await self._grader.helpfulness(row, answer, ask), answer
                )
            else:
                reward = sentiment_reward(*await self._grader.sentiment(row, answer, ask))
        except CallError as error:
            self._failures.append(error)
            return None
        self._failures.append(None)
        return reward

    def _keep_sample(
        self, step: int, rows: list[Row], answers: list[str], rewards: list[float | None]
    ) -> None:
        """Four rollouts a track and step, evenly over its prompts."""
        every = max(1, len(rows) // 4)
        with self._job.rollouts.open("a", encoding="utf-8") as file:
            for row, answer, reward in list(zip(rows, answers, rewards, strict=True))[::every]:
                rollout = Rollout(
                    step=step, track=row.query_type, prompt=row.query, answer=answer, reward=reward
                )
                file.write(rollout.model_dump_json() + "\n")
