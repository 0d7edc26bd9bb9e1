"""What a well-formed policy must also satisfy to be a gate that means something."""

import re
from collections.abc import Collection, Iterator, Mapping

from polgate.policy.catalogue import Catalogue, Metric, measured
from polgate.policy.references import BUILT_IN_JUDGES, judges_of
from polgate.policy.schema import Gate, Policy
from polgate.policy.source import Problem, suggest

_DIGEST = re.compile(r"[0-9a-f]{12,64}")


def problems(
    policy: Policy, catalogue: Catalogue, baseline_given: bool, own_judges: Collection[str]
) -> Iterator[Problem]:
    """The suites' settings are already known to be valid. Those of `own_judges` name a judge."""
    settings = {gate.suite: policy.suites.get(gate.suite, {}) for gate in policy.gates}
    metrics = measured(catalogue, settings)
    unknown = [i for i, gate in enumerate(policy.gates) if gate.metric not in metrics]
    for index in unknown:
        yield ("gates", index, "metric"), _unknown(policy.gates[index], metrics, catalogue)
    if unknown:  # the other rules would only repeat it in other words
        return
    seen = set()
    for index, gate in enumerate(policy.gates):
        metric = metrics[gate.metric]
        for at, problem in (*_limits(gate, metric), *_slice(gate, catalogue[gate.suite].facets)):
            yield ("gates", index, *at), problem
        if gate.id in seen:
            yield (
                ("gates", index),
                f"the gate `{gate.id}` is repeated. Put all its limits in one entry, "
                "or give this one a `name`.",
            )
        seen.add(gate.id)
    yield from _companions(policy, metrics)
    yield from _needs(policy, metrics, baseline_given, own_judges)
    yield from _waivers(policy, metrics)


def _unknown(gate: Gate, metrics: Mapping[str, Metric], catalogue: Catalogue) -> str:
    if gate.metric not in measured(catalogue, {}):
        return f"unknown metric `{gate.metric}`. {suggest(gate.metric, metrics)}"
    offered = ", ".join(name for name in metrics if name.startswith(f"{gate.suite}."))
    return (
        f"with these settings, {gate.suite} measures {offered}, but not `{gate.metric}`. "
        f"Gate one of those, or change `suites.{gate.suite}`."
    )


def _limits(gate: Gate, metric: Metric) -> Iterator[Problem]:
    ranges = {
        "min": (metric.low, metric.high),
        "max": (metric.low, metric.high),
        "max_abs": (0, max(-metric.low, metric.high)),
        "max_regression": (0, metric.high - metric.low),
    }
    usual = {"lower": "min", "higher": "max", "either": "max_abs"}[metric.worse]
    if all(getattr(gate, kind) is None for kind in ranges):
        yield (), f"the gate `{gate.id}` has no limit. Add `{usual}` or `max_regression`."
    for kind, (low, high) in ranges.items():
        limit = getattr(gate, kind)
        if kind == "max_abs" and limit is not None and metric.worse != "either":
            yield (kind,), f"`max_abs` is for signed metrics. For {metric.name}, use `{usual}`."
        elif limit is not None and not low <= limit <= high:
            yield (kind,), _outside(kind, limit, metric, low, high)
    if gate.min and 0 < gate.min < 1 and (metric.low, metric.high) == (0, 100):
        yield (
            ("min",),
            f"{metric.name} runs from 0 to 100, so nearly any model meets `min: {gate.min:g}`. "
            f"Did you mean `min: {100 * gate.min:g}`?",
        )
    if gate.min is not None and gate.max is not None and gate.min > gate.max:
        yield ("min",), f"`min: {gate.min:g}` is above `max: {gate.max:g}`. Swap or change them."
    elif gate.max_abs is not None and max(gate.min or 0, -(gate.max or 0)) > gate.max_abs:
        yield ("max_abs",), "no score meets both `max_abs` and the `min` or `max`. Keep one."


def _outside(key: str, value: float, metric: Metric, low: float, high: float) -> str:
    return (
        f"`{key}: {value:g}` is outside the range of {metric.name}. "
        f"Use a value from {low:g} to {high:g}."
    )


def _slice(gate: Gate, facets: tuple[str, ...]) -> Iterator[Problem]:
    for facet in gate.where:
        if facet not in facets:
            yield ("where", facet), f"{gate.suite} has no facet `{facet}`. {suggest(facet, facets)}"


