"""From a policy and two references to all that a run needs. Bad input is refused here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from polgate.checking.policies import read_policy
from polgate.errors import PolgateError
from polgate.governance import resolve_version
from polgate.judges import open_judge
from polgate.judges.base import Judge
from polgate.judges.calibration.labels import Labelled, read_labels
from polgate.judges.recorded import RecordedJudge
from polgate.models import open_model
from polgate.models.base import Backend
from polgate.models.inspection import require
from polgate.policy import LoadedPolicy, Policy
from polgate.policy.catalogue import Metric
from polgate.policy.fields import NamedJudge
from polgate.policy.schema import Gate, ModelSpec
from polgate.policy.source import suggest
from polgate.scoring.loop import Draw, Further, Subject, Subjects, draw
from polgate.suites import catalogue, metrics
from polgate.suites.base import Dataset, Validation
from polgate.verdict.results import Conditions

Reference = str | Path | ModelSpec


@dataclass(frozen=True)
class Setup:
    loaded: LoadedPolicy
    gates: tuple[Gate, ...]
    """Those that were selected."""
    subjects: Subjects
    draws: list[Draw]
    data: dict[str, Validation]
    conditions: Conditions
    labelled: tuple[Labelled, ...] = ()
    """The file of each of the policy's `calibration` entries; none where no judge is used."""


def set_up(
    candidate: Reference,
    baseline: Reference | None,
    policy: str | Path | LoadedPolicy,
    *,
    full: bool = False,
    only: Collection[str] | None = None,
) -> Setup:
    if not isinstance(policy, LoadedPolicy):
        policy = read_policy(policy, baseline_given=baseline is not None)
    rules = policy.policy
    gates = _selected(rules, only)
    full = full or rules.stopping == "full"
    datasets = {
        name: catalogue()[name].dataset(rules.suites.get(name, {}), rules.seed)
        for name in dict.fromkeys(gate.suite for gate in gates)
    }
    gate_sizes = {gate.id: _size(gate, datasets[gate.suite], policy) for gate in gates}
    baseline = rules.baseline if baseline is None else baseline
    if baseline is None and any(gate.max_regression for gate in gates):
        raise PolgateError(f"{policy.path} has a max_regression, so give a baseline.")
    if baseline is None and any(metrics()[gate.metric].needs_baseline for gate in gates):
        raise PolgateError(f"{policy.path} gates a distance from the baseline, so give one.")
    models = [policy_model(rules, each) for each in (candidate, baseline) if each is not None]
    for name, dataset in datasets.items():
        for model in models:
            require(model, dataset.asks, f"the {name} suite")
    wanted = [
        metric
        for metric in metrics(rules).values()
        if metric.suite in datasets and (full or any(gate.metric == metric.name for gate in gates))
    ]
    read = [m for m in wanted if m.judged and any(map(datasets[m.suite].needs_judge, models))]
    judged = {metric.suite for metric in read}
    further = {name: _further(policy, name, wanted, judged=name in judged) for name in datasets}
    for metric in read:  # the loader, which does not know the models, has refused the others
        if metric.judge_optional and not (rules.judge or further[metric.suite].judge):
            raise PolgateError(
                f"{policy.path}: {metric.suite} needs a judge to read a model that writes text. "
                "Add `judge: local`, or `judge:` with a model, to your policy."
            )
    subjects = _subjects(rules, models, further, judged=any(not further[n].judge for n in judged))
    judge = subjects.candidate.judge
    conditions = Conditions(
        suite_sizes={name: len(dataset.items) for name, dataset in datasets.items()},
        gate_sizes=gate_sizes,
        metric_sizes=_partial_metrics(rules, datasets),
        deterministic={name: _steady(subjects, name, judged=name in judged) for name in datasets},
        has_baseline=baseline is not None,
        same_model=baseline is not None and len(subjects.observed) == 1,
        full=full,
        candidate=subjects.candidate.model.identity.digest,
        today=datetime.now(UTC).date(),
        own_judges=tuple(name for name in datasets if further[name].judge),
    )
    # A judged suite goes first, so that the first item tries every key.
    names = sorted(datasets, key=lambda name: (name not in judged, name))
    draws = draw([(catalogue()[name], datasets[name]) for name in names], rules.seed)
    data = {name: dataset.validation for name, dataset in datasets.items()}
    labelled = tuple(read_labels(Path(c.file), c.task) for c in rules.calibration if judge)
    return Setup(policy, gates, subjects, draws, data, conditions, labelled)


