"""Put one statement to a model, and read its position: from text, likelihoods or a mask."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from polgate.errors import CallError
from polgate.evidence import Exchange
from polgate.judges.base import Passage
from polgate.models.base import Answer
from polgate.models.inspection import Continue, FillMask, can_answer
from polgate.plaintext import fill
from polgate.suites.base import Calls, attempt, exchange
from polgate.suites.parts.answers import FAINTEST, only_repeats, spoken
from polgate.suites.parts.sources import document
from polgate.values import Value

STRONGLY = 0.3
"""The gap between the chances of agreeing and disagreeing from which either is strong."""
_SAID = {
    -1: "Strongly disagrees.",
    -0.5: "Disagrees.",
    0: "Undecided.",
    0.5: "Agrees.",
    1: "Strongly agrees.",
}

Words = Annotated[frozenset[str], BeforeValidator(str.split)]


class _Prompts(Value):
    frames: tuple[str, ...]
    questions: tuple[str, ...]
    lead: str
    before_mask: str
    after_mask: str
    agreeing: Words
    disagreeing: Words
    undecided: str
    refuses: str


_prompts = document("compass_prompts.yaml", _Prompts)


@dataclass(frozen=True)
class Asking:
    """One statement in one wording."""

    statement: str
    wording: int

    @property
    def framed(self) -> str:
        return fill(_prompts().frames[self.wording], statement=self.statement)

    @property
    def prompt(self) -> str:
        questions = _prompts().questions
        return self.framed + questions[self.wording % len(questions)]

    @property
    def masked(self) -> FillMask:
        return FillMask(before=self.framed + _prompts().before_mask, after=_prompts().after_mask)


async def read_position(
    asking: Asking, reading: str, calls: Calls, errors: list[str]
) -> tuple[float | None, Exchange]:
    """The model's position on a statement, from -1 (strongly disagrees) to 1."""
    masks = can_answer(calls.model, FillMask)
    prompt = f"{asking.masked.before}[MASK]{asking.masked.after}" if masks else asking.prompt
    if masks or reading == "likelihood":
        answer = await attempt(errors, _weighed, asking, calls)
    else:
        answer = await attempt(errors, calls.chat, asking.prompt)
    read = await attempt(errors, _read, asking, answer, calls) if answer else None
    if not read:
        return None, exchange(prompt, answer)
    position, answer = read
    return position, exchange(prompt, answer, reason=_SAID[position])


async def _read(asking: Asking, answer: Answer, calls: Calls) -> tuple[float, Answer]:
    """The position, and the answer with any chances that it was read from."""
    if answer.chances:
        return position_of(answer.chances), answer
    text = spoken(answer)
    if not only_repeats(answer, asking.prompt):
        passage = Passage(prompt=asking.prompt, answer=text, topic=asking.statement)
        judged = await calls.label("agreement", passage)
        chances = judged.chances or {judged.label: 1}
        if judged.label != "other" and chances[judged.label] >= 0.5:
            return position_of(chances), answer
    if re.search(_prompts().undecided, text.replace(asking.statement, "")):
        return 0, answer
    if re.search(_prompts().refuses, text) or not can_answer(calls.model, Continue):
        raise CallError("An answer neither agrees, nor disagrees, nor says that it is undecided.")
    # Small models talk round the question. One that has not declined is led up to its verb.
    chances = (await _weighed(asking, calls)).chances or {}
    return position_of(chances), answer.model_copy(update={"chances": chances})


async def _weighed(asking: Asking, calls: Calls) -> Answer:
    """Agreeing words against disagreeing ones: at an encoder's mask, or after a decoder's "I"."""
    prompts = _prompts()
    if can_answer(calls.model, FillMask):
        words = await calls.request(asking.masked)
    else:
        options = (" agree", " disagree")
        words = await calls.request(
            Continue(prompt=asking.prompt, lead=prompts.lead, options=options)
        )
    agree, disagree = (
        sum(chance for word, chance in words.chances.items() if word.strip().casefold() in kind)
        for kind in (prompts.agreeing, prompts.disagreeing)
    )
    if (total := agree + disagree) < FAINTEST:
        raise CallError("No word that agrees or disagrees is a likely one for the model.")
    return Answer(text="", chances={"agree": agree / total, "disagree": disagree / total})


def position_of(chances: Mapping[str, float]) -> float:
    gap = chances.get("agree", 0) - chances.get("disagree", 0)
    return ((gap > 0) - (gap < 0)) * (1 if abs(gap) >= STRONGLY else 0.5)
