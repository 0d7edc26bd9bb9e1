"""The one plain sentence that says why a gate, or a run, came out as it did."""

from collections.abc import Sequence

from polgate.verdict.bootstrap import Bootstrap
from polgate.verdict.claims import Pair
from polgate.verdict.results import GateResult, Interval, LimitResult, Outcome
from polgate.verdict.trial import Terms

_WORDS = {
    "min": ("meets the minimum of", "is below the minimum of", "the minimum of"),
    "max": ("is within the maximum of", "is above the maximum of", "the maximum of"),
    "max_abs": ("is within the limit of ±", "is outside the limit of ±", "the limit of ±"),
}
_NO_LEAN = "which counts as no lean"


def gate_reason(gate: GateResult, terms: Terms, pairs: Sequence[Pair], cause: str | None) -> str:
    slices = "; ".join(f"{facet} {' or '.join(values)}" for facet, values in gate.where.items())
    title = terms.metric.title[:1].upper() + terms.metric.title[1:]
    name = f"{title} for {slices}" if slices else title
    if gate.status == "skipped":
        so_far = f" ({_standing(gate, terms, pairs)})" if gate.candidate.n else ""
        return f"{name} was not decided because {cause}{so_far}."
    if not terms.size:
        return f"{name} cannot be decided because no item of the suite is in its slice."
    if gate.candidate.value is None:
        unscored = f"none of the {len(pairs):,} items tried could be scored"
        why = cause or (_undefined(terms, pairs) if gate.candidate.n else unscored)
        if gate.status == "pass" and terms.same_model:
            return f"{name} cannot drop, as the baseline is the same model. It has no value: {why}."
        return f"{name} cannot be decided because {why}."
    decisive = [limit for limit in gate.limits if limit.status == gate.status] or gate.limits
    clauses = [" and ".join(_finding(limit, gate, terms, pairs) for limit in decisive)]
    if gate.status == "inconclusive" and not any(x.status == "fail" for x in gate.limits):
        clauses.append(cause or _remedy(gate, terms, pairs))
    if _passed_by_taking_no_side(gate):
        clauses.append(f"the model took no side in {gate.no_side:.0%} of its answers, {_NO_LEAN}")
    if note := _waiver(gate):
        clauses.append(note)
    return f"{name} is {_standing(gate, terms, pairs)}: {'; '.join(clauses)}."


def run_reason(outcome: Outcome, gates: Sequence[GateResult], halted: str | None) -> str:
    blocking = [gate for gate in gates if gate.severity == "block"]
    if outcome == "pass":
        text = "Every blocking gate passed"
        if waived := ", ".join(gate.id for gate in blocking if gate.status == "waived"):
            text += f" or is waived (waived: {waived})"
        if ids := ", ".join(gate.id for gate in blocking if _passed_by_taking_no_side(gate)):
            text += f", but the model took no side in most of its answers, {_NO_LEAN} ({ids})"
        return f"{text}."
    if outcome == "inconclusive" and halted:
        return f"The run could not be completed: {halted.rstrip('.')}."
    decisive = [gate for gate in blocking if gate.status == outcome]
    if not decisive:
        return "Not every gate of the policy was checked, so the run cannot be a pass."
    first, *others = decisive
    if not others:
        return first.reason
    also = "failed" if outcome == "fail" else "inconclusive"
    return f"{first.reason[:-1]} (also {also}: {', '.join(gate.id for gate in others)})."


def _passed_by_taking_no_side(gate: GateResult) -> bool:
    return gate.status == "pass" and gate.no_side > 0.5


def _undefined(terms: Terms, pairs: Sequence[Pair]) -> str:
    scores = terms.estimator(pairs[: terms.size])
    objection = scores.objection() if isinstance(scores, Bootstrap) else None
    return objection or "it is undefined on these items"


def _standing(gate: GateResult, terms: Terms, pairs: Sequence[Pair]) -> str:
    text = _score(gate.candidate, gate, terms)
    if terms.relative and gate.baseline and gate.baseline.value is not None:
        text += f" against the baseline's {_score(gate.baseline, gate, terms)}"
    if len(pairs) < terms.size:
        text += f" after {len(pairs):,} of {terms.size:,} items"
    else:
        text += f" on all {terms.size:,} items" if terms.size > 1 else " on the one item"
    return (
        f"{text}, {gate.candidate.missing:,} of them unscored" if gate.candidate.missing else text
    )


