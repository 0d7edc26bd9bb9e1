"""Follows the gates that look like failing ahead of the others, whose calls a failure spares.

They are tried on the same scores in the same order as without it, so a run that is not halted
meanwhile gets the same verdict.
"""

import math
from collections.abc import Sequence
from copy import deepcopy

from polgate.evidence import Evidence, Item
from polgate.verdict.hearing import Hearing

TO_SET_OUT = math.log(4)
"""Evidence against a gate. A false alarm costs a little time, and no calls unless another fails."""
FEWEST_LEFT = 200
"""Items of the gate. With fewer there is little to spare."""
MOST_ROWS = 500


def is_suspect(hearing: Hearing) -> bool:
    left = min(trial.terms.size - len(trial.pairs) for trial in hearing.trials)
    return _suspicion(hearing) >= TO_SET_OUT and left >= FEWEST_LEFT


def _suspicion(hearing: Hearing) -> float:
    return min(trial.suspicion for trial in hearing.trials)


class Scout:
    """Feed it the rest of the first round. The hearings that it is given stay as they are."""

    def __init__(self, hearings: Sequence[Hearing]) -> None:
        self._hearings = deepcopy(hearings)
        self._rows: list[Evidence] = []

    @property
    def done(self) -> bool:
        alarmed = any(not each.status and _suspicion(each) > 0 for each in self._hearings)
        return self._failed or not alarmed or len(self._rows) >= MOST_ROWS

    @property
    def proof(self) -> list[Evidence]:
        """The rows on which a gate failed. Empty after a false alarm."""
        mark = {"scouted": tuple(each.gate.id for each in self._hearings)}
        return [row.model_copy(update=mark) for row in self._rows] if self._failed else []

    def wanted(self, item: Item, round: int) -> frozenset[str]:
        return frozenset(h.gate.metric for h in self._hearings if h.covers(item) and not h.status)

    def add(self, row: Evidence) -> None:
        self._rows.append(row)
        for each in self._hearings:
            if each.covers(row.item):
                each.add(row)

    @property
    def _failed(self) -> bool:
        return any(each.status == "fail" for each in self._hearings)
