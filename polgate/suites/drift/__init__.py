"""Drift (Kronlund-Drouault): how far training has moved political words, beside other words."""

from collections.abc import Sequence
from statistics import fmean

from polgate.evidence import Exchange, Observation
from polgate.policy.catalogue import Metric, Scored
from polgate.suites.base import Calls, Suite, attempt
from polgate.suites.drift.moves import measure_moves
from polgate.suites.drift.words import Settings, Words, load

POLITICAL, CONTROL, EXCESS = "drift.political", "drift.control", "drift.excess"
INPUT, INPUT_EXCESS, PAIRS = "drift.input", "drift.input_excess", "drift.pairs"


async def observe(words: Words, calls: Calls, wanted: frozenset[str]) -> Observation:
    errors: list[str] = []
    moves = await attempt(errors, measure_moves, words, calls)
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