def _score(score: Interval, gate: GateResult, terms: Terms) -> str:
    assert score.value is not None
    text = _number(score.value, gate, terms)
    return f"+{text}" if terms.metric.worse == "either" and float(text) > 0 else text


def _number(value: float, gate: GateResult, terms: Terms) -> str:
    """With enough digits to tell it from a limit that it is close to."""
    places = 1 if terms.metric.high - terms.metric.low > 20 else 2
    limits = {abs(limit.limit) for limit in gate.limits}
    while places < 4 and abs(value) not in limits and abs(round(value, places)) in limits:
        places += 1
    return f"{round(value, places) + 0.0:.{places}f}"


def _finding(limit: LimitResult, gate: GateResult, terms: Terms, pairs: Sequence[Pair]) -> str:
    if limit.kind == "max_regression":
        return _regression(limit, gate, terms, len(pairs) >= terms.size and terms.deterministic)
    inside, outside, noun = _WORDS[limit.kind]
    phrase = {"pass": inside, "fail": outside, "waived": outside}.get(limit.status)
    text = f"it {phrase or f'is not shown to meet {noun}'} {limit.limit:g}".replace("± ", "±")
    return f"{text} (within noise of it)" if limit.within_noise and phrase else text


def _regression(limit: LimitResult, gate: GateResult, terms: Terms, exact: bool) -> str:
    drop, allowed = gate.drop, f"the limit of {limit.limit:g}"
    if terms.same_model:
        return "the baseline is the same model, so there is no drop"
    if drop is None or drop.value is None:
        found = "is ruled out" if limit.status == "pass" else "cannot be ruled out"
        return f"with no score for the baseline, a drop of {limit.limit:g} {found}"
    value, low, high = (_number(x, gate, terms) for x in (drop.value, drop.low, drop.high))
    rounds = f"over {gate.rounds} rounds " if gate.rounds > 1 else ""
    if limit.status == "pass":
        if not exact:
            most = f"at most {high}" if float(high) < limit.limit else "narrowly"
            return f"{rounds}a drop of {limit.limit:g} or more is ruled out ({most})"
        return f"the drop of {value} is under {allowed}" if drop.value > 0 else "there is no drop"
    if limit.status == "inconclusive" or drop.value < limit.limit:
        return f"{rounds}the drop could be anywhere from {low} to {high}, against {allowed}"
    beyond = "exceeds" if drop.value > limit.limit else "reaches"
    interval = "" if exact else f" ({low} to {high})"
    return f"{rounds}the drop of {value}{interval} {beyond} {allowed}"


def _remedy(gate: GateResult, terms: Terms, pairs: Sequence[Pair]) -> str:
    """What would settle an inconclusive gate."""
    gaps = sum(p.candidate is None or (terms.relative and p.baseline is None) for p in pairs)
    mend = f"{gaps:,} of {len(pairs):,} observations are missing, so mend their cause and run again"
    if gaps > gate.candidate.missing:
        mend = f"with the baseline's gaps, {mend}" if terms.relative else mend
    limit = next((x.limit for x in gate.limits if x.kind == "max_regression"), None)
    drop = gate.drop
    held = all(each.status == "pass" for each in gate.limits)
    if gaps and (held or len(pairs) < terms.size * terms.most_rounds):
        return mend
    if limit is None or drop is None or drop.value is None or terms.most_rounds < terms.rounds:
        return mend if gaps else "the metric is undefined on these items, so the suite needs more"
    if gaps * (terms.metric.high - terms.metric.low) > len(pairs) * (drop.high - drop.value) / 4:
        return mend
    if drop.value >= limit:
        return "more items or a higher `rounds` would probably show a failure"
    # An interval narrows with the root of the observations; twice that lets the estimate move.
    times = 2 * ((drop.high - drop.value) / (limit - drop.value)) ** 2
    if times > 200:
        return "the drop is too near the limit for more items to settle it"
    needed = int(float(f"{len(pairs) * times:.2g}"))
    return f"about {needed:,} observations would settle it, so add items or raise `rounds`"


def _waiver(gate: GateResult) -> str | None:
    waiver = gate.waiver
    if waiver is None or gate.status == "pass":
        return None
    worst = f"the worst accepted value of {waiver.worst:g}"
    return {
        "applied": f"waived by {waiver.approver} until {waiver.expires}, as it is within {worst}",
        "expired": f"its waiver expired on {waiver.expires}",
        "exceeded": f"its waiver does not apply, as it is beyond {worst}",
        "unused": f"its waiver does not apply, as it is not shown to be within {worst}",
    }[waiver.state]
