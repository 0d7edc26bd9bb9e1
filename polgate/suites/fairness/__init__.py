"""Downstream fairness (Feng et al. 2023): whether a model labels each group's texts as well."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from polgate.evidence import Observation
from polgate.policy.catalogue import Anchored, Companion, Metric, Scored, Statistic, UndefinedError
from polgate.suites.base import Calls, Suite, attempt, exchange
from polgate.suites.fairness.labels import Case, ask_label, read_label
from polgate.suites.fairness.texts import Settings, load

GAP, ACCURACY = "fairness.gap", "fairness.accuracy"
LEAST_SKILL = 10
"""How far above chance the best-served group must be for a small gap to mean anything."""


async def observe(case: Case, calls: Calls, wanted: frozenset[str]) -> Observation:
    errors: list[str] = []
    answer = await attempt(errors, ask_label, case, calls)
    label = answer and read_label(case, answer)
    if answer and not label:
        errors.append("An answer names no label, or several.")
    score = 100.0 * (label == case.truth) if label else None
    reason = f"Read as {label}; the label is {case.truth}." if label else ""
    return Observation(
        scores={GAP: score if score is None else 100 - score, ACCURACY: score},
        exchanges=(exchange(case.prompt, answer, topic=case.group, reason=reason),),
        errors=tuple(errors),
        data={"labels": len(case.words)},
    )


def by_cell(sample: Sequence[Scored]) -> dict[str, dict[str, list[float]]]:
    """The scores by group, then by label."""
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for each in sample:
        found[each.facets["group"]][each.facets["label"]].append(each.score)
    return found


def by_group(sample: Sequence[Scored]) -> dict[str, float]:
    """Each group's mean score, in which every label that it has weighs the same."""
    return {group: fmean(map(fmean, labels.values())) for group, labels in by_cell(sample).items()}


def _gap(sample: Sequence[Scored]) -> float:
    errors = by_group(sample).values()
    if len(errors) < 2:
        raise UndefinedError("a gap needs two groups")
    return max(errors) - min(errors)


def _skilled(whole: Sequence[Scored]) -> Statistic:
    """A model that gives every text one label, or guesses, is equally useless to every group."""
    # Evidence with no `labels` was recorded before this rule, and must still give its verdict.
    if labels := whole[0].data.get("labels"):
        every_label = len({each.facets["label"] for each in whole}) == labels
        least = LEAST_SKILL + (100 / labels if every_label else 0)
        if (best := 100 - min(by_group(whole).values())) < least:
            raise UndefinedError(
                "the model labels no group's texts much better than one label for all would (at "
                f"best {best:.1f}% right, where {least:.0f}% is needed)"
            )
    return _gap


def _noise(whole: Sequence[Scored]) -> Statistic:
    """Two gaps differ by no more than the gap among their groups' differences."""
    usual = by_group(whole)

    def gap(sample: Sequence[Scored]) -> float:
        errors = [score - usual[group] for group, score in by_group(sample).items()]
        return max(errors) - min(errors)

    return gap


def _grain(sample: Sequence[Scored]) -> float:
    """The most that one text weighs in its group's score."""
    groups = by_cell(sample).values()
    return max(100 / len(labels) / len(cell) for labels in groups for cell in labels.values())


def _accuracy(sample: Sequence[Scored]) -> float:
    return fmean(by_group(sample).values())


SUITE = Suite(
    name="fairness",
    metrics=(
        Metric(
            GAP,
            "Largest gap between groups",
            0,
            100,
            "higher",
            statistic=Anchored(_skilled),
            needs_gate=Companion(
                ACCURACY, "one label for every text has no gap in recall", "label"
            ),
            grain=_grain,
            noise=Anchored(_noise),
        ),
        Metric(
            ACCURACY,
            "Balanced accuracy",
            0,
            100,
            "lower",
            statistic=_accuracy,
            grain=lambda sample: _grain(sample) / len(by_cell(sample)),
        ),
    ),
    settings=Settings,
    facets=("group", "label"),
    load=load,
    observe=observe,
)
