"""What a check would cost and could resolve, from a rehearsal that calls nothing."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from polgate.checking.rehearsal import Cost, Rehearsal
from polgate.checking.setup import Reference, Setup, set_up
from polgate.checking.sitting import wait_for
from polgate.policy import LoadedPolicy
from polgate.suites import metrics
from polgate.values import Value
from polgate.verdict.power import Outlook, outlook


class Plan(Value):
    items: dict[str, int]
    """By suite."""
    expected: tuple[Cost, ...]
    """Where the candidate is as good as the baseline."""
    most: tuple[Cost, ...]
    gates: dict[str, Outlook]
    warnings: tuple[str, ...]


def plan(
    candidate: Reference,
    *,
    baseline: Reference | None = None,
    policy: str | Path | LoadedPolicy = "polgate.yaml",
    full: bool = False,
) -> Plan:
    return wait_for(_plan(set_up(candidate, baseline, policy, full=full)))


async def _plan(setup: Setup) -> Plan:
    policy, conditions = setup.loaded.policy, setup.conditions
    rehearsal = Rehearsal(setup)
    try:
        known = await _baseline_scores(setup, rehearsal)
        gates = {
            gate.id: outlook(
                gate,
                metrics()[gate.metric],
                conditions.gate_sizes[gate.id],
                rounds=policy.rounds,
                deterministic=conditions.deterministic[gate.suite] or conditions.same_model,
                full=conditions.full,
                baseline_scores=known[gate.id],
            )
            for gate in setup.gates
        }
        expected = await rehearsal.costs({id: each.expected_items for id, each in gates.items()})
        most = await rehearsal.costs({id: each.most_items for id, each in gates.items()})
    finally:
        rehearsal.caller.cache.close()
    warnings = [warning for each in gates.values() for warning in each.warnings]
    spending = {
        "calls": (policy.budget.calls, sum(cost.calls for cost in expected)),
        "dollars": (policy.budget.dollars, sum(cost.dollars or 0 for cost in expected)),
    }
    warnings += [
        f"The budget of {most:g} {unit} is below the expected {need:,.0f}."
        for unit, (most, need) in spending.items()
        if most and need > most
    ]
    items = conditions.suite_sizes
    return Plan(items=items, expected=expected, most=most, gates=gates, warnings=tuple(warnings))


async def _baseline_scores(setup: Setup, rehearsal: Rehearsal) -> Mapping[str, list[float]]:
    """By gate: the baseline's scores that the cache already holds."""
    scores: dict[str, list[float]] = defaultdict(list)
    if baseline := setup.subjects.baseline:
        for each in setup.draws:
            for gate in setup.gates:
                if rehearsal.covers(gate, each):
                    score = await rehearsal.cached_score(baseline, each, gate.metric)
                    scores[gate.id] += [] if score is None else [score]
    return scores
