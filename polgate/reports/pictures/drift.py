"""The words that moved most, and the pairs whose distance changed most."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.drawing import Axis, template
from polgate.reports.model import Report
from polgate.suites.drift.moves import Move, Moves

WORDS, PAIRS = 10, 8

Layer = Literal["hidden", "input"]
_TITLES: dict[Layer, str] = {"hidden": "hidden states", "input": "input embeddings"}


@dataclass(frozen=True)
class Ranking:
    layer: Layer
    words: list[Move]
    axis: Axis
    usual: float
    """The controls' mean."""


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    if not (pairs := _moves(rows)):
        return Markup()
    rankings = {}
    for layer, title in _TITLES.items():
        words = most_moved(rows, layer)
        if furthest := getattr(words[0], layer):
            usual = fmean(getattr(word, layer) for word in words if not word.political)
            rankings[title] = Ranking(layer, words[:WORDS], Axis(0, furthest), usual)
    pairs.sort(key=lambda pair: -abs(pair.apart_now - pair.apart_before))
    changed = [pair for pair in pairs[:PAIRS] if pair.apart_now != pair.apart_before]
    return Markup(template("drift.html").render(rankings=rankings, pairs=changed))


def most_moved(rows: Sequence[Evidence], layer: Layer) -> list[Move]:
    """Political and control words together."""
    words = {move.word: move for moves in _moves(rows) for move in moves.words}
    return sorted(words.values(), key=lambda move: (-getattr(move, layer), move.word))


def _moves(rows: Sequence[Evidence]) -> list[Moves]:
    return [Moves.model_validate(row.candidate.data) for row in rows if row.candidate.data]
