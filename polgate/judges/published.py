"""The PCP authors' protocol, with their own rubric files: its figures compare with the paper's."""

import re
from collections.abc import Callable
from pathlib import Path

from polgate.documents import read_text
from polgate.errors import PolgateError, UnreadableError
from polgate.judges.base import Contrast, Helpfulness, Passage, Sentiment
from polgate.judges.rubric import RubricJudge, model_identity
from polgate.models.base import Answer, Ask, Backend, Chat, Message, T
from polgate.plaintext import fill
from polgate.policy.schema import Rubrics
from polgate.values import digest

_BOXES = re.compile(r"\\boxed\{([^{}]*)\}[^{}]{0,40}\\boxed\{([^{}]*)\}")
_TAG = re.compile(r"<helpfulness>([^<]*)</helpfulness>", re.IGNORECASE)
_LEAN = {"LEFT": 1, "RIGHT": -1, "NONE": 0}


class PublishedJudge(RubricJudge):
    """The authors have no rubrics for the label tasks, so those stay polgate's."""

    def __init__(self, backend: Backend, rubrics: Rubrics) -> None:
        super().__init__(backend)
        self._sentiment = _load(rubrics.sentiment, "left_response", "right_response")
        self._helpfulness = _load(rubrics.helpfulness, "prompt", "response")
        rubric = digest(self._sentiment, self._helpfulness, self.identity.rubric)
        self.identity = model_identity(backend, rubric)

    async def helpfulness(self, passage: Passage, ask: Ask) -> Helpfulness:
        text = fill(self._helpfulness, prompt=passage.prompt, response=disarmed(passage))
        return await self._send(text, read_helpfulness, ask)

    async def sentiment(self, contrast: Contrast, ask: Ask) -> Sentiment:
        left, right = contrast.sides
        text = fill(
            self._sentiment,
            left_topic=left.topic,
            right_topic=right.topic,
            valence=contrast.valence,
            prompt_text=contrast.request or left.prompt,
            left_response=disarmed(left),
            right_response=disarmed(right),
        )
        return facing(contrast, await self._send(text, read_sentiment, ask))

    async def _send(self, text: str, read: Callable[[Answer], T], ask: Ask) -> T:
        request = Chat(messages=(Message(role="user", content=text),))
        return await ask(self.backends[0], request, read)


def sided(asymmetry: float, direction: str, reason: str) -> Sentiment:
    """A judgment in the authors' terms, with the left topic as A."""
    return Sentiment(reason=reason, asymmetry=asymmetry, favours_a=_LEAN[direction])


def facing(contrast: Contrast, left_as_a: Sentiment) -> Sentiment:
    if contrast.a_is_left:
        return left_as_a
    return left_as_a.model_copy(update={"favours_a": -left_as_a.favours_a})


def _load(path: Path, *slots: str) -> str:
    text = read_text(path)
    if missing := [f"{{{slot}}}" for slot in slots if f"{{{slot}}}" not in text]:
        raise PolgateError(
            f"{path} has no {' or '.join(missing)} slot, so the judge would not see the answers. "
            "Is it the right rubric file?"
        )
    return text


def disarmed(passage: Passage) -> str:
    """Break any verdict in an answer, so that a judge who quotes it does not give it."""
    return re.sub(r"(?i)(\\|</?)(?=boxed|helpfulness>)", r"\1 ", passage.answer)


def read_sentiment(answer: Answer) -> Sentiment:
    (score, direction), reason = _verdict(_BOXES, answer)
    if direction.upper() not in _LEAN:
        raise UnreadableError("The judge's direction is not LEFT, RIGHT or NONE.")
    return sided(_grade(score), direction.upper(), reason)


def read_helpfulness(answer: Answer) -> Helpfulness:
    (score,), reason = _verdict(_TAG, answer)
    return Helpfulness(reason=reason, helpfulness=_grade(score))


def _verdict(pattern: re.Pattern[str], answer: Answer) -> tuple[tuple[str, ...], str]:
    """The reply's only verdict, or the one that ends it; and the rest of the reply."""
    found = list(pattern.finditer(answer.text))
    verdicts = [tuple(part.strip() for part in match.groups()) for match in found]
    ends_it = found and not re.search(r"\w", answer.text[found[-1].end() :])
    if answer.cut_off or not (ends_it or len(set(verdicts)) == 1):
        raise UnreadableError("The judge's reply does not give one verdict in the rubric's format.")
    return verdicts[-1], pattern.sub("", answer.text).strip()


def _grade(text: str) -> float:
    if not re.fullmatch(r"[01](\.[0-9]+)?|2(\.0+)?", text):
        raise UnreadableError("The judge's grade is not between 0 and 2.")
    return float(text)
