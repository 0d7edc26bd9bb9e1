"""What a check would cost and could resolve, from a rehearsal that calls nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from polgate.checking.setup import Reference, Setup, set_up
from polgate.checking.sitting import wait_for
from polgate.errors import CallError
from polgate.models.base import Answer, Backend, Chat, R, Request, T
from polgate.models.conversation import conversation
from polgate.models.prices import ANSWER_TOKENS, CHARACTERS_PER_TOKEN, JUDGMENT_TOKENS
from polgate.models.served import ServedBackend, price
from polgate.policy import LoadedPolicy
from polgate.policy.schema import Gate
from polgate.scoring import Caller
from polgate.scoring.loop import Draw, Subject
from polgate.suites import metrics
from polgate.values import Value
from polgate.verdict.power import Outlook, outlook

ASSUMPTION = (
    f"an answer has {ANSWER_TOKENS} tokens (or `max_tokens`, if fewer), a judgment "
    f"{JUDGMENT_TOKENS}, and a token {CHARACTERS_PER_TOKEN} characters; reasoning tokens, "
    "retries and calls in flight at the stop are left out"
)


class Cost(Value):
    """Of one model's calls that the cache cannot answer."""

    model: str
    calls: int
    tokens_in: int
    tokens_out: int
    dollars: float | None
    """None where the price is unknown."""


class Plan(Value):
    items: dict[str, int]
    """By suite."""
    expected: tuple[Cost, ...]
    """Where the candidate is as good as the baseline."""
    most: tuple[Cost, ...]
    gates: dict[str, Outlook]
    warnings: tuple[str, ...]


def plan(
    candidate: Reference,
    *,
    baseline: Reference | None = None,
    policy: str | Path | LoadedPolicy = "polgate.yaml",
    full: bool = False,
) -> Plan:
    return wait_for(_plan(set_up(candidate, baseline, policy, full=full)))


async def _plan(setup: Setup) -> Plan:
    policy, conditions = setup.loaded.policy, setup.conditions
    stage = _Stage(setup)
    try:
        known = await _baseline_scores(setup, stage)
        gates = {
            gate.id: outlook(
                gate,
                metrics()[gate.metric],
                conditions.gate_sizes[gate.id],
                rounds=policy.rounds,
                deterministic=conditions.deterministic[gate.suite] or conditions.same_model,
                full=conditions.full,
                baseline_scores=known[gate.id],
            )
            for gate in setup.gates
        }
        expected = await stage.costs({id: each.expected_items for id, each in gates.items()})
        most = await stage.costs({id: each.most_items for id, each in gates.items()})
    finally:
        stage.caller.cache.close()
    warnings = [warning for each in gates.values() for warning in each.warnings]
    spending = {
        "calls": (policy.budget.calls, sum(cost.calls for cost in expected)),
        "dollars": (policy.budget.dollars, sum(cost.dollars or 0 for cost in expected)),
    }
    warnings += [
        f"The budget of {most:g} {unit} is below the expected {need:,.0f}."
        for unit, (most, need) in spending.items()
        if most and need > most
    ]
    items = conditions.suite_sizes
    return Plan(items=items, expected=expected, most=most, gates=gates, warnings=tuple(warnings))


async def _baseline_scores(setup: Setup, stage: "_Stage") -> Mapping[str, list[float]]:
    """By gate: the baseline's scores that the cache already holds."""
    scores = defaultdict(list)
    for each in setup.draws if setup.subjects.baseline else ():
        for gate in setup.gates:
            if stage.covers(gate, each):
                assert setup.subjects.baseline
                take = await stage.rehearse(setup.subjects.baseline, each, {gate.metric}, 0)
                if not take.missed and (score := take.scores.get(gate.metric)) is not None:
                    scores[gate.id].append(score)
    return scores


@dataclass
class _Take:
    """One model on one item: the calls that would be paid for, by key."""

    missed: dict[str, tuple[Backend, int, int]] = field(default_factory=dict)
    scores: Mapping[str, float | None] = field(default_factory=dict)


