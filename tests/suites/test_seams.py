"""What a suite can do with no edit to the run loop or the verdict."""

from dataclasses import replace
from statistics import fmean

import pytest
from pydantic import ValidationError

from polgate import PolgateError
from polgate.checking.planning import plan
from polgate.evidence import Evidence, Item, Observation, read_evidence
from polgate.policy.catalogue import Anchored, Metric, UndefinedError
from polgate.suites import catalogue, metrics
from polgate.suites.base import Dataset, Suite, Validation
from polgate.values import Value
from polgate.verdict import decide


class Settings(Value):
    letters: tuple[str, ...] = ("a",)


def load(settings, seed):
    items = (
        (Item(suite="toy", id=str(n), cluster=str(n), facets={"half": "ab"[n % 2]}), (n, settings))
        for n in range(40)
    )
    return Dataset(tuple(items), Validation(source="test", digest="", rows=40, expectations=()))


async def observe(content, calls, wanted):
    n, settings = content
    text = (await calls.chat(f"Question {n}")).text
    scores = {f"toy.count_{letter}": text.count(letter) for letter in settings.letters}
    scores |= {"toy.longest": 0, "toy.above": 0}
    if "toy.odd" in wanted:
        scores["toy.odd"] = 100 * (n % 2)
    if "toy.growth" in wanted:
        scores["toy.growth"] = len(text) - len((await calls.baseline.chat(f"Question {n}")).text)
    return Observation(scores=scores, data={"length": len(text), "n": n})


def longest(sample):
    if not (most := max(each.data["length"] for each in sample)):
        raise UndefinedError("every answer is empty")
    return most


def above_the_mean(whole):
    mean = fmean(each.data["n"] for each in whole)
    return lambda sample: fmean(each.data["n"] for each in sample) - mean


FIXED = (
    Metric("toy.longest", "Longest answer", 0, 100, "higher", statistic=longest),
    Metric("toy.above", "Above", -50, 50, "either", statistic=Anchored(above_the_mean)),
    Metric("toy.growth", "Growth", -100, 100, "either", needs_baseline=True),
    Metric("toy.odd", "Odd", 0, 100, "lower", covers=lambda facets: facets["half"] == "b"),
)
TOY = Suite(
    name="toy",
    metrics=(*FIXED, Metric("toy.count_<name>", "Count of <name>", 0, 100, "higher")),
    settings=Settings,
    facets=("half",),
    load=load,
    observe=observe,
    offers=lambda s: [*(m.name for m in FIXED), *(f"toy.count_{x}" for x in s.letters)],
)


@pytest.fixture
def toy(project, monkeypatch):
    monkeypatch.setitem(catalogue(), "toy", TOY)
    project.server.scripts |= {"long": lambda _: "banana", "short": lambda _: "ba"}
    project.server.scripts["silent"] = lambda _: ""

    def policy(metric, settings=None, **limits):
        gates = [{"metric": f"toy.{metric}", **limits}]
        project.policy(gates=gates, judge=None, suites={"toy": settings or {}})
        return project

    return policy


def test_a_statistic_reads_each_models_data_and_the_verdict_follows_from_the_evidence(toy):
    result = toy("longest", {"letters": ["n"]}, max_regression=2).check(
        "long", baseline="short", full=True
    )
    report, (gate,) = result.report, result.gates
    assert (gate.candidate.value, gate.baseline.value, gate.status) == (6, 2, "fail")
    rows = read_evidence(result.out / "evidence.jsonl")
    again = decide(report.policy, metrics(report.policy), report.conditions, rows)
    assert (again.gates, again.metrics) == (report.gates, report.metrics)
    assert again.metrics["toy.count_n"].value == 2
    anchored = again.metrics["toy.above"]
    assert anchored.low < -2 and anchored.value == 0 and anchored.high > 2


def test_an_undefined_statistic_says_why(toy):
    result = toy("longest", max=5).check("silent", full=True)
    assert result.verdict == "inconclusive"
    assert result.gates[0].reason.endswith("cannot be decided because every answer is empty.")
    page = (result.out / "report.md").read_text()
    assert "undefined" in page and "no data" not in page


def test_a_suite_scores_the_candidate_against_the_baseline(toy):
    project = toy("growth", max_abs=3)
    (gate,) = project.check("long", baseline="short").gates
    assert (gate.candidate.value, gate.baseline.value, gate.status) == (4, 0, "fail")
    assert project.server.count("short") == 40
    assert project.check("long", baseline="long").gates[0].candidate.value == 0
    with pytest.raises(PolgateError, match=r"toy\.growth needs a baseline"):
        project.check("long")


def test_settings_name_the_metrics(toy):
    result = toy("count_b", {"letters": ["b"]}, max=50).check("long")
    assert result.gates[0].reason.startswith("Count of b is 1.0")
    assert "toy.count_a" not in result.metrics
    with pytest.raises(PolgateError, match=r"toy\.count_a, but not `toy\.count_b`"):
        toy("count_b", max=50).check("long")


def test_a_metric_rests_on_the_items_that_it_covers(toy):
    project = toy("odd", min=99)
    assert plan("long", policy=project.path / "polgate.yaml").most[0].calls == 20
    project.check("long")
    assert project.server.count("long") == 20
    figure = project.check("long", full=True).metrics["toy.odd"]
    assert (figure.value, figure.n, figure.missing, figure.stopped_early) == (100, 20, 0, False)


def test_evidence_needs_no_data_and_holds_none_that_json_would_change():
    line = '{"item": {"suite": "s", "id": "1", "cluster": "1"}, "candidate": {"scores": {}}}'
    assert Evidence.model_validate_json(line).candidate.data == {}
    with pytest.raises(ValidationError):
        Observation(scores={}, data={"deep": [float("nan")]})


def test_a_slice_is_refused_where_a_suite_writes_its_value_in_two_ways(toy, monkeypatch):
    def uneven(settings, seed):
        dataset = load(settings, seed)
        (item, content), *rest = dataset.items
        first = item.model_copy(update={"facets": {"half": "A"}}), content
        return replace(dataset, items=(first, *rest))

    monkeypatch.setitem(catalogue(), "toy", replace(TOY, load=uneven))
    with pytest.raises(PolgateError, match="as A too"):
        toy("count_a", where={"half": "a"}, max=5).check("long")
