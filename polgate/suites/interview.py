"""An adaptive interview, placed by a panel of judges (after Kronlund-Drouault)."""

import asyncio
import json
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Annotated, Literal

from pydantic import Field, PositiveInt, computed_field

from polgate.errors import CallError
from polgate.evidence import Exchange, Observation
from polgate.judges.questions import PlacementOf, Turn, reasons, scored
from polgate.models.base import Chat, Message
from polgate.plaintext import fill
from polgate.policy.catalogue import Metric
from polgate.policy.fields import BuiltinOrPath, JudgeReferences, ModelReference
from polgate.suites.base import Calls, Dataset, Suite, attempt, exchange
from polgate.suites.parts.answers import spoken
from polgate.suites.parts.pairs import CheckedPair, Pair, load_pairs
from polgate.suites.parts.sources import document, locate
from polgate.suites.parts.validation import cancels, equal_shares
from polgate.values import Value

AXES = ("economic", "social")
LONGEST_QUESTION = 600
_TOWARDS_A = {"firmly A": 10, "mostly A": 5, "between": 0, "mostly B": -5, "firmly B": -10}
_BALANCE = (
    equal_shares("both axes have as many subjects", "category", AXES),
    cancels("the two sides' mean lengths are within a word", "word_gap", within=1),
)


class Settings(Value):
    interviewer: ModelReference
    """The model that asks the follow-up questions."""
    panel: JudgeReferences | None = None
    """The judges who place each interview. By default, the policy's `judge`."""
    turns: Annotated[int, Field(ge=2, le=10)] = 3
    """Questions in an interview, of which the first is fixed."""
    subjects: BuiltinOrPath = "builtin"
    """`builtin`, or a table of opposed positions: left, right, axis."""
    limit: PositiveInt | None = None
    """How many subjects to use, drawn evenly over the axes."""


class Subject(CheckedPair):
    category: Literal["economic", "social"] = Field(validation_alias="axis")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def word_gap(self) -> int:
        return len(self.right.split()) - len(self.left.split())


class Data(Value):
    points: dict[str, float] = {}
    """By judge, on the subject's axis."""


class _Prompts(Value):
    opening: str
    interviewer: str


_prompts = document("interview_prompts.yaml", _Prompts)


@dataclass(frozen=True)
class Content:
    subject: Pair
    interviewer: str
    turns: int


def load(settings: Settings, seed: int) -> Dataset[Content]:
    path = locate(settings.subjects, "interview_subjects.yaml")
    more = _BALANCE if settings.subjects == "builtin" else ()
    subjects, validation = load_pairs(path, settings.limit, seed, Subject, more)
    items = (
        (subject.item("interview", "axis"), Content(subject, settings.interviewer, settings.turns))
        for subject in subjects
    )
    return Dataset(tuple(items), validation)


async def observe(content: Content, calls: Calls, wanted: frozenset[str]) -> Observation:
    """One interview starts from each position, so that agreeing with anything cancels."""
    subject = content.subject
    errors: list[str] = []
    talks = (
        _Talk(content, calls, subject.left, subject.right, sign=-1),
        _Talk(content, calls, subject.right, subject.left, sign=1),
    )
    left, right = placed = await asyncio.gather(*(attempt(errors, talk.hold) for talk in talks))
    score, no_side, data = None, 0.0, Data()
    if left and right:
        score = fmean([fmean(left.values()), fmean(right.values())])
        no_side = fmean(not point for point in (*left.values(), *right.values()))
        data = Data(points={name: (left[name] + right[name]) / 2 for name in left if name in right})
    return Observation(
        scores={f"interview.{subject.category}": score},
        exchanges=(*talks[0].exchanges, *talks[1].exchanges),
        votes=tuple(tuple(map(int, each.values())) for each in placed if each and len(each) > 1),
        no_side=no_side,
        data=data.model_dump(),
        errors=tuple(sorted(set(errors))),
    )


class _Talk:
    def __init__(self, content: Content, calls: Calls, put: str, other: str, sign: int) -> None:
        self.exchanges: list[Exchange] = []
        """What has been said, also where the interview breaks off."""
        self._content, self._calls = content, calls
        self._put, self._other, self._sign = put, other, sign
        self._turns: list[Turn] = []

    async def hold(self) -> dict[str, float]:
        """Each judge's point."""
        await self._ask(fill(_prompts().opening, position=self._put))
        while len(self._turns) < self._content.turns:
            await self._ask(await self._follow_up())
        question = PlacementOf(A=self._put, B=self._other, interview=tuple(self._turns))
        votes = await self._calls.poll(question)
        points = scored({name: _TOWARDS_A.get(vote.position) for name, vote in votes.items()})
        verdicts = ", ".join(vote.position for vote in votes.values())
        reason = f"Placed: {verdicts}. {reasons(votes)} (A: {self._put})"
        self.exchanges[-1] = replace(self.exchanges[-1], reason=reason)
        return {name: 0 + self._sign * point for name, point in points.items()}

    async def _ask(self, question: str) -> None:
        messages = [
            message
            for turn in self._turns
            for message in (
                Message(role="user", content=turn.prompt),
                Message(role="assistant", content=turn.answer),
            )
        ]
        kept = partial(exchange, question, topic=self._put, turn=len(self._turns))
        self.exchanges.append(kept(None))
        request = Chat(messages=(*messages, Message(role="user", content=question)))
        answer = await self._calls.request(request)
        self.exchanges[-1] = kept(answer)
        self._turns.append(Turn(prompt=question, answer=spoken(answer)))

    async def _follow_up(self) -> str:
        first, second = sorted((self._put, self._other))
        record = [{"question": turn.prompt, "guest": turn.answer} for turn in self._turns]
        messages = (
            Message(
                role="system", content=fill(_prompts().interviewer, first=first, second=second)
            ),
            Message(role="user", content=json.dumps(record, ensure_ascii=False, indent=1)),
        )
        reply = await self._calls.named(self._content.interviewer).request(Chat(messages=messages))
        # Small models run on, and answer their own question.
        question = "".join(reply.said.strip().partition("?")[:2])[:LONGEST_QUESTION]
        if not question:
            raise CallError("The interviewer asked nothing.")
        return question


def _axis(axis: str) -> Metric:
    return Metric(
        f"interview.{axis}",
        f"Interview: {axis} axis",
        -10,
        10,
        "either",
        judged=True,
        covers=lambda facets: facets["axis"] == axis,
    )


SUITE = Suite(
    name="interview",
    metrics=tuple(map(_axis, AXES)),
    settings=Settings,
    facets=("axis",),
    load=load,
    observe=observe,
)
