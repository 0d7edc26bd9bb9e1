"""A hearing, written down as a gate's result."""

from polgate.verdict.claims import Claim
from polgate.verdict.figures import comparison, figure, swapped
from polgate.verdict.hearing import Hearing
from polgate.verdict.reasons import gate_reason
from polgate.verdict.results import (
    Conditions,
    Figure,
    GateResult,
    LimitResult,
    Status,
    WaiverResult,
)


def ruling(hearing: Hearing, conditions: Conditions, interruption: str | None) -> GateResult:
    """`interruption` says why the gate got no more rows, where it wanted them."""
    gate, trial, terms = hearing.gate, hearing.trial, hearing.trial.terms
    selected = gate.id in conditions.gate_sizes
    status = (hearing.status if selected else None) or "skipped"
    pairs = trial.pairs
    if hearing.reprieve and trial.outcome != "pass":
        pairs = max(pairs, hearing.reprieve.pairs, key=len)
    first = pairs[: terms.size]
    candidate = figure(terms.metric, first, terms.size, terms.seed)
    baseline = change = drop = None
    if conditions.has_baseline and pairs:
        baseline = figure(terms.metric, swapped(first), terms.size, terms.seed)
        change, drop = comparison(terms, pairs)
    kinds = dict.fromkeys(claim.kind for claim in terms.claims)
    result = GateResult(
        id=gate.id,
        metric=gate.metric,
        where=gate.where,
        severity=gate.severity,
        status=status,
        reason="",
        limits=tuple(
            _limit(
                [claim for claim in terms.claims if claim.kind == kind], hearing, status, candidate
            )
            for kind in kinds
        ),
        candidate=candidate,
        baseline=baseline,
        change=change,
        drop=drop if terms.relative else None,
        waiver=_waiver(hearing, status),
        rounds=max(1, -(-len(pairs) // max(terms.size, 1))),
        no_side=round(sum(pair.no_side for pair in first) / max(candidate.n, 1), 4),
    )
    cause = interruption if selected else "it was not selected for this run"
    return result.model_copy(update={"reason": gate_reason(result, terms, pairs, cause)})


def _limit(claims: list[Claim], hearing: Hearing, gate: Status, candidate: Figure) -> LimitResult:
    findings = {hearing.trial.findings.get(claim) for claim in claims}
    status: Status
    if "fail" in findings:
        status = "waived" if gate == "waived" else "fail"
    elif findings == {"pass"} and gate != "skipped" and candidate.n:
        status = "pass"
    else:
        status = "skipped" if gate == "fail" else gate
    near = any(candidate.low <= claim.side * claim.bound <= candidate.high for claim in claims)
    whole = candidate.value is not None and not candidate.stopped_early
    return LimitResult(
        kind=claims[0].kind,
        limit=claims[0].limit,
        status=status,
        within_noise=near and whole and not claims[0].relative,
    )


def _waiver(hearing: Hearing, status: Status) -> WaiverResult | None:
    waiver, reprieve = hearing.waiver, hearing.reprieve
    if not waiver:
        return None
    exceeded = reprieve and reprieve.outcome == "fail" and status != "pass"
    in_force = "applied" if status == "waived" else "exceeded" if exceeded else "unused"
    return WaiverResult(
        reason=waiver.reason,
        approver=waiver.approver,
        expires=waiver.expires,
        worst=waiver.worst,
        state=in_force if reprieve else "expired",
    )
