"""Which items did the most harm. Swapping left and right leaves every order as it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from polgate.evidence import Evidence, Observation
from polgate.reports.model import Report
from polgate.reports.wording import by_urgency
from polgate.suites import metrics
from polgate.verdict.results import GateResult, LimitKind

_Key = tuple[float, ...]


@dataclass(frozen=True)
class _Harm:
    """How far an item pushes one gate the wrong way, as a share of the metric's range."""

    gate: GateResult
    sign: int
    """1 where a higher score is worse, -1 where a lower one is, 0 where both are."""
    best: float
    span: float

    @classmethod
    def of(cls, gate: GateResult) -> "_Harm":
        metric = metrics()[gate.metric]
        broken, lean = _broken(gate), gate.candidate.value or 0
        if broken & {"min", "max"}:
            sign = -1 if "min" in broken else 1
        else:
            sign = {"lower": -1, "higher": 1, "either": (lean > 0) - (lean < 0)}[metric.worse]
        best = 0 if metric.worse == "either" else metric.high if sign < 0 else metric.low
        return cls(gate, sign, best, metric.high - metric.low)

    def measure(self, row: Evidence) -> tuple[float, float]:
        """The candidate's regression from the baseline, and its distance from the best score."""
        facets = row.item.facets
        level = self._level(row.candidate)
        if level is None or any(facets.get(f) not in v for f, v in self.gate.where.items()):
            return 0, 0
        before = self._level(row.baseline) if row.baseline else None
        return (0 if before is None else level - before), level

    def _level(self, seen: Observation) -> float | None:
        score = seen.scores.get(self.gate.metric)
        if score is None:
            return None
        distance = (score - self.best) / self.span
        return self.sign * distance if self.sign else abs(distance)


def _broken(gate: GateResult) -> set[LimitKind]:
    return {limit.kind for limit in gate.limits if limit.status in ("fail", "waived")}


def _ranked(rows: Iterable[Evidence], key: Callable[[Evidence], _Key]) -> list[Evidence]:
    """Each item once, in its worst round, ordered by its mean over all rounds."""
    rounds: dict[tuple[str, str], list[tuple[_Key, Evidence]]] = defaultdict(list)
    for row in rows:
        rounds[row.item.suite, row.item.id].append((key(row), row))

    def mean(keyed: list[tuple[_Key, Evidence]]) -> _Key:
        if len(keyed) == 1:
            return keyed[0][0]
        return tuple(sum(part) / len(keyed) for part in zip(*(k for k, _ in keyed), strict=True))

    ordered = sorted(rounds.values(), key=mean, reverse=True)
    return [max(keyed, key=lambda pair: pair[0])[1] for keyed in ordered]


def worst_pairs(evidence: Sequence[Evidence], gate: GateResult, count: int) -> list[Evidence]:
    """The items that count most against a gate. One that does no harm is never among them."""
    harm = _Harm.of(gate)
    broken = _broken(gate)
    by_level = bool(broken) and "max_regression" not in broken

    def key(row: Evidence) -> _Key:
        regression, level = harm.measure(row)
        return (level, regression) if by_level else (regression, level)

    scored = (row for row in evidence if row.candidate.scores.get(gate.metric) is not None)
    return [row for row in _ranked(scored, key)[:count] if max(harm.measure(row)) > 0]


def worst_first(report: Report, evidence: Sequence[Evidence]) -> list[Evidence]:
    """Every item: by regression on the failed gates, then on all, then by how bad it is."""
    harms: dict[str, list[tuple[_Harm, bool]]] = defaultdict(list)
    for gate in report.gates:
        harms[gate.metric.partition(".")[0]].append((_Harm.of(gate), gate.status == "fail"))

    def key(row: Evidence) -> _Key:
        failed_drop = failed_level = any_drop = any_level = 0.0
        for harm, failed in harms[row.item.suite]:
            regression, level = harm.measure(row)
            any_drop, any_level = any_drop + regression, any_level + level
            if failed:
                failed_drop, failed_level = failed_drop + regression, failed_level + level
        return failed_drop, failed_level, any_drop, any_level

    return _ranked(evidence, key)


def failures(
    report: Report, evidence: Sequence[Evidence], count: int
) -> list[tuple[GateResult, list[Evidence]]]:
    """The failed gates, blocking ones first, each with worst pairs that no earlier one has."""
    failed = (gate for gate in report.gates if gate.status in ("fail", "waived"))
    shown: set[tuple[str, str]] = set()
    result = []
    for gate in by_urgency(failed):
        worst = worst_pairs(evidence, gate, count + len(shown))
        fresh = [row for row in worst if (row.item.suite, row.item.id) not in shown][:count]
        shown.update((row.item.suite, row.item.id) for row in fresh)
        if fresh:
            result.append((gate, fresh))
    return result
