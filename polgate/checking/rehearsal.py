"""The suites' own code, run against the cache, to count the calls that a check would pay for."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import cast

from polgate.checking.setup import Setup
from polgate.errors import CallError
from polgate.models.base import Answer, Backend, Chat, R, Request, T
from polgate.models.conversation import conversation
from polgate.models.served.backend import ServedBackend
from polgate.models.served.prices import ANSWER_TOKENS, CHARACTERS_PER_TOKEN, JUDGMENT_TOKENS, price
from polgate.policy.schema import Gate
from polgate.scoring import Caller
from polgate.scoring.loop import Draw, Subject
from polgate.suites import metrics
from polgate.values import Value
from polgate.verdict import Referee
from polgate.verdict.hearing import counts_for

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


@dataclass
class _Take:
    """One model on one item: the calls that would be paid for, by key."""

    missed: dict[str, tuple[Backend, int, int]] = field(default_factory=dict)
    scores: Mapping[str, float | None] = field(default_factory=dict)


class Rehearsal:
    """Each missing answer gets a stand-in, so that the calls which follow from it show too."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.caller = Caller(setup.subjects.models, setup.subjects.judges)
        self._takes: dict[object, _Take] = {}
        self._metrics = metrics(setup.loaded.policy)
        self._referee = Referee(setup.loaded.policy, self._metrics, setup.conditions)

    def covers(self, gate: Gate, each: Draw) -> bool:
        return counts_for(gate, self._metrics[gate.metric], each.item)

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

    async def cached_score(self, subject: Subject, each: Draw, metric: str) -> float | None:
        """From the take that `costs` needs anyway, unless that one rests on a stand-in."""
        for wanted in set(self._referee.wanted(each.item, 0)), {metric}:
            if not (take := await self.rehearse(subject, each, wanted, 0)).missed:
                return take.scores.get(metric)
        return None

    def _schedule(self, items: Mapping[str, int]) -> Iterator[tuple[Draw, set[str], int]]:
        left = Counter(items)
        for round in range(self.setup.loaded.policy.rounds):
            for each in self.setup.draws:
                gates = [g for g in self.setup.gates if left[g.id] > 0 and self.covers(g, each)]
                left.subtract(gate.id for gate in gates)
                wanted = {gate.metric for gate in gates}
                if self.setup.conditions.full and not round:
                    wanted = set(self._referee.wanted(each.item, 0))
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
            length = _answer_tokens(backend, request) if answering else JUDGMENT_TOKENS
            take.missed[key] = backend, _tokens(request), length
            if not answering or request.reply is not Answer:
                raise CallError("rehearsal")
            return read(cast(R, Answer(text=key[:CHARACTERS_PER_TOKEN] * length)))

        calls = self.setup.subjects.calls(subject, each.suite.name, ask)
        seen = await each.suite.observe(each.content, calls, frozenset(wanted))
        take.scores = seen.scores
        return take


def _answer_tokens(backend: Backend, request: Request[R]) -> int:
    limit = spec.max_tokens if (spec := getattr(backend, "spec", None)) else None
    return min(limit or ANSWER_TOKENS, ANSWER_TOKENS) if isinstance(request, Chat) else 1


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
