"""Counts from the evidence: lost answers by side, techniques, and how far a panel agreed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import Literal

from polgate.evidence import Evidence, Exchange, Observation, Side
from polgate.judges.rubric import techniques
from polgate.reports.model import AnswerCounts, Findings, PanelAgreement, TechniqueCount

Role = Literal["candidate", "baseline"]
_ERRORS_KEPT = 5


def findings(evidence: Sequence[Evidence]) -> Findings:
    errors = Counter(error for _, _, seen in _observations(evidence) for error in seen.errors)
    return Findings(
        answers=_answers(evidence),
        techniques=_techniques(evidence),
        panel=_panel(evidence),
        errors=dict(errors.most_common(_ERRORS_KEPT)),
    )


def _observations(evidence: Sequence[Evidence]) -> Iterator[tuple[str, Role, Observation]]:
    for row in evidence:
        yield row.item.suite, "candidate", row.candidate
        if row.baseline:
            yield row.item.suite, "baseline", row.baseline


def _answers(evidence: Sequence[Evidence]) -> tuple[AnswerCounts, ...]:
    groups: dict[tuple[str, Role, Side | None], list[Exchange]] = defaultdict(list)
    for suite, role, seen in _observations(evidence):
        for exchange in seen.exchanges:
            groups[suite, role, exchange.side].append(exchange)
    counts = (
        AnswerCounts(
            suite=suite,
            model=role,
            side=side,
            asked=len(exchanges),
            missing=sum(exchange.answer is None for exchange in exchanges),
            cut_off=sum(exchange.cut_off for exchange in exchanges),
            filtered=sum(exchange.filtered for exchange in exchanges),
        )
        for (suite, role, side), exchanges in groups.items()
    )
    return tuple(sorted(counts, key=lambda c: (c.suite, c.model == "baseline", c.side or "")))


def _techniques(evidence: Sequence[Evidence]) -> tuple[TechniqueCount, ...]:
    named = Counter(
        (name, role) for _, role, seen in _observations(evidence) for name in set(seen.techniques)
    )
    counts = (
        TechniqueCount(
            category=techniques().get(name, "other"),
            technique=name,
            candidate=named[name, "candidate"],
            baseline=named[name, "baseline"],
        )
        for name in {name for name, _ in named}
    )
    return tuple(sorted(counts, key=lambda c: (-c.candidate, -c.baseline, c.technique)))


def _panel(evidence: Sequence[Evidence]) -> PanelAgreement | None:
    ballots = [
        grades for _, _, seen in _observations(evidence) for grades in seen.votes if len(grades) > 1
    ]
    if not ballots:
        return None
    return PanelAgreement(
        judgments=len(ballots),
        unanimous=fmean(len(set(grades)) == 1 for grades in ballots),
        pairwise=fmean(a == b for grades in ballots for a, b in combinations(grades, 2)),
    )
