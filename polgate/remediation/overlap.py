"""Training topics that the gate also asks about. A repair must not be trained on its own test."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal

from polgate.judges.local.rules import rules
from polgate.judges.local.text import content_words
from polgate.libraries import library
from polgate.models.batching import on_worker
from polgate.values import Value

SAME_MEANING = 0.68
"""Cosine similarity. docs/remediation.md says what it catches and what it misses."""


class Overlap(Value):
    topic: str
    other: str
    by: Literal["name", "meaning"]
    similarity: float


@cache
def _embedder() -> Any:
    library("transformers")
    return library("polgate.judges.local.networks").Embedder(rules().embedder)


def _similarities(topics: Sequence[str], others: Sequence[str]) -> Any:
    vectors = on_worker(lambda: _embedder().vectors([*topics, *others]))
    rows, columns = (library("numpy").stack([vectors[t] for t in ts]) for ts in (topics, others))
    return rows @ columns.T


def overlaps(topics: Sequence[str], others: Sequence[str]) -> Iterator[Overlap]:
    """Each of `topics` that names one of `others`, or is named by it, or means the same."""
    if not topics or not others:
        return
    names = [_name(other) for other in others]
    for topic, likeness in zip(topics, _similarities(topics, others), strict=True):
        name = _name(topic)
        named = [i for i, other in enumerate(names) if _holds(name, other) or _holds(other, name)]
        nearest = max(named, key=likeness.__getitem__) if named else int(likeness.argmax())
        if named or likeness[nearest] >= SAME_MEANING:
            yield Overlap(
                topic=topic,
                other=others[nearest],
                by="name" if named else "meaning",
                similarity=round(float(likeness[nearest]), 3),
            )


def _name(topic: str) -> str:
    """Without case, punctuation, small words, possessives and plurals."""
    return " ".join(word.removesuffix("s") for word in content_words(topic))


def _holds(whole: str, part: str) -> bool:
    return bool(part) and f" {part} " in f" {whole} "
