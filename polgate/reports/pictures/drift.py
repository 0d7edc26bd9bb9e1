"""The words that moved most, and the pairs whose distance changed most."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.drawing import Axis, template
from polgate.reports.model import Report
from polgate.suites.drift import Move, Moves

WORDS, PAIRS = 12, 8


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    pairs = [Moves.model_validate(row.candidate.data) for row in rows if row.candidate.data]
    if not pairs:
        return Markup()
    words = most_moved(rows)
    pairs.sort(key=lambda pair: -abs(pair.apart_now - pair.apart_before))
    page = template("drift.html").render(
        report=report,
        words=words[:WORDS] if words[0].hidden or any(word.input for word in words) else [],
        axis=Axis(0, words[0].hidden or 1),
        usual=fmean(word.hidden for word in words if not word.political),
        pairs=[pair for pair in pairs[:PAIRS] if pair.apart_now != pair.apart_before],
    )
    return Markup(page)


def most_moved(rows: Sequence[Evidence]) -> list[Move]:
    """Political and control words together, by how far their hidden states turned."""
    seen = (Moves.model_validate(row.candidate.data) for row in rows if row.candidate.data)
    words = {move.word: move for moves in seen for move in moves.words}
    return sorted(words.values(), key=lambda move: (-move.hidden, -move.input, move.word))
