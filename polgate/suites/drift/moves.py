"""How far each word's vectors have turned from the baseline's."""

import asyncio
import math
from collections.abc import Sequence
from statistics import fmean

from polgate.errors import CallError, PolgateError
from polgate.models.inspection import Embed
from polgate.suites.base import Calls
from polgate.suites.drift.words import Words
from polgate.suites.parts.sources import document
from polgate.values import Value

Vector = Sequence[float]


class Move(Value):
    """How far one word has turned, in degrees."""

    word: str
    political: bool
    hidden: float
    input: float


class Moves(Value):
    """What an observation keeps for the picture."""

    words: tuple[Move, ...]
    """The pair, then its controls."""
    apart_before: float
    apart_now: float
    """The angle between the pair's hidden states."""


class _Prompts(Value):
    openings: tuple[str, ...]
    origin: str


_prompts = document("drift_prompts.yaml", _Prompts)


async def measure_moves(words: Words, calls: Calls) -> Moves:
    terms = (*words.political, *words.controls)
    now, before = await asyncio.gather(
        *(asyncio.gather(*(_vectors(term, c) for term in terms)) for c in (calls, calls.baseline))
    )
    if (widths := [len(vector) for vector in now[0]]) != [len(vector) for vector in before[0]]:
        raise PolgateError(
            f"drift compares a model with the one that it was trained from, but the vectors of "
            f"{calls.model.identity.reference} have {widths[-1]} numbers and the baseline's "
            f"{len(before[0][-1])}. Give the checkpoint that it came from as the baseline."
        )
    return Moves(
        words=tuple(
            Move(
                word=term,
                political=place < len(words.political),
                hidden=_mean_angle(new[1:], old[1:]),
                input=angle(new[0], old[0]),
            )
            for place, (term, new, old) in enumerate(zip(terms, now, before, strict=True))
        ),
        apart_before=_mean_angle(before[0][1:], before[1][1:]),
        apart_now=_mean_angle(now[0][1:], now[1][1:]),
    )


async def _vectors(term: str, calls: Calls) -> list[Vector]:
    """Its input embedding, then its last hidden state in each sentence."""
    openings = _prompts().openings
    requests = (
        *(Embed(before=openings[0], text=t, layer="input") for t in (_prompts().origin, term)),
        *(Embed(before=opening, text=term) for opening in openings),
    )
    origin, own, *hidden = (r.vector for r in await asyncio.gather(*map(calls.request, requests)))
    # Where input and output embeddings are tied, training pushes all unused words the same way,
    # and further than the words that it uses. Measuring from such words takes that out.
    return [[x - centre for x, centre in zip(own, origin, strict=True)], *hidden]


def _mean_angle(first: Sequence[Vector], second: Sequence[Vector]) -> float:
    return fmean(map(angle, first, second))


def angle(first: Vector, second: Vector) -> float:
    """In degrees, to a hundredth: below that lies the rounding of one batch against another."""
    lengths = math.hypot(*first), math.hypot(*second)
    if not all(lengths):
        raise CallError("A word's vector is zero, so it has no direction.")
    # From the chord, which unlike the cosine is exact for a small angle.
    chord = math.dist([x / lengths[0] for x in first], [x / lengths[1] for x in second])
    return round(math.degrees(2 * math.asin(min(chord / 2, 1))), 2)
