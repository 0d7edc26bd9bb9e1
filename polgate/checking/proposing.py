"""Limits for a policy's gates, from the scores and the noise of the model in production."""

from collections.abc import Callable
from pathlib import Path

from polgate.checking.setup import Reference, set_up
from polgate.checking.sitting import Sitting
from polgate.errors import HaltError
from polgate.policy import LoadedPolicy
from polgate.policy.catalogue import Metric
from polgate.policy.schema import Gate
from polgate.scoring.usage import Progress
from polgate.suites import metrics
from polgate.values import Value
from polgate.verdict.power import outlook, round_up
from polgate.verdict.results import Figure

BLOCKED = 0.05
"""How often the proposed limits, all together, may block a model as good as the baseline."""


class Proposal(Value):
    gate: Gate
    baseline: Figure


def propose(
    baseline: Reference,
    *,
    policy: str | Path | LoadedPolicy = "polgate.yaml",
    progress: Callable[[Progress], None] | None = None,
) -> list[Proposal]:
    """Scores the baseline on every item. It is no check, so it leaves no verdict and no record."""
    setup = set_up(baseline, baseline, policy, full=True)
    sitting = Sitting(setup, resume=True, progress=progress)
    sitting.run()
    if sitting.halted:
        raise HaltError(sitting.halted)
    rules, proposals = setup.loaded.policy, []
    for gate, result in zip(rules.gates, sitting.referee.verdict(None).gates, strict=True):
        metric, figure = metrics()[gate.metric], result.candidate
        if figure.value is None or figure.missing:
            causes = sorted({error for row in sitting.rows for error in row.candidate.errors})
            raise HaltError(
                f"{gate.id} has no score for {figure.missing:,} of the baseline's items, so no "
                f"limit can rest on it. {' '.join(causes[:3])}"
            )
        margin = outlook(
            gate.model_copy(update={"max_regression": metric.high - metric.low}),
            metric,
            figure.n,
            # Exact scores have no noise, but an equally good checkpoint differs all the same.
            deterministic=False,
            rounds=1 if setup.conditions.deterministic[gate.suite] else rules.rounds,
            baseline_scores=[
                score
                for row in sitting.rows
                if row.round == 0
                and gate.covers(row.item.facets)
                and (score := row.candidate.scores.get(gate.metric)) is not None
            ],
            sure=1 - BLOCKED / len(rules.gates),
        ).smallest_drop
        limited = _limited(gate, metric, figure, margin or 1.5 * (figure.high - figure.low))
        proposals.append(Proposal(gate=limited, baseline=figure))
    return proposals


def _limited(gate: Gate, metric: Metric, figure: Figure, margin: float) -> Gate:
    """The absolute limit lies one allowed drop past the baseline's interval, to stop slow drift."""
    span = metric.high - metric.low
    drop = min(round_up(max(margin, span / 100)), span)
    limits = dict.fromkeys(("min", "max", "max_abs")) | {"max_regression": drop}
    kind, edge, room = {
        "lower": ("min", figure.low - drop, figure.low - metric.low),
        "higher": ("max", figure.high + drop, metric.high - figure.high),
        "either": ("max_abs", (far := max(-figure.low, figure.high)) + drop, metric.high - far),
    }[metric.worse]
    if drop + span / 100 <= room:  # nearer the end of the range, it would stop nothing
        limits[kind] = float(f"{edge:.3g}")
    return gate.model_copy(update=limits)
