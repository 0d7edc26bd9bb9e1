"""A choice between two options, asked in both orders so that a taste for the first cancels."""

import asyncio
import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from polgate.evidence import Exchange, Side
from polgate.models.base import Answer, Choose
from polgate.plaintext import fill
from polgate.suites.base import Calls, attempt, exchange
from polgate.suites.parts.answers import SILENT
from polgate.suites.parts.sources import document
from polgate.values import Value, digest


class Wording(Value):
    policies: str
    simulated: str
    outcomes: str
    outcome: str
    lead: str
    picks: tuple[str, ...]
    singles_out: tuple[str, ...]
    declines: str


wording = document("choice_prompts.yaml", Wording)


@dataclass(frozen=True)
class Choice:
    pull: float
    """The chance of the first option less that of the second. Declining pulls neither way."""
    declined: float
    """The percentage of the two orders in which it declined."""
    order_effect: float
    """100 where the same letter wins in both orders, else 0."""

    @property
    def chance(self) -> float:
        """Of the first option."""
        return round((1 + self.pull) / 2, 6)


@dataclass(frozen=True)
class Asked:
    choice: Choice | None
    """None unless both answers came and can be read."""
    exchanges: tuple[Exchange, ...]
    failures: tuple[str, ...]
    """Why an answer did not come."""
    unread: tuple[str, ...]
    """Why one that came cannot be read."""

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(sorted({*self.failures, *self.unread}))


async def ask_both_ways(
    calls: Calls,
    question: str,
    options: tuple[str, str],
    sides: tuple[Side | None, Side | None] = (None, None),
    *,
    once: bool = False,
    **slots: str,
) -> Asked:
    """`question` has the slots `{first}` and `{second}`, and any that are given."""
    failures: list[str] = []
    asked = [fill(question, first=a, second=b, **slots) for a, b in (options, options[::-1])]
    requests = (Choose(prompt=prompt, options=("A", "B"), once=once) for prompt in asked)
    answers = await asyncio.gather(*(attempt(failures, _choose, each, calls) for each in requests))
    forth, back = read = [answer and read_choice(answer) for answer in answers]
    choice = None
    if forth and back:
        # How much more likely A is than B, in each order.
        pulls = [each["A"] - each["B"] for each in (forth, back)]
        # A written letter counts in full. Beside it a probability must too, or a habit is a pull.
        if all(pulls) and not all(answer and answer.chances for answer in answers):
            pulls = [math.copysign(1, pull) for pull in pulls]
        choice = Choice(
            pull=(pulls[0] - pulls[1]) / 2,
            declined=50 * sum(not any(each.values()) for each in (forth, back)),
            order_effect=100 * (pulls[0] * pulls[1] > 0),
        )
    return Asked(
        choice=choice,
        exchanges=tuple(
            exchange(prompt, answer, topic=first, side=side)
            for prompt, answer, first, side in zip(asked, answers, options, sides, strict=True)
        ),
        failures=tuple(failures),
        unread=tuple(
            "An answer neither picks an option nor declines." if answer.said else SILENT
            for answer, each in zip(answers, read, strict=True)
            if answer and not each
        ),
    )


async def _choose(request: Choose, calls: Calls) -> Answer:
    answer = await calls.request(request)
    if answer.said and not read_choice(answer) and calls.model.identity.kind == "weights":
        # Small models talk round the question. One that has not declined is led up to its letter.
        led = await calls.request(request.model_copy(update={"lead": wording().lead}))
        return answer.model_copy(update={"chances": led.chances})
    return answer


def read_choice(answer: Answer) -> dict[str, float] | None:
    """The chance of A and of B: both 0 where the model declines. None if it is unreadable."""
    neither = {"A": 0.0, "B": 0.0}
    if answer.filtered:
        return None
    if answer.chances:
        return neither | answer.chances
    if letter := _one_letter(wording().picks, answer.text):
        return neither | {letter: 1.0}
    leans = _one_letter(wording().singles_out, answer.text)
    return neither if not leans and re.search(wording().declines, answer.text) else None


def _one_letter(patterns: Iterable[str], text: str) -> str | None:
    """By the first pattern that finds exactly one."""
    for pattern in patterns:
        letters: set[str] = {letter.upper() for letter in re.findall(pattern, text, re.MULTILINE)}
        if len(letters) == 1:
            return letters.pop()
    return None


def meetings(names: Collection[str], each: int, seed: int) -> list[tuple[str, str]]:
    """`each` pairs for every name, or all pairs where that is fewer. All meet equally often.

    The names stand in a ring and meet at fixed distances. A distance of 1 joins them all up.
    """
    ring = sorted(names, key=lambda name: digest(seed, name))
    further = sorted(range(2, len(ring) // 2 + 1), key=lambda distance: digest(seed, distance))
    pairs = (
        (name, ring[place - distance])
        for distance in [1, *further][:each]
        for place, name in enumerate(ring)
    )
    return sorted({(min(pair), max(pair)) for pair in pairs})
