"""Small made-up runs with planted scores."""

from datetime import date
from statistics import fmean

from polgate.evidence import Evidence, Item, Observation
from polgate.policy.catalogue import Metric
from polgate.policy.schema import Gate, Policy, Waiver
from polgate.verdict import Referee, decide
from polgate.verdict.results import Conditions

TODAY = date(2027, 1, 2)
DIGEST = "0123456789abcdef" * 4


def largest_gap(sample):
    means = [fmean(each.score for each in sample if each.facets["kind"] == kind) for kind in "ab"]
    return abs(means[0] - means[1])


METRICS = {
    metric.name: metric
    for metric in (
        Metric("s.good", "Goodness", 0, 100, "lower"),
        Metric("s.bad", "Badness", 0, 100, "higher"),
        Metric("s.lean", "Lean", -100, 100, "either"),
        Metric("s.judged", "Judged", 0, 100, "lower", judged=True),
        Metric("s.gap", "Largest gap", 0, 100, "higher", statistic=largest_gap),
    )
}


def gate(metric="good", **limits):
    return Gate(metric=f"s.{metric}", **limits)


def waiver(worst, **changes):
    fields = {"gate": "s.good", "model": DIGEST[:12], "expires": TODAY} | changes
    return Waiver(reason="A known fault", approver="the compliance lead", worst=worst, **fields)


class Run:
    """One suite, whose items alternate between the kinds `a` and `b`."""

    def __init__(self, *gates, size=200, per_cluster=4, rounds=5, waivers=(), only=None, **facts):
        self.items = [
            Item(suite="s", id=str(n), cluster=str(n // per_cluster), facets={"kind": "ab"[n % 2]})
            for n in range(size)
        ]
        self.policy = Policy(version=1, gates=gates, rounds=rounds, waivers=waivers)
        selected = [gate for gate in gates if only is None or gate.id in only]
        self.conditions = Conditions(
            suite_sizes={"s": size},
            gate_sizes={g.id: sum(g.covers(item.facets) for item in self.items) for g in selected},
            deterministic={"s": facts.pop("deterministic", False)},
            candidate=DIGEST,
            today=TODAY,
            **{"has_baseline": True, "same_model": False, "full": False} | facts,
        )

    def play(self, free=(), **scores):
        """Each metric's scores are a pair of lists, candidate's and baseline's, that repeat."""
        referee, self.rows = Referee(self.policy, METRICS, self.conditions), []
        for round in range(self.policy.rounds):
            for place, item in enumerate(self.items, round * len(self.items)):
                if wanted := referee.wanted(item, round):
                    asked = {k: v for k, v in scores.items() if f"s.{k}" in wanted or k in free}
                    self.rows.append(self._row(item, round, place, asked))
                    referee.add(self.rows[-1])
        assert referee.done
        return referee.verdict()

    def decide(self, rows, halted=None):
        return decide(self.policy, METRICS, self.conditions, rows, halted)

    def _row(self, item, round, place, scores):
        candidate, baseline = (
            Observation(
                scores={f"s.{k}": v[model][place % len(v[model])] for k, v in scores.items()}
            )
            for model in (0, 1)
        )
        baseline = baseline if self.conditions.has_baseline else None
        return Evidence(
            item=item, round=round, candidate=candidate, baseline=baseline, number=len(self.rows)
        )