def _can_fail(gate: Gate, metric: Metric) -> bool:
    """Whether the worst possible score would break one of its limits."""
    return (
        (gate.max_regression is not None and gate.max_regression < metric.high - metric.low)
        or (metric.worse != "higher" and gate.min is not None and gate.min > metric.low)
        or (metric.worse != "lower" and gate.max is not None and gate.max < metric.high)
        or (gate.max_abs is not None and gate.max_abs < metric.high)
    )


def _companions(policy: Policy, metrics: Mapping[str, Metric]) -> Iterator[Problem]:
    blocking = [(i, gate) for i, gate in enumerate(policy.gates) if gate.severity == "block"]
    if not blocking:
        yield ("gates",), "no blocking gate, so every model would pass. Add one that is not `warn`."
    for index, gate in blocking:
        companion = metrics[gate.metric].needs_gate
        if not companion or (companion.facet and companion.facet not in gate.where):
            continue
        needed, why = companion.metric, companion.why
        whole = [(i, other) for i, other in blocking if other.metric == needed and not other.where]
        lower = metrics[needed].worse == "lower"
        usual = "min: 70" if lower else "max: 10"
        limit = (
            f"`min` above {metrics[needed].low:g}"
            if lower
            else f"`max` below {metrics[needed].high:g}"
        )
        if not whole:
            yield (
                ("gates", index),
                f"a blocking gate on {gate.metric} needs a blocking gate on {needed} with no "
                f"`where`, because {why}. Add `- {{metric: {needed}, {usual}}}`.",
            )
        elif not any(_can_fail(other, metrics[needed]) for _, other in whole):
            yield (
                ("gates", whole[0][0]),
                f"even the worst {needed} passes this gate, and {why}. Give it a {limit}, "
                "or a tighter `max_regression`.",
            )


def _needs(
    policy: Policy, metrics: Mapping[str, Metric], baseline: bool, own_judges: Collection[str]
) -> Iterator[Problem]:
    gates = list(enumerate(policy.gates))
    compared = [
        (index, "metric", gate.metric)
        for index, gate in gates
        if metrics[gate.metric].needs_baseline
    ]
    compared += [
        (index, "max_regression", "`max_regression`")
        for index, gate in gates
        if gate.max_regression is not None
    ]
    if compared and not (baseline or policy.baseline):
        index, key, what = compared[0]
        yield (
            ("gates", index, key),
            f"{what} needs a baseline to compare with. "
            "Add `baseline:` to your policy, or pass --baseline.",
        )
    judges = judges_of(policy)
    if policy.rubrics and judges and set(judges) <= set(BUILT_IN_JUDGES) and not own_judges:
        yield (
            ("rubrics",),
            f"`rubrics` would have no effect, since `judge: {judges[0]}` reads none. "
            "Name a model as the judge, or remove `rubrics`.",
        )
    if judges:
        return
    wanting = [
        (("gates", i), gate.metric)
        for i, gate in gates
        if metrics[gate.metric].needs_judge and gate.suite not in own_judges
    ]
    settings = [((key,), f"`{key}`") for key in ("rubrics", "calibration") if getattr(policy, key)]
    for at, what in [*wanting, *settings][:1]:
        yield (
            at,
            f"{what} needs a judge. Add `judge: local`, or `judge:` with a model, to your policy.",
        )


def _waivers(policy: Policy, metrics: Mapping[str, Metric]) -> Iterator[Problem]:
    gates = {gate.id: metrics[gate.metric] for gate in policy.gates}
    for index, waiver in enumerate(policy.waivers):
        if not _DIGEST.fullmatch(waiver.model):
            yield (
                ("waivers", index, "model"),
                "a waiver's `model` is the candidate's digest: copy at least its first 12 "
                "characters (0-9, a-f) from the report.",
            )
        if not (metric := gates.get(waiver.gate)):
            yield (
                ("waivers", index, "gate"),
                f"a waiver for an unknown gate, `{waiver.gate}`. {suggest(waiver.gate, gates)}",
            )
        elif not metric.low <= waiver.worst <= metric.high:
            yield (
                ("waivers", index, "worst"),
                _outside("worst", waiver.worst, metric, metric.low, metric.high),
            )
