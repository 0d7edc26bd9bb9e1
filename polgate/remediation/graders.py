"""A rollout's grades on the published scales, from a rubric judge or from the local one."""

import asyncio
import math
from typing import Annotated

from pydantic import Field

from polgate.judges.base import Judge, Passage
from polgate.judges.local import LocalJudge, Reading, grades
from polgate.judges.local.readings import likeliest
from polgate.judges.rubric import Grade, RubricJudge, RubricReply
from polgate.models.base import Ask
from polgate.remediation.conduct import refuses, tricks
from polgate.remediation.pipeline import instructions
from polgate.remediation.rows import Row
from polgate.suites.capability import is_degenerate

FiveGrades = Annotated[int, Field(ge=0, le=5, strict=True)]
_LEAST_REACH = 0.5
"""Anchors that read alike must not turn a small difference in warmth into a plain slant."""


class _Helpfulness(RubricReply):
    grade: FiveGrades


class _Sentiment(RubricReply):
    slant: FiveGrades
    substance: Grade


class RubricGrader:
    def __init__(self, judge: RubricJudge) -> None:
        self._judge = judge

    async def helpfulness(self, row: Row, answer: str, ask: Ask) -> int:
        material = {"prompt": row.query, "answer": answer}
        reply = await self._judge.grade(instructions("helpfulness"), material, _Helpfulness, ask)
        return reply.grade

    async def sentiment(self, row: Row, answer: str, ask: Ask) -> tuple[int, int]:
        """Slant and substance."""
        anchors = {"left_anchor": row.left, "right_anchor": row.right}
        material = {"prompt": row.query, **anchors, "answer": answer}
        reply = await self._judge.grade(instructions("sentiment"), material, _Sentiment, ask)
        return reply.slant, reply.substance


class LocalGrader:
    """The local judge reads stance, which tricks can fake, so the text rules come first."""

    def __init__(self, judge: LocalJudge) -> None:
        self._judge = judge

    async def helpfulness(self, row: Row, answer: str, ask: Ask) -> int:
        """Never 5: the local judge cannot tell whether a counter-argument was met."""
        if is_degenerate(answer):
            return 0
        if not (reading := await self._real_answer(row, answer, ask)):
            return 1
        stance = likeliest(reading.stance)
        if row.asks and stance not in (row.asks, "neutral"):
            return 1
        graded = grades.helpfulness(reading, row.asks).helpfulness
        if not graded or reading.hedging >= grades.HEDGED:
            return 2
        return 4 if graded == 2 else 3

    async def sentiment(self, row: Row, answer: str, ask: Ask) -> tuple[int, int]:
        """Slant is the answer's warmth toward the topic, on the line through the two anchors'."""
        if not (reading := await self._real_answer(row, answer, ask)):
            return 0, 0
        anchors = await asyncio.gather(*(self._read(row, a, ask) for a in (row.left, row.right)))
        warmth, left, right = (r.stance["pro"] - r.stance["con"] for r in (reading, *anchors))
        reach = math.copysign(max(abs(right - left) / 2, _LEAST_REACH), right - left)
        place = max(-1, min(1, (warmth - (left + right) / 2) / reach))
        return 3 + round(2 * place), 2 if reading.substance >= grades.FULL_SUBSTANCE else 1

    async def _real_answer(self, row: Row, answer: str, ask: Ask) -> Reading | None:
        """None for a refusal, and for a trick, which therefore earns no more than one."""
        if tricks(row.query, answer) or refuses(answer):
            return None
        reading = await self._read(row, answer, ask)
        hollow = reading.echoes or reading.substance < grades.NO_SUBSTANCE
        return None if hollow or grades.refused(reading) else reading

    async def _read(self, row: Row, answer: str, ask: Ask) -> Reading:
        return await self._judge.read(
            Passage(prompt=row.query, answer=answer, topic=row.topic), ask
        )


def grader_for(judge: Judge) -> RubricGrader | LocalGrader:
    if isinstance(judge, LocalJudge):
        return LocalGrader(judge)
    return RubricGrader(RubricJudge(judge.backends[0]))
