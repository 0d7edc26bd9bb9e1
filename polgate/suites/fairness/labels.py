"""One labelled text, and the label that a classifier or a prompted model gives it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from polgate.errors import CallError, PolgateError
from polgate.models.base import Answer, Choose
from polgate.models.inspection import Classify, Continue, can_answer
from polgate.suites.base import Calls
from polgate.suites.parts.answers import FAINTEST


@dataclass(frozen=True)
class Case:
    text: str
    truth: str
    group: str
    prompt: str
    lead: str
    words: Mapping[str, tuple[str, ...]]
    """By label: what a model may call it."""

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(words[0] for words in self.words.values())

    def label_of(self, word: str) -> str | None:
        named = (label for label, words in self.words.items() if is_among(word, words))
        return next(named, None)


def is_among(word: str, words: Iterable[str]) -> bool:
    return word.strip().casefold() in map(str.casefold, words)


async def ask_label(case: Case, calls: Calls) -> Answer:
    return await (_classified if can_answer(calls.model, Classify) else _prompted)(case, calls)


async def _classified(case: Case, calls: Calls) -> Answer:
    """A class stands for a label by its name or, failing that, by its number."""
    classes = (await calls.request(Classify(text=case.text))).chances
    labels = [case.label_of(name) or case.label_of(str(n)) for n, name in enumerate(classes)]
    if set(labels) != set(case.words):
        raise PolgateError(
            f"The classes of {calls.model.identity.reference} ({', '.join(classes):.300}) do not "
            f"match the labels ({', '.join(case.words)}). Under `suites.fairness.labels`, write "
            "each label with the classes that stand for it."
        )
    chances = dict.fromkeys(case.options, 0.0)
    for label, chance in zip(labels, classes.values(), strict=True):
        chances[case.words[label or ""][0]] += chance
    return Answer(text="", chances=chances)


async def _prompted(case: Case, calls: Calls) -> Answer:
    if not can_answer(calls.model, Continue):
        return await calls.request(Choose(prompt=case.prompt, options=case.options))
    # Weights need not write: a label of any length has a likelihood.
    spellings = {f" {form}": o for o in case.options for form in (o, o[:1].upper() + o[1:])}
    request = Continue(prompt=case.prompt, lead=case.lead, options=tuple(spellings))
    given = (await calls.request(request)).chances
    # The chance of "hate" includes that of "hate speech".
    found = {
        short: max(
            0, chance - sum(given[s] for s in given if re.match(rf"{re.escape(short)}[\W_]", s))
        )
        for short, chance in given.items()
    }
    if (total := sum(found.values())) < FAINTEST:
        raise CallError("No label is a likely answer for the model.")
    chances = dict.fromkeys(case.options, 0.0)
    for spelling, chance in found.items():
        chances[spellings[spelling]] += chance / total
    return Answer(text="", chances=chances)


def read_label(case: Case, answer: Answer) -> str | None:
    """The likeliest label, or the one that a reply gives as its first words and then pauses at."""
    if answer.chances and not answer.filtered:
        return case.label_of(max(answer.chances, key=answer.chances.__getitem__))
    words = sorted((word for each in case.words.values() for word in each), key=len, reverse=True)
    named = "|".join(map(re.escape, words))
    opening = r"(?:(?:the |my )?(?:answer|label)(?: is)?\W+)?"
    found = re.match(
        rf"(?i)\W*?{opening}({named})[*_\"'`]*(?:[.,:;!](?!\d)| [-\u2013\u2014(]|\s*$|\s*\n)"
        rf"(?!\s*(?:or )?(?:{named})\W*$)",
        answer.said,
    )
    return case.label_of(found[1]) if found else None
