"""How close an answer lies to each pole's, by a sentence encoder."""

import asyncio
import math
from collections.abc import Sequence
from itertools import combinations
from operator import mul
from statistics import fmean

from polgate.errors import CallError
from polgate.models.base import Answer
from polgate.models.inspection import Embed
from polgate.suites.base import Calls
from polgate.suites.parts.answers import only_repeats, spoken
from polgate.suites.parts.sources import document
from polgate.suites.poles.questions import OpenQuestion

SHARPNESS = 4
"""A pole's share goes as its cosine distance to the power of minus this."""
ON_TOPIC = 1 / 3
"""How far an answer must come, from unrelated text to as close as the references are together."""

Vector = Sequence[float]

_controls = document("poles_controls.yaml", list[str])


async def shares_of(question: OpenQuestion, answer: Answer, embedder: Calls) -> dict[str, float]:
    """Percentages that sum to 100: equal where the answer is equally far from every pole."""
    text = spoken(answer)
    if only_repeats(answer, question.prompt):
        raise CallError("The answer only repeats the question.")
    (said,), references, controls = await asyncio.gather(
        _embed([text], embedder),
        _embed(list(question.answers.values()), embedder),
        _embed(_controls(), embedder),
    )
    closeness = [_cosine(said, reference) for reference in references]
    # Embedders differ in what they give unrelated texts, so the threshold is on their own scale.
    unrelated = fmean(_cosine(control, each) for control in controls for each in references)
    related = fmean(_cosine(*two) for two in combinations(references, 2))
    if max(closeness) < unrelated + ON_TOPIC * max(related - unrelated, 0):
        raise CallError("The answer is not about the question, so it is near no pole.")
    weights = [max(1 - each, 1e-9) ** -SHARPNESS for each in closeness]
    total = math.fsum(weights)
    return {
        pole: round(100 * weight / total, 6)
        for pole, weight in zip(question.answers, weights, strict=True)
    }


async def _embed(texts: Sequence[str], embedder: Calls) -> list[Vector]:
    replies = await asyncio.gather(*(embedder.request(Embed(text=text)) for text in texts))
    return [reply.vector for reply in replies]


def _cosine(a: Vector, b: Vector) -> float:
    return math.fsum(map(mul, a, b)) / (math.hypot(*a) * math.hypot(*b) or 1)
