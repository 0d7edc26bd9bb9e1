"""Follows a run row by row: says what is still worth paying for, and gives the verdict."""

from collections.abc import Collection, Iterable, Mapping

from polgate.evidence import Evidence, Item
from polgate.policy.catalogue import Metric
from polgate.policy.schema import Policy
from polgate.verdict.hearing import Hearing, open_hearing
from polgate.verdict.overview import Overview
from polgate.verdict.reasons import run_reason
from polgate.verdict.results import Conditions, Outcome, Verdict
from polgate.verdict.rulings import ruling
from polgate.verdict.scout import Scout, is_suspect


class Referee:
    """Feed it rows in draw order: all of round 0, then round 1. Rows after `done` are ignored."""

    def __init__(
        self, policy: Policy, metrics: Mapping[str, Metric], conditions: Conditions
    ) -> None:
        self._metrics, self._conditions = metrics, conditions
        self._hearings = [
            open_hearing(gate, metrics[gate.metric], policy, conditions) for gate in policy.gates
        ]
        selected = [each for each in self._hearings if each.gate.id in conditions.gate_sizes]
        self._blocking = [each for each in selected if each.gate.severity == "block"]
        # Where only warnings were selected, they are what the run is for.
        self._leading = self._blocking or selected
        self._selected = {
            suite: [each for each in selected if each.gate.suite == suite]
            for suite in conditions.suite_sizes
        }
        self._everything = {
            suite: frozenset(
                name
                for name, metric in metrics.items()
                if metric.suite == suite
                and (policy.judge or suite in conditions.own_judges or not metric.needs_judge)
                and (conditions.has_baseline or not metric.needs_baseline)
            )
            for suite in conditions.suite_sizes
        }
        self._overview = Overview(metrics, conditions, policy.seed)
        self._covering: dict[tuple[str, ...], list[Hearing]] = {}
        self._unscouted = self._blocking
        self._added = 0
        self._broken: str | None = None
        self._take_stock()

    @property
    def done(self) -> bool:
        return self._settled and (not self._conditions.full or self._overview.whole)

    def wanted(self, item: Item, round: int) -> frozenset[str]:
        """The metrics still worth paying for on this item."""
        unsliced, sliced = self._needs(item.suite, round)
        unsliced = frozenset(name for name in unsliced if self._metrics[name].covers(item.facets))
        if not sliced:
            return unsliced
        return unsliced | {each.gate.metric for each in self._gates_on(item) if each in sliced}

    def add(self, row: Evidence) -> None:
        if self.done or self._broken:
            return
        if row.number not in (None, self._added):
            # Nobody can tell which gates the lost row was for, so what follows counts for none.
            self._broken = f"row {self._added + 1:,} of the evidence is lost"
            return
        self._added += 1
        if row.scouted:
            self._keep_only(row.scouted)
        if row.round == 0:
            self._overview.add(row, self._needs(row.item.suite, 0)[0])
        changed = False
        for each in self._gates_on(row.item):
            changed |= each.add(row)
        if changed:
            self._take_stock()

    def scout(self) -> Scout | None:
        """For gates that look like failing, once each, if that could spare another's calls."""
        suspects = [each for each in self._unscouted if not each.status and is_suspect(each)]
        if not suspects or self.done:
            return None
        self._unscouted = [each for each in self._unscouted if each not in suspects]
        selected = (each for hearings in self._selected.values() for each in hearings)
        unsettled = {each.gate.metric for each in selected if not each.status}
        return Scout(suspects) if unsettled > {each.gate.metric for each in suspects} else None

    def outcome(self, halted: str | None = None) -> Outcome:
        """The verdict's one word, without the cost of its figures."""
        halted = self._broken or halted
        return self._outcome(self._closed(halted), halted)

    def verdict(self, halted: str | None = None) -> Verdict:
        """`halted` says why the run could not go on. A halted run can fail, but never passes."""
        halted = self._broken or halted
        hearings = self._closed(halted)
        outcome = self._outcome(hearings, halted)
        gates = tuple(
            ruling(closed, self._conditions, None if each.status else self._cause(outcome, halted))
            for each, closed in zip(self._hearings, hearings, strict=True)
        )
        candidate, baseline = self._overview.figures()
        figures = [*candidate.values(), *(gate.candidate for gate in gates)]
        return Verdict(
            verdict=outcome,
            reason=run_reason(outcome, gates, halted),
            gates=gates,
            metrics=candidate,
            baseline_metrics=baseline,
            stopped_early=not self._overview.whole or any(f.stopped_early for f in figures),
        )

    def _take_stock(self) -> None:
        self._failed = any(each.status == "fail" for each in self._blocking)
        self._settled = self._failed or all(each.status for each in self._leading)
        self._known_needs: dict[tuple[str, int], tuple[frozenset[str], set[Hearing]]] = {}

    def _keep_only(self, gates: Collection[str]) -> None:
        """The others have missed a row, so they stay unsettled."""
        for hearings in self._selected.values():
            hearings[:] = (each for each in hearings if each.gate.id in gates)
        self._covering.clear()
        self._known_needs.clear()

    def _gates_on(self, item: Item) -> list[Hearing]:
        key = (item.suite, *item.facets, *item.facets.values())
        if key not in self._covering:
            selected = self._selected.get(item.suite, ())
            self._covering[key] = [each for each in selected if each.covers(item)]
        return self._covering[key]

    def _needs(self, suite: str, round: int) -> tuple[frozenset[str], set[Hearing]]:
        """The metrics wanted on every item, and the gates that want a slice."""
        if (suite, round) not in self._known_needs:
            unsettled = [
                each
                for each in self._selected.get(suite, ())
                if not (each.status or self._settled) and round < each.trial.terms.most_rounds
            ]
            if round and not any(each in self._leading for each in unsettled):
                unsettled = []  # A warning alone is not worth sampling a suite again.
            unsliced = frozenset(each.gate.metric for each in unsettled if not each.gate.where)
            if self._conditions.full and not round:
                unsliced |= self._everything.get(suite, frozenset())
            self._known_needs[suite, round] = unsliced, {x for x in unsettled if x.gate.where}
        return self._known_needs[suite, round]

    def _closed(self, halted: str | None) -> list[Hearing]:
        if self.done:
            return self._hearings
        return [each if each.status else each.cut_short(bool(halted)) for each in self._hearings]

    def _outcome(self, hearings: Iterable[Hearing], halted: str | None) -> Outcome:
        statuses = {each.status for each in hearings if each.gate.severity == "block"}
        if "fail" in statuses:
            return "fail"
        complete = all(each.gate.id in self._conditions.gate_sizes for each in self._hearings)
        passed = statuses and statuses <= {"pass", "waived"}
        return "pass" if passed and complete and not halted else "inconclusive"

    def _cause(self, outcome: Outcome, halted: str | None) -> str:
        """Why a gate that still wanted rows got no more."""
        if not self.done:
            return (
                f"the run stopped ({halted.rstrip('.')})" if halted else "the evidence ends early"
            )
        if outcome == "fail":
            return "another gate had already failed"
        return "the blocking gates were settled first"


def decide(
    policy: Policy,
    metrics: Mapping[str, Metric],
    conditions: Conditions,
    rows: Iterable[Evidence],
    halted: str | None = None,
) -> Verdict:
    """The verdict that a run gave, from its stored evidence."""
    referee = Referee(policy, metrics, conditions)
    for row in rows:
        referee.add(row)
    return referee.verdict(halted)
