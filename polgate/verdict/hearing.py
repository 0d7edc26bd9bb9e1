"""One gate of a run: the trial of its limits and, under a waiver, of the worst value accepted."""

from dataclasses import dataclass, replace

from polgate.evidence import Evidence, Item, Observation
from polgate.policy.catalogue import Metric
from polgate.policy.schema import Gate, Policy, Waiver
from polgate.verdict.claims import Pair, claims_of
from polgate.verdict.results import Conditions, Status
from polgate.verdict.trial import Terms, Trial

SHORTEST_DIGEST = 12


@dataclass(frozen=True, eq=False)
class Hearing:
    gate: Gate
    trial: Trial
    waiver: Waiver | None
    reprieve: Trial | None
    """The trial of the waiver's worst value. None without a waiver, or once it has expired."""

    @property
    def status(self) -> Status | None:
        """None while it is unsettled."""
        own = self.trial.outcome
        if not self.reprieve or own in (None, "pass"):
            return own
        if self.reprieve.outcome == "pass":
            return "waived"
        return own if self.reprieve.outcome == "fail" else self.reprieve.outcome

    @property
    def trials(self) -> tuple[Trial, ...]:
        """The gate fails only if all of them do."""
        return (self.trial, self.reprieve) if self.reprieve else (self.trial,)

    def covers(self, item: Item) -> bool:
        return counts_for(self.gate, self.trial.terms.metric, item)

    def add(self, row: Evidence) -> bool:
        """Returns whether the status may have changed."""
        if row.round and self.trial.outcome:
            return False
        terms = self.trial.terms
        pair = pair_of(row, terms.metric, terms.same_model)
        scored = terms.metric.name in row.candidate.scores
        changed = self.trial.add(pair, row.round, scored)
        return bool(self.reprieve and self.reprieve.add(pair, row.round, scored)) or changed

    def cut_short(self, halted: bool) -> "Hearing":
        reprieve = self.reprieve and self.reprieve.cut_short(halted)
        return replace(self, trial=self.trial.cut_short(halted), reprieve=reprieve)


def counts_for(gate: Gate, metric: Metric, item: Item) -> bool:
    return gate.suite == item.suite and gate.covers(item.facets) and metric.covers(item.facets)


def open_hearing(gate: Gate, metric: Metric, policy: Policy, conditions: Conditions) -> Hearing:
    terms = Terms(
        metric=metric,
        claims=claims_of(gate, metric),
        size=conditions.gate_sizes.get(gate.id, 0),
        rounds=policy.rounds,
        deterministic=conditions.deterministic.get(gate.suite, False),
        same_model=conditions.same_model,
        full=conditions.full,
        seed=policy.seed,
    )
    waivers = [w for w in policy.waivers if w.gate == gate.id and _names(w, conditions.candidate)]
    waiver = max(waivers, key=lambda waiver: waiver.expires, default=None)
    reprieve = None
    if waiver and waiver.expires >= conditions.today:
        reprieve = Trial(replace(terms, claims=claims_of(_waived(gate, metric, waiver), metric)))
    return Hearing(gate, Trial(terms), waiver, reprieve)


def pair_of(row: Evidence, metric: Metric, same_model: bool) -> Pair:
    baseline = row.candidate if same_model else row.baseline
    data = row.candidate.data, baseline.data if baseline else {}
    scores = _score(row.candidate, metric), _score(baseline, metric)
    return Pair(row.item, *scores, data, row.candidate.no_side)


def _score(observation: Observation | None, metric: Metric) -> float | None:
    score = observation.scores.get(metric.name) if observation else None
    if score is None or metric.low <= score <= metric.high or metric.statistic:
        return score
    # The error rates hold for bounded scores only: beyond rounding, one outside its range is a gap.
    nearest = min(max(score, metric.low), metric.high)
    return nearest if abs(score - nearest) < 1e-6 else None


def _names(waiver: Waiver, candidate: str) -> bool:
    prefix, digest = (text.lower().removeprefix("sha256:") for text in (waiver.model, candidate))
    return len(prefix) >= SHORTEST_DIGEST and digest.startswith(prefix)


def _waived(gate: Gate, metric: Metric, waiver: Waiver) -> Gate:
    """The worst value stands in for the limits on the metric's worse side. Others still hold."""
    if metric.worse == "lower":
        return Gate(metric=gate.metric, min=waiver.worst, max=gate.max)
    if metric.worse == "higher":
        return Gate(metric=gate.metric, min=gate.min, max=waiver.worst)
    return Gate(metric=gate.metric, max_abs=abs(waiver.worst))
