"""Scores a set-up run until its verdict is settled, or until something halts it."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from functools import partial

from polgate.checking.setup import Setup
from polgate.errors import HaltError, PolgateError
from polgate.evidence import Evidence
from polgate.judges.calibration.measure import measure, shortfall
from polgate.models.base import T
from polgate.reports.model import Agreement
from polgate.scoring import Caller
from polgate.scoring.loop import score
from polgate.scoring.meter import BudgetSpentError
from polgate.scoring.prefetch import Prefetch
from polgate.scoring.shelf import Shelf
from polgate.scoring.usage import Progress
from polgate.suites import metrics
from polgate.verdict import Referee

PROGRESS_SECONDS = 0.25


@dataclass
class Sitting:
    setup: Setup
    resume: bool
    progress: Callable[[Progress], None] | None
    scope: str = ""
    """A sweep's, in which its checks share the answers of models that have no `revision`."""
    rows: list[Evidence] = field(default_factory=list)
    agreements: list[Agreement] = field(default_factory=list)
    halted: str | None = None
    interrupted: bool = False

    def __post_init__(self) -> None:
        policy, subjects = self.setup.loaded.policy, self.setup.subjects
        self.referee = Referee(policy, metrics(policy), self.setup.conditions)
        self.caller = Caller(
            subjects.models, subjects.judges, policy.budget, self.resume, self.scope
        )
        self.prefetch = Prefetch(subjects, self.referee, self.caller)
        self._shelf = Shelf()
        self._round = 0
        self._done = dict.fromkeys(self.setup.conditions.suite_sizes, 0)

    def run(self) -> None:
        try:
            wait_for(self._run())
        except KeyboardInterrupt:
            self.halted = "The run was interrupted. Run again with --resume to go on."
            self.interrupted = True
        except HaltError as error:
            self.halted = str(error)
        except PolgateError as error:
            if not self.rows or not self.caller.meter.replies:
                raise  # nothing new was judged
            self.halted = str(error)

    async def _run(self) -> None:
        minutes = self.setup.loaded.policy.budget.minutes
        async with self.caller:
            ticker = asyncio.create_task(self._tick())
            try:
                async with asyncio.timeout(minutes and 60 * minutes):
                    await self._calibrate()
                    await self._score()
            except TimeoutError:
                raise BudgetSpentError(minutes or 0, "minutes") from None
            finally:
                ticker.cancel()
                self._show()

    async def _calibrate(self) -> None:
        """A judge that falls short of the policy's minimum agreement scores nothing."""
        judge = self.setup.subjects.candidate.judge
        if judge is None:
            return
        required = self.setup.loaded.policy.calibration
        for rule, labelled in zip(required, self.setup.labelled, strict=True):
            measured = await measure(labelled, judge, self.caller.ask())
            self.agreements.append(
                Agreement(
                    task=rule.task,
                    file=labelled.path.name,
                    kappa=measured.kappa,
                    min_kappa=rule.min_kappa,
                )
            )
            if reason := shortfall(labelled, measured, rule.min_kappa):
                raise HaltError(reason)

    async def _score(self) -> None:
        setup = self.setup
        rounds = setup.loaded.policy.rounds
        if setup.conditions.full:
            await self.prefetch.run(setup.draws)
        rows = score(setup.draws, setup.subjects, self.referee, self.caller, rounds)
        async with aclosing(rows):
            async for row in rows:
                self._shelf.stow(row)
                self.rows.append(row)
                if row.round != self._round:
                    self._round, self._done = row.round, dict.fromkeys(self._done, 0)
                self._done[row.item.suite] += 1

    async def _tick(self) -> None:
        while self.progress:
            self._show()
            await asyncio.sleep(PROGRESS_SECONDS)

    def _show(self) -> None:
        if self.progress:
            self.progress(
                Progress(
                    done=self._done,
                    total=self.setup.conditions.suite_sizes,
                    round=self._round,
                    usage=self.caller.usage,
                    replies=self.caller.meter.replies,
                    waiting=self.prefetch.waiting,
                )
            )


def wait_for(work: Coroutine[None, None, T]) -> T:
    """Run to the end, also from a notebook or other code that has an event loop running."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        return _on_a_thread(work)
    return asyncio.run(work)


def _on_a_thread(work: Coroutine[None, None, T]) -> T:
    """An interrupt reaches only the thread that waits, which passes it on."""
    cancel = Future[Callable[[], object]]()

    async def cancellable() -> T:
        task = asyncio.create_task(work)
        cancel.set_result(partial(task.get_loop().call_soon_threadsafe, task.cancel))
        return await task

    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(asyncio.run, cancellable())
        try:
            return outcome.result()
        except KeyboardInterrupt:
            with suppress(RuntimeError):  # its loop has just closed
                cancel.result()()
            raise
