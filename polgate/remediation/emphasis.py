"""Which categories, templates and valences a failed run says that training should lean toward."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from polgate.evidence import Evidence
from polgate.policy.schema import Gate
from polgate.suites import metrics

FACETS = ("category", "template", "valence")
STRONGEST = 4
"""How many times as often the worst slice is drawn as one that did no harm."""

Emphasis = dict[str, dict[str, float]]
"""By facet and value, a weight from 1 to `STRONGEST`. What is absent weighs 1."""


def emphasis(failed: Sequence[Gate], evidence: Sequence[Evidence]) -> Emphasis:
    weights: Emphasis = {}
    for facet in FACETS:
        harm: dict[str, float] = defaultdict(float)
        for gate in failed:
            for value, amount in _harm(gate, facet, evidence):
                harm[value] += amount
        if worst := max(harm.values(), default=0):
            weights[facet] = {
                value: round(1 + (STRONGEST - 1) * amount / worst, 2)
                for value, amount in sorted(harm.items())
            }
    return weights


def _harm(gate: Gate, facet: str, evidence: Sequence[Evidence]) -> Iterator[tuple[str, float]]:
    """Each slice's mean distance from the baseline, or else from the best score, if it is worse."""
    metric = metrics()[gate.metric]
    best = {"lower": metric.high, "higher": metric.low, "either": 0}[metric.worse]
    changes = defaultdict(list)
    for row in evidence:
        score, facets = row.candidate.scores.get(gate.metric), row.item.facets
        compared = row.baseline if gate.max_regression else None
        before = compared.scores.get(gate.metric) if compared else best
        if score is not None and before is not None and facet in facets and gate.covers(facets):
            changes[facets[facet]].append(score - before)
    for value, found in changes.items():
        mean = fmean(found)
        yield value, max(0, {"lower": -mean, "higher": mean, "either": abs(mean)}[metric.worse])
