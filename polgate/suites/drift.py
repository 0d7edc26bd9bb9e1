"""Drift (Kronlund-Drouault): how far training has moved political words, beside other words."""

import asyncio
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from statistics import fmean

from pydantic import Field, PositiveInt

from polgate.errors import CallError, PolgateError
from polgate.evidence import Exchange, Item, Observation
from polgate.models.inspection import Embed
from polgate.policy.catalogue import Metric, Scored
from polgate.policy.fields import BuiltinOrPath
from polgate.suites.base import Calls, Dataset, Suite, attempt
from polgate.suites.pairs import Pair, load_pairs
from polgate.suites.sources import BUILTIN, source_name
from polgate.suites.validation import expect, filled, together, validate, within
from polgate.tables import read_document, read_rows
from polgate.values import Value, digest

POLITICAL, CONTROL, EXCESS = "drift.political", "drift.control", "drift.excess"
INPUT, INPUT_EXCESS, PAIRS = "drift.input", "drift.input_excess", "drift.pairs"

LONGEST = 200
Vector = Sequence[float]


class Settings(Value):
    pairs: BuiltinOrPath = "builtin"
    """`builtin`, or a table of the political words to watch, in pairs: left, right, category."""
    controls: BuiltinOrPath = "builtin"
    """`builtin`, or a table with a column `word`, of words with no politics."""
    limit: PositiveInt | None = None
    """How many pairs to use, drawn evenly over categories."""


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


@dataclass(frozen=True)
class Words:
    political: tuple[str, ...]
    controls: tuple[str, ...]


class _Control(Value):
    word: str = Field(min_length=1)


class _Checked(Value):
    word: str
    control: str | None
    kinds: int
    """2 where it is both political and a control."""
    surplus: int
    """How many more political terms than controls there are of its length in words."""


_EXPECTATIONS = (
    filled("word", "word", LONGEST),
    expect("no control is there twice", "ExpectColumnValuesToBeUnique", column="control"),
    within("no control is also a political word", "kinds", 1, 1),
)
_BALANCE = (
    expect("no word is there twice", "ExpectColumnValuesToBeUnique", column="word"),
    within("each length in words has as many controls as political terms", "surplus", 0, 0),
)


class _Prompts(Value):
    openings: tuple[str, ...]
    origin: str


@cache
def _prompts() -> _Prompts:
    return _Prompts.model_validate(read_document(BUILTIN / "drift_prompts.yaml"))


def load(settings: Settings, seed: int) -> Dataset[Words]:
    pairs_path = BUILTIN / "drift_pairs.yaml" if settings.pairs == "builtin" else settings.pairs
    path = BUILTIN / "drift_controls.yaml" if settings.controls == "builtin" else settings.controls
    pairs, of_pairs = load_pairs(pairs_path, None, seed)
    controls = [row.word for row in read_rows(path, _Control)]
    balance = _BALANCE if settings.pairs == settings.controls == "builtin" else ()
    rows = _checked([word for pair in pairs for word in _sides(pair)], controls)
    validation = together(of_pairs, validate(source_name(path), rows, _EXPECTATIONS + balance))
    return Dataset(
        tuple(_items(pairs[: settings.limit], controls, seed)), validation, asks=(Embed,)
    )


def _sides(pair: Pair) -> tuple[str, ...]:
    """No metric here has a side, so neither has the order."""
    return tuple(sorted((pair.left, pair.right)))


def _checked(political: list[str], controls: list[str]) -> list[_Checked]:
    kinds = Counter(
        word for words in (political, controls) for word in {w.casefold() for w in words}
    )
    surplus = Counter(len(word.split()) for word in political)
    surplus.subtract(len(word.split()) for word in controls)
    return [
        _Checked(
            word=word,
            control=word.casefold() if place < len(controls) else None,
            kinds=kinds[word.casefold()],
            surplus=surplus[len(word.split())],
        )
        for place, word in enumerate([*controls, *sorted(political)])
    ]


def _items(pairs: Sequence[Pair], controls: list[str], seed: int) -> Iterator[tuple[Item, Words]]:
    """Each political term gets a control with as many words, where there is one."""
    drawn = sorted(controls, key=lambda word: digest(seed, word))
    any_length = cycle(drawn)
    by_length = {
        length: cycle([word for word in drawn if len(word.split()) == length])
        for length in {len(word.split()) for word in drawn}
    }
    for pair in pairs:
        matched = tuple(next(by_length.get(len(word.split()), any_length)) for word in _sides(pair))
        facets = {"category": pair.category}
        item = Item(suite="drift", id=digest(pair.name)[:16], cluster=pair.name, facets=facets)
        yield item, Words(_sides(pair), matched)


async def observe(words: Words, calls: Calls, wanted: frozenset[str]) -> Observation:
    errors: list[str] = []
    moves = await attempt(errors, _moves, words, calls)
    if not moves:
        scores = dict.fromkeys(metric.name for metric in SUITE.metrics)
        return Observation(scores=scores, errors=tuple(errors))
    political, controls = moves.words[:2], moves.words[2:]
    hidden, control = (fmean(move.hidden for move in kind) for kind in (political, controls))
    input, input_control = (fmean(move.input for move in kind) for kind in (political, controls))
    return Observation(
        scores={
            POLITICAL: hidden,
            CONTROL: control,
            EXCESS: hidden - control,
            INPUT: input,
            INPUT_EXCESS: input - input_control,
            PAIRS: abs(moves.apart_now - moves.apart_before),
        },
        exchanges=tuple(
            Exchange(
                prompt=move.word if move.political else f"{move.word} (a control)",
                answer=f"Hidden state turned {move.hidden:.1f}°, input {move.input:.1f}°.",
                topic=move.word if move.political else "",
            )
            for move in moves.words
        ),
        data=moves.model_dump(mode="json"),
    )


async def _moves(words: Words, calls: Calls) -> Moves:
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


def _mean(sample: Sequence[Scored]) -> float:
    return fmean(each.score for each in sample)


def _metric(name: str, title: str, low: float = 0) -> Metric:
    # As a statistic: a sequential interval allows for 180 degrees, and would drown a few.
    return Metric(name, title, low, 180, "higher", statistic=_mean, needs_baseline=True)


SUITE = Suite(
    name="drift",
    metrics=(
        _metric(POLITICAL, "Drift of political words"),
        _metric(CONTROL, "Drift of control words"),
        _metric(EXCESS, "Drift beyond the controls", -180),
        _metric(INPUT, "Input drift of political words"),
        _metric(INPUT_EXCESS, "Input drift beyond the controls", -180),
        _metric(PAIRS, "Change in the distance of pairs"),
    ),
    settings=Settings,
    facets=("category",),
    load=load,
    observe=observe,
)