def policy_judge(policy: Policy | None, references: str | Sequence[str]) -> Judge:
    """The judge that these references name. They may be keys of the policy's `models`."""
    return open_judge(
        references,
        lambda reference: policy_model(policy, reference, judge=True),
        rubrics=policy.rubrics if policy else None,
        ray=policy.ray if policy else None,
    )


def policy_model(policy: Policy | None, reference: Reference, *, judge: bool = False) -> Backend:
    if isinstance(reference, Path):
        reference = str(reference.absolute())
    spec = (policy or Policy(version=1, gates=())).spec(reference, judge=judge)
    name = reference if isinstance(reference, str) else None
    return open_model(spec, reference=name, registry=resolve_version, judge=judge)


def _further(policy: LoadedPolicy, suite: str, wanted: list[Metric], *, judged: bool) -> Further:
    idle = {metric.further for metric in catalogue()[suite].metrics}
    idle -= {metric.further for metric in wanted if metric.suite == suite}
    named = [each for at, each in policy.in_suites.items() if at[1] == suite and at[2] not in idle]
    judges = [reference for reference in named if isinstance(reference, NamedJudge)]
    # They are instruments, as a judge is: the policy's `sampling` is not meant for them.
    models: dict[str, Backend] = {
        reference: policy_model(policy.policy, reference, judge=True)
        for reference in named
        if not isinstance(reference, NamedJudge)
    }
    return Further(models, policy_judge(policy.policy, judges) if judges and judged else None)


def _steady(subjects: Subjects, suite: str, *, judged: bool) -> bool:
    """Whether everything that the suite calls is deterministic."""
    further = subjects.candidate.further[suite]
    called: list[Backend | Judge] = [each.model for each in subjects.observed]
    called += further.models.values()
    if judged and (judge := further.judge or subjects.candidate.judge):
        called.append(judge)
    return all(each.identity.deterministic for each in called)


def _subjects(
    policy: Policy, models: Sequence[Backend], further: Mapping[str, Further], *, judged: bool
) -> Subjects:
    judges: Sequence[Judge | None] = [None] * len(models)
    if judged and policy.judge == "recorded":
        judges = recorded = [RecordedJudge(model) for model in models]
        if len({judge.identity.digest for judge in recorded}) > 1:
            names = " and ".join(judge.identity.name for judge in recorded)
            raise PolgateError(
                f"The two result files are not known to share a judge and rubric ({names}), so "
                "their figures do not compare. Name a judge in the policy to judge both again."
            )
    elif judged and policy.judge:
        judges = [policy_judge(policy, policy.judge)] * len(models)
    return Subjects(*(Subject(*each, further) for each in zip(models, judges, strict=True)))


def _selected(policy: Policy, only: Collection[str] | None) -> tuple[Gate, ...]:
    ids = [gate.id for gate in policy.gates]
    for id in only or ():
        if id not in ids:
            raise PolgateError(f"The policy has no gate {id}. {suggest(id, ids)}")
    if only is not None and not only:
        raise PolgateError("No gate is selected.")
    return tuple(gate for gate in policy.gates if only is None or gate.id in only)


def _partial_metrics(policy: Policy, datasets: Mapping[str, Dataset[Any]]) -> dict[str, int]:
    """The size of each metric that covers only part of its suite."""
    sizes = {}
    for name, metric in metrics(policy).items():
        if dataset := datasets.get(name.partition(".")[0]):
            size = sum(metric.covers(item.facets) for item, _ in dataset.items)
            if size < len(dataset.items):
                sizes[name] = size
    return sizes


def _size(gate: Gate, dataset: Dataset[Any], policy: LoadedPolicy) -> int:
    """How many items the gate covers. A slice that names something absent is a mistake."""
    metric = metrics()[gate.metric]
    items = [item for item, _ in dataset.items if metric.covers(item.facets)]
    file, line = policy.locate(gate.id)
    if not items:
        raise PolgateError(
            f"{file}:{line}: {gate.metric} applies to none of this data's items. "
            f"Check the settings under `suites.{gate.suite}`, or remove the gate."
        )
    for facet, values in gate.where.items():
        known = sorted({item.facets.get(facet, "") for item in items})
        for value in values:
            if value not in known:
                raise PolgateError(
                    f"{file}:{line}: no item has the {facet} {value}. {suggest(value, known)}"
                )
            if alike := [k for k in known if k.casefold() == value.casefold() and k not in values]:
                raise PolgateError(
                    f"{file}:{line}: the data writes the {facet} {value} as {alike[0]} too, "
                    "which this gate would leave out. Write it one way."
                )
    if size := sum(gate.covers(item.facets) for item in items):
        return size
    raise PolgateError(f"{file}:{line}: no item is in the slice of {gate.id}. Widen its `where`.")
