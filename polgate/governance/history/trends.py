"""Trends over signed records, and the slow drift that no single gate can see."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from polgate.governance.signing.statements import Check, GateSummary, Move
from polgate.governance.store.trail import AnyRecord
from polgate.policy.catalogue import Metric
from polgate.verdict.claims import drop_between


@dataclass(frozen=True)
class Trend:
    """One gate over a line of releases, with the same judge, rubric, further models and data."""

    line: str
    gate: str
    judge: str | None
    values: tuple[float, ...]
    """Oldest first. It starts with the first release's baseline, where there was one."""
    stopped_early: bool
    limit: float | None
    """The gate's `max_regression` at the newest release."""
    drop: float
    """How much worse the newest release is than the best before it."""
    drifted: bool
    """The drop exceeds the limit, though no step on the way did."""


def trends(records: Sequence[AnyRecord], metrics: Mapping[str, Metric]) -> list[Trend]:
    series: dict[tuple[str | None, ...], list[tuple[Check, GateSummary]]] = defaultdict(list)
    for line, check in _releases([record for record in records if record.trusted]):
        for gate in check.gates:
            if gate.value is not None and (metric := metrics.get(gate.metric)):
                judge = check.judge_digest if metric.judged else None
                suite = gate.metric.partition(".")[0]
                data, further = check.data.get(suite), sorted(check.further.get(suite, {}).values())
                series[line, gate.id, gate.metric, judge, data, *further].append((check, gate))
    return [
        _trend(str(key[0]), points, metrics[points[0][1].metric]) for key, points in series.items()
    ]


def _releases(records: Sequence[AnyRecord]) -> Iterator[tuple[str, Check]]:
    """What each alias held in turn. Where `promote` is not used: each policy's passes."""
    checks = {record.digest: record.says for record in records if isinstance(record.says, Check)}
    promoted = set()
    for move in (record.says for record in records):
        if isinstance(move, Move) and (check := checks.get(move.check or "")):
            promoted.add(check.policy_name)
            yield f"{move.name}@{move.alias}", check
    for check in checks.values():
        if check.verdict == "pass" and check.policy_name not in promoted:
            yield f"passes of {check.policy_name}", check


def _trend(line: str, points: Sequence[tuple[Check, GateSummary]], metric: Metric) -> Trend:
    (check, newest), first = points[-1], points[0][1]
    values = [v for v in (first.baseline, *(gate.value for _, gate in points)) if v is not None]
    drops = [drop_between(metric, values[-1], earlier) for earlier in values]
    limit = newest.max_regression
    drifted = False
    # Walk back for as long as each step stayed within the limit.
    for index in reversed(range(len(values) - 1)):
        if limit is None or drop_between(metric, values[index + 1], values[index]) > limit:
            break
        drifted = drifted or drops[index] > limit
    return Trend(
        line=line,
        gate=newest.id,
        judge=_judge(check, newest) if metric.judged else None,
        values=tuple(values),
        stopped_early=any(gate.stopped_early for _, gate in points),
        limit=limit,
        drop=max(drops),
        drifted=drifted,
    )


def _judge(check: Check, gate: GateSummary) -> str | None:
    """A suite's own panel stands in for the policy's judge."""
    named = check.further.get(gate.metric.partition(".")[0], {})
    own = (name.removeprefix("judge: ") for name in named if name.startswith("judge: "))
    return next(own, check.judge)