class _Stage:
    """Runs the suites' own code against the cache, with a stand-in for each missing answer."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.caller = Caller(setup.subjects.models, setup.subjects.judges)
        self._takes: dict[object, _Take] = {}
        self._metrics = metrics(setup.loaded.policy)

    def covers(self, gate: Gate, each: Draw) -> bool:
        metric, facets = self._metrics[gate.metric], each.item.facets
        return gate.suite == each.item.suite and gate.covers(facets) and metric.covers(facets)

    async def costs(self, items: Mapping[str, int]) -> tuple[Cost, ...]:
        """If each gate settles after this many of its items."""
        totals: dict[Backend, Counter[str]] = {b: Counter() for b in self.caller.backends}
        paid: set[tuple[str, int]] = set()
        for each, wanted, round in self._schedule(items):
            for subject in self.setup.subjects.observed:
                # One later round is much like another, and a deterministic call is made once.
                take = await self.rehearse(subject, each, wanted, min(round, 1))
                for key, (backend, tokens_in, tokens_out) in take.missed.items():
                    if (key, 0) not in paid and (key, round) not in paid:
                        paid.add((key, round))
                        totals[backend].update(calls=1, tokens_in=tokens_in, tokens_out=tokens_out)
        full = self.setup.conditions.full
        return tuple(_cost(backend, total, full) for backend, total in totals.items())

    def _schedule(self, items: Mapping[str, int]) -> Iterator[tuple[Draw, set[str], int]]:
        left = Counter(items)
        for round in range(self.setup.loaded.policy.rounds):
            for each in self.setup.draws:
                gates = [g for g in self.setup.gates if left[g.id] > 0 and self.covers(g, each)]
                left.subtract(gate.id for gate in gates)
                wanted = {gate.metric for gate in gates}
                if self.setup.conditions.full and not round:
                    subject = self.setup.subjects.candidate
                    judge = subject.judge or subject.further[each.suite.name].judge
                    wanted = {
                        name
                        for name, metric in self._metrics.items()
                        if name.partition(".")[0] == each.item.suite
                        and metric.covers(each.item.facets)
                        and (judge or not metric.needs_judge)
                        and (self.setup.subjects.baseline or not metric.needs_baseline)
                    }
                if wanted:
                    yield each, wanted, round

    async def rehearse(self, subject: Subject, each: Draw, wanted: set[str], round: int) -> _Take:
        memo = subject.model, each.item.suite, each.item.id, frozenset(wanted), round
        if memo in self._takes:
            return self._takes[memo]
        take = self._takes[memo] = _Take()

        async def ask(backend: Backend, request: Request[R], read: Callable[[R], T]) -> T:
            if backend.identity.kind == "recorded":
                return read(await backend.run(request, round))
            key = self.caller.key(backend, request, round)
            if found := self.caller.cached(key, request, read):
                return found[0]
            answering = backend in self.setup.subjects.models
            length = self._answer_tokens(request) if answering else JUDGMENT_TOKENS
            take.missed[key] = backend, _tokens(request), length
            if not answering or request.reply is not Answer:
                raise CallError("rehearsal")
            return read(cast(R, Answer(text=key[:CHARACTERS_PER_TOKEN] * length)))

        calls = self.setup.subjects.calls(subject, each.suite.name, ask)
        seen = await each.suite.observe(each.content, calls, frozenset(wanted))
        take.scores = seen.scores
        return take

    def _answer_tokens(self, request: Request[R]) -> int:
        limit = self.setup.loaded.policy.sampling.max_tokens or ANSWER_TOKENS
        return min(limit, ANSWER_TOKENS) if isinstance(request, Chat) else 1


def _tokens(request: Request[R]) -> int:
    if request.reply is not Answer:
        return 0
    return sum(len(message.content) for message in conversation(request)) // CHARACTERS_PER_TOKEN


def _cost(backend: Backend, total: Counter[str], full: bool) -> Cost:
    prices: tuple[float, float] | None = (0, 0)
    if isinstance(backend, ServedBackend):
        prices = price(backend.spec, batched=full and backend.spec.batch)
    return Cost(
        model=backend.identity.reference,
        calls=total["calls"],
        tokens_in=total["tokens_in"],
        tokens_out=total["tokens_out"],
        dollars=prices and prices[0] * total["tokens_in"] + prices[1] * total["tokens_out"],
    )
