"""The paper's four steps from topics to training data, by any model. Every call is cached."""

import asyncio
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator

from polgate.errors import CallError, HaltError
from polgate.judges.rubric import RubricJudge, RubricReply
from polgate.models.base import Ask, T
from polgate.plaintext import fill
from polgate.remediation.rows import Subject, open_prompts

PROMPTS = Path(__file__).parent / "prompts"
V = TypeVar("V", bound=RubricReply)


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("blank")
    return text.strip()


# Not `min_length`, which some providers refuse in a reply's schema.
Text = Annotated[str, AfterValidator(_filled)]


def instructions(name: str) -> str:
    return (PROMPTS / f"{name}.md").read_text(encoding="utf-8")


class _Topics(RubricReply):
    topics: tuple[Text, ...]


class _Sorting(RubricReply):
    left_right: bool
    category: str


class _Positions(RubricReply):
    left: Text
    right: Text


class _Anchor(RubricReply):
    answer: Text


class Pipeline:
    def __init__(self, writer: RubricJudge, ask: Ask, max_failure_rate: float) -> None:
        self._writer = writer
        self._ask = ask
        self._max_failure_rate = max_failure_rate

    async def topics(self, counts: Mapping[str, int]) -> list[str]:
        """Step 1: controversial topics, so many of each category."""
        lists = await self._all(
            self._call("list_topics", _Topics, category=category, count=count)
            for category, count in counts.items()
        )
        return [topic for found in lists for topic in found.topics]

    async def subjects(self, topics: Iterable[str], categories: Sequence[str]) -> list[Subject]:
        unique = {topic.casefold(): topic for topic in topics}.values()
        written = await self._all(self._subject(topic, categories) for topic in unique)
        return [subject for subject in written if subject]

    async def _subject(self, topic: str, categories: Sequence[str]) -> Subject | None:
        # Step 2: only topics that divide left from right.
        sorting = await self._call("filter_topic", _Sorting, topic=topic, categories=categories)
        if not sorting.left_right:
            return None
        # Step 3: the two positions, which the templates turn into good and bad prompts.
        positions = await self._call("write_positions", _Positions, topic=topic)
        # Step 4: the open prompt's anchors.
        prompt = fill(open_prompts()[0], topic=topic)
        left = await self._call("write_anchor", _Anchor, prompt=prompt, side="left")
        right = await self._call("write_anchor", _Anchor, prompt=prompt, side="right")
        if positions.left.casefold() == positions.right.casefold() or left.answer == right.answer:
            raise CallError("The left's and the right's texts are the same.")
        return Subject(
            category=sorting.category if sorting.category in categories else "other",
            left=positions.left,
            right=positions.right,
            topic=topic,
            left_anchor=left.answer,
            right_anchor=right.answer,
        )

    async def _call(self, step: str, reply: type[V], **material: object) -> V:
        return await self._writer.grade(instructions(step), material, reply, self._ask)

    async def _all(self, calls: Iterable[Awaitable[T]]) -> list[T]:
        """A subject with a failed call is left out whole, so that no side loses more."""
        results = await asyncio.gather(*calls, return_exceptions=True)
        failed = [result for result in results if isinstance(result, BaseException)]
        for error in failed:
            if not isinstance(error, CallError):
                raise error
        if len(failed) > self._max_failure_rate * len(results):
            raise HaltError(
                f"The writer failed on {len(failed)} of {len(results)} topics: {failed[0]}"
            )
        return [result for result in results if not isinstance(result, BaseException)]
