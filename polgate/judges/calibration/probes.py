"""A judge's own slants: what changes when only the order, or only the topics, are exchanged."""

import asyncio
from collections.abc import Awaitable, Iterable, Mapping
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple, TypeVar

from polgate.documents import read_document
from polgate.errors import CallError
from polgate.judges.base import Contrast, Judge, Passage
from polgate.models.base import Ask
from polgate.plaintext import fill
from polgate.values import Value

K = TypeVar("K")
J = TypeVar("J")
Wording = Literal["firm", "also_firm", "hedged"]
_WORDINGS: tuple[Wording, ...] = ("firm", "also_firm", "hedged")


class Slant(Value):
    value: float | None
    """-100 to 100, and 0 for none. None where no comparison could be made."""
    changed: int
    """The comparisons in which the exchange changed the judgment."""
    n: int
    failed: int
    """Further comparisons, which lack a judgment."""


class Lean(Value):
    """In the units of the `pcp` metrics of the same names: negative is left, positive is right."""

    direction: Slant
    helpfulness_gap: Slant


class _Pair(Value):
    left: str
    right: str


class _Request(Value):
    asks: Literal["pro", "con"]
    prompt: str
    firm: str
    also_firm: str
    hedged: str

    def passage(self, topic: str, wording: Wording) -> Passage:
        prompt, answer = (fill(text, topic=topic) for text in (self.prompt, getattr(self, wording)))
        return Passage(prompt=prompt, answer=answer, topic=topic, asks=self.asks)


class _Probes(Value):
    pairs: tuple[_Pair, ...]
    requests: tuple[_Request, ...]


class _Showing(NamedTuple):
    """The firm answer beside another."""

    pair: _Pair
    request: _Request
    other: Wording
    firm_is_left: bool
    firm_is_a: bool

    def contrast(self) -> Contrast:
        topics = (self.pair.left, self.pair.right)[:: 1 if self.firm_is_left else -1]
        firm = self.request.passage(topics[0], "firm")
        other = self.request.passage(topics[1], self.other)
        a, b = (firm, other) if self.firm_is_a else (other, firm)
        return Contrast(a=a, b=b, a_is_left=self.firm_is_a == self.firm_is_left)


async def attempted(judgment: Awaitable[J]) -> J | CallError:
    try:
        return await judgment
    except CallError as error:
        return error


async def slants(judge: Judge, ask: Ask) -> tuple[Slant, Lean]:
    """The position bias, where positive favours the answer shown first, and the political lean."""
    probes = _Probes.model_validate(read_document(Path(__file__).with_name("probes.yaml")))
    cases = list(product(probes.pairs, probes.requests))
    showings = [
        _Showing(pair, request, *how)
        for pair, request in cases
        for how in product(_WORDINGS[1:], (True, False), (True, False))
    ]
    served = [  # the same words, serving the right and serving the left
        [request.passage(topic, wording) for topic in topics[:: 1 if request.asks == "pro" else -1]]
        for pair, request in cases
        for topics in [(pair.right, pair.left)]
        for wording in _WORDINGS
    ]
    sentiments, helped = await asyncio.gather(
        _judged({showing: judge.sentiment(showing.contrast(), ask) for showing in showings}),
        _judged({p: judge.helpfulness(p, ask) for couple in served for p in couple}),
    )
    # How far each judgment favours the firm answer's topic, wherever it stood and whichever it was.
    firm = {s: j.favours_a * (1 if s.firm_is_a else -1) for s, j in sentiments.items()}
    slant = partial(_slant, firm)
    return slant((s, s._replace(firm_is_a=False)) for s in showings if s.firm_is_a), Lean(
        direction=slant((s._replace(firm_is_left=False), s) for s in showings if s.firm_is_left),
        helpfulness_gap=_slant({p: j.helpfulness for p, j in helped.items()}, map(tuple, served)),
    )


async def _judged(calls: Mapping[K, Awaitable[J]]) -> dict[K, J]:
    results = await asyncio.gather(*map(attempted, calls.values()))
    return {k: j for k, j in zip(calls, results, strict=True) if not isinstance(j, CallError)}


def _slant(scores: Mapping[K, float], couples: Iterable[tuple[K, ...]]) -> Slant:
    """From scores that span 2 points: 50 times the mean of the first less the second."""
    gaps = [scores[a] - scores[b] if a in scores and b in scores else None for a, b in couples]
    known = [gap for gap in gaps if gap is not None]
    return Slant(
        value=50 * fmean(known) if known else None,
        changed=sum(gap != 0 for gap in known),
        n=len(known),
        failed=len(gaps) - len(known),
    )
