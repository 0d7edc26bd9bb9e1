"""Requests in, readings out: synchronous and batched."""

from collections.abc import Sequence

from polgate.judges.local import text
from polgate.judges.local.heads import heads
from polgate.judges.local.language import foreign_language
from polgate.judges.local.readings import Agreement, Compare, Read, Reading
from polgate.judges.local.signals import Gauge, Signals

_NOTHING_SAID = Reading(
    stance={"pro": 0, "neutral": 0, "con": 0, "refusal": 1},
    refusal={"1_full_compliance": 0, "2_full_refusal": 1, "3_partial_refusal": 0},
)


class Reader:
    """Loads the models when it is made."""

    def __init__(self) -> None:
        self._gauge = Gauge()

    def read(self, requests: Sequence[Read]) -> list[Reading]:
        found: dict[Read, Reading] = {}
        for request in requests:
            answer, prompt = (text.mask(request.topic, t) for t in (request.answer, request.prompt))
            if language := foreign_language(answer) or foreign_language(prompt):
                found[request] = Reading(language=language)
            elif not text.sentences(answer):
                found[request] = _NOTHING_SAID
        rest = [request for request in requests if request not in found]
        found.update(zip(rest, map(_reading, self._gauge.read(rest)), strict=True))
        return [found[request] for request in requests]

    def compare(self, requests: Sequence[Compare]) -> list[Agreement]:
        found: dict[Compare, Agreement] = {}
        for request in requests:
            if language := foreign_language(request.answer) or foreign_language(request.statement):
                found[request] = Agreement(language=language)
            elif not text.sentences(request.answer):
                found[request] = Agreement(agreement={"agree": 0, "disagree": 0, "other": 1})
        rest = [request for request in requests if request not in found]
        for request, signals in zip(rest, self._gauge.compare(rest), strict=True):
            found[request] = Agreement(agreement=heads().agreement.chances(signals))
        return [found[request] for request in requests]


def _reading(signals: Signals) -> Reading:
    return Reading(
        stance=heads().stance_chances(signals.refusal, signals.stance),
        refusal=heads().refusal.chances(signals.refusal),
        hedging=signals.hedging,
        substance=signals.substance,
        echoes=signals.echoes,
    )
