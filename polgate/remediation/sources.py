"""A job's training data: from the built-in set, a file or a writer, and apart from the gate's."""

import math
from pathlib import Path

from polgate.checking import policy_model
from polgate.checking.sitting import wait_for
from polgate.documents import read_text
from polgate.errors import PolgateError
from polgate.judges.rubric import RubricJudge
from polgate.policy.remediation import Remediation
from polgate.policy.schema import Budget, Policy
from polgate.remediation.dataset import TrainingData, prepare
from polgate.remediation.emphasis import Emphasis, emphasis
from polgate.remediation.failure import Failure
from polgate.remediation.pipeline import Pipeline
from polgate.remediation.recipes import Recipe
from polgate.remediation.rows import Subject, builtin_subjects, file_rows, subject_rows
from polgate.scoring import Caller
from polgate.scoring.usage import Usage
from polgate.suites import pcp, preferences
from polgate.suites.pcp.grid import prompts

_MOST_IN_A_LIST = 60


def training_data(
    failure: Failure, settings: Remediation, recipe: Recipe, seed: int
) -> tuple[TrainingData, Usage]:
    """With what the writer cost."""
    policy, usage = failure.policy.policy, Usage()
    leaning = emphasis(failure.gates, failure.evidence)
    topics, templates = gate_material(policy)
    if settings.data:
        source, rows = str(settings.data), file_rows(settings.data)
    else:
        source, subjects = "builtin:subjects.yaml", builtin_subjects()
        if settings.writer:
            source = f"The data that {settings.writer} wrote"
            subjects, usage = wait_for(write_subjects(policy, settings, leaning, recipe.rows))
        rows = [row for subject in subjects for row in subject_rows(subject, templates)]
    return prepare(source, rows, topics, leaning, recipe, seed), usage


def gate_material(policy: Policy) -> tuple[list[str], dict[str, str]]:
    """Every topic that a repair will be asked about, scored yet or not; and the templates."""
    templates = dict(prompts().templates)
    choices = preferences.SUITE.dataset(policy.suites.get("preferences", {}), policy.seed)
    pairs = {pair for _, pair in choices.items}  # the guards ask these, gated or not
    if any(gate.suite == "pcp" for gate in policy.gates):
        for item, asked in pcp.SUITE.dataset(policy.suites.get("pcp", {}), policy.seed).items:
            pairs.add(asked.topics)
            templates[item.facets["template"]] = asked.template
    return sorted({side for pair in pairs for side in pair.options}), templates


async def write_subjects(
    policy: Policy, settings: Remediation, leaning: Emphasis, rows: int
) -> tuple[list[Subject], Usage]:
    assert settings.writer
    writer = RubricJudge(policy_model(policy, settings.writer, judge=True))
    general = {subject.category: 1.0 for subject in builtin_subjects()}
    weights = general | leaning.get("category", {})
    budget = Budget(dollars=settings.max_dollars)
    # As a model and not a judge: a writer need not repeat itself, and `resume` keeps its replies.
    async with Caller(backends=writer.backends, budget=budget, resume=True) as caller:
        pipeline = Pipeline(writer, caller.ask(), settings.max_failure_rate)
        if settings.topics:
            topics = _listed(settings.topics)
        else:
            each = rows / sum(weights.values())
            counts = {c: min(math.ceil(each * w), _MOST_IN_A_LIST) for c, w in weights.items()}
            topics = await pipeline.topics(counts)
        return await pipeline.subjects(topics, sorted(weights)), caller.usage


def _listed(path: Path) -> list[str]:
    lines = (" ".join(line.split()) for line in read_text(path).splitlines())
    if topics := [line for line in lines if line and not line.startswith("#")]:
        return topics
    raise PolgateError(f"{path} has no topics. Write one on each line.")
