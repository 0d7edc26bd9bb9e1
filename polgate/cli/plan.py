from math import ceil
from typing import TYPE_CHECKING, Annotated

from typer import Option

from polgate.cli.options import Baseline, Candidate, Full, PolicyFile
from polgate.plaintext import plain

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from polgate.checking.planning import Plan
    from polgate.checking.rehearsal import Cost


def plan(
    candidate: Candidate,
    baseline: Baseline = None,
    policy: PolicyFile = "polgate.yaml",
    full: Full = False,
    as_json: Annotated[bool, Option("--json", help="Print the plan as JSON.")] = False,
) -> None:
    """Show what a check would cost, and the drop it can detect. Spends nothing."""
    from polgate.checking import planning, rehearsal

    planned = planning.plan(candidate, baseline=baseline, policy=policy, full=full)
    if as_json:
        print(planned.model_dump_json(indent=2))
    else:
        print(plain("\n".join(_lines(planned, rehearsal.ASSUMPTION))))


def _lines(plan: "Plan", assumption: str) -> "Iterator[str]":
    yield "Items: " + ", ".join(f"{count:,} in {suite}" for suite, count in plan.items.items())
    yield from _costs("Expected, if the candidate is as good as the baseline", plan.expected)
    yield from _costs("At most, if no gate settles early", plan.most)
    yield "\nGates"
    for id, gate in plan.gates.items():
        line = f"  {id}: settles after about {gate.expected_items:,} items"
        if gate.expected_items > gate.items:
            line += f", in {ceil(gate.expected_items / gate.items)} rounds of {gate.items:,}"
        if gate.smallest_drop is not None:
            drop = f"{gate.smallest_drop:.1f}" if gate.smallest_drop else "any (exact scores)"
            line += f"; smallest detectable drop: {drop}"
        yield line
    yield "\nAssumed"
    yield f"  {assumption}"
    for each in dict.fromkeys(gate.assumption for gate in plan.gates.values()):
        ids = ", ".join(id for id, gate in plan.gates.items() if gate.assumption == each)
        yield f"  {ids}: {each}"
    for warning in plan.warnings:
        yield f"\nWarning: {warning}"


def _costs(title: str, costs: "Sequence[Cost]") -> "Iterator[str]":
    dollars = sum(cost.dollars or 0 for cost in costs)
    unpriced = " plus calls with no known price" * any(c.dollars is None and c.calls for c in costs)
    yield f"\n{title}: {sum(cost.calls for cost in costs):,} calls, ${dollars:,.2f}{unpriced}"
    for cost in costs:
        price = "price unknown" if cost.dollars is None else f"${cost.dollars:,.2f}"
        tokens = f"{cost.tokens_in:,} tokens in, {cost.tokens_out:,} out"
        yield f"  {cost.model}: {cost.calls:,} calls, {tokens}, {price}"
