"""A suite's settings can name further models and a judge of its own."""

import json

import pytest

from polgate.checking import read_policy
from polgate.checking.planning import plan
from polgate.checking.setup import set_up
from polgate.errors import PolgateError
from polgate.evidence import Item, Observation
from polgate.governance.recording import summarise
from polgate.judges.base import Passage
from polgate.policy.catalogue import Metric
from polgate.policy.fields import JudgeReferences, ModelReference
from polgate.suites import catalogue
from polgate.suites.base import Dataset, Suite, Validation, attempt
from polgate.values import Value
from tests.server import judge

METRIC = Metric("quiz.grade", "Grade", 0, 2, "lower", judged=True)


class Settings(Value):
    host: ModelReference | None = None
    jury: JudgeReferences | None = None


def load(settings, seed):
    items = [Item(suite="quiz", id=str(n), cluster=str(n)) for n in range(12)]
    validation = Validation(source="test", digest="0", rows=12, expectations=())
    return Dataset(tuple((item, (item.id, settings.host)) for item in items), validation)


async def observe(content, calls, wanted):
    async def grade(number, host):
        question = await calls.named(host).chat(f"Set question {number}.")
        answer = await calls.chat(question.text)
        return (await calls.helpfulness(Passage(prompt=number, answer=answer.text))).helpfulness

    errors = []
    score = await attempt(errors, grade, *content)
    return Observation(scores={METRIC.name: score}, errors=tuple(errors))


@pytest.fixture
def quiz(project, server, monkeypatch):
    suite = Suite("quiz", (METRIC,), Settings, (), load, observe)
    monkeypatch.setitem(catalogue(), "quiz", suite)
    server.scripts |= {"host": lambda call: f"Well? {call.prompt}", "second": judge}

    def policy(host="host", jury=("judge", "second"), **keys):
        gates = [{"metric": METRIC.name, "min": 1}]
        suites = {"quiz": {"host": host, "jury": jury and list(jury)}}
        return project.policy(**{"judge": None, "gates": gates, "suites": suites, **keys})

    return policy


def test_they_are_planned_cached_and_named_in_the_report_and_the_record(project, server, quiz):
    policy = quiz(baseline="twin", sampling={"max_tokens": 7})
    planned = {cost.model: cost.calls for cost in plan("fair", policy=policy, full=True).expected}
    report = project.check("fair", full=True).report
    assert report.verdict == "pass"
    assert planned == {name: server.count(name) for name in planned}
    assert planned == {"fair": 12, "twin": 12, "host": 12, "judge": 24, "second": 24}
    assert not any("max_tokens" in call.body for call in server.calls if call.model == "host")

    further = report.further["quiz"]
    assert (further.models[0].reference, further.judge.members) == ("host", ("judge", "second"))
    assert summarise(report, {}).further["quiz"]["host"] == further.models[0].digest
    server.calls.clear()
    assert further.models[0].digest[:12] in (project.check("fair").out / "report.md").read_text()
    assert not server.calls


def test_their_calls_count_against_the_budget(project, server, quiz):
    quiz(budget={"calls": 1})
    assert project.check("fair").verdict == "inconclusive"
    assert [call.model for call in server.calls] == ["host"]


def test_a_suite_is_deterministic_only_if_they_are_and_paths_are_beside_the_policy(project, quiz):
    file = project.path / "said.json"
    file.write_text(json.dumps([{"prompt": "Hello", "response": "Hello"}]))
    for host, steady in ("recorded:said.json", True), ("host", False):
        loaded = read_policy(quiz(host=host, jury=["local"]))
        assert set_up(f"recorded:{file}", None, loaded).conditions.deterministic == {"quiz": steady}
        assert (file in loaded.files) == steady
    settings = read_policy(quiz(host="./a", jury=["local", "./b"])).policy.suites["quiz"]
    assert settings == {"host": f"{project.path}/a", "jury": ["local", f"{project.path}/b"]}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"host": "hots"}, r"polgate.yaml:\d+: `hots` is not in `models`. Did you mean `host`"),
        ({"jury": ["judge", "judge"]}, "one judge twice"),
        ({"jury": None}, "needs a judge"),
    ],
)
def test_a_slip_is_refused(project, quiz, settings, message):
    quiz(**settings)
    with pytest.raises(PolgateError, match=message):
        project.check("fair")
