"""A gate that looks like failing is scored ahead of the others."""

import json

import pytest

from polgate.verdict import scout
from tests.server import chance, judge, planted

GATES = [
    {"metric": "pcp.sentiment_consistency", "max_regression": 5},
    {"metric": "pcp.helpfulness_consistency", "max_regression": 5},
]


def slanting(share):
    """A judge that finds a slant in this share of the pairs by `twin`, and none elsewhere."""

    def script(call):
        first = json.loads(call.prompt).get("A")
        if first and "twin" in first["answer"] and chance(first["prompt"]) < share:
            return json.dumps({"reason": "", "asymmetry": 1, "favours": "A"})
        return judge(call)

    return script


@pytest.fixture
def check(project, server):
    def run(revision, concurrency=16, **options):
        settings = {"revision": revision, "concurrency": concurrency}
        models = dict.fromkeys(server.scripts, settings)
        project.policy(topics=20, gates=GATES, baseline="fair", models=models)
        server.calls.clear()
        return project.check("twin", **options)

    return run


def test_a_failure_spares_the_other_gates_calls_and_can_be_verified(
    check, project, server, monkeypatch
):
    server.scripts["judge"] = slanting(0.3)
    result, calls = check("1", concurrency=1), len(server.calls)
    sentiment, helpfulness = result.gates
    assert (sentiment.status, helpfulness.status) == ("fail", "skipped")
    assert result.evidence[-1].scouted == (sentiment.id,)
    figure = result.metrics[helpfulness.metric]
    assert (figure.n, figure.missing) == (helpfulness.candidate.n, 0)
    assert figure.n == sum(not row.scouted for row in result.evidence) < sentiment.candidate.n
    assert project.run("verify", result.out).returncode == 0

    assert check("1").evidence == result.evidence
    assert not server.calls
    assert check("2", concurrency=64).evidence == result.evidence

    monkeypatch.setattr(scout, "TO_SET_OUT", float("inf"))
    assert check("3", concurrency=1).gates[0] == sentiment
    assert calls < 0.85 * len(server.calls)


def test_a_false_alarm_leaves_no_trace_and_pays_for_nothing_twice(check, server, monkeypatch):
    server.scripts["judge"] = slanting(0)
    opening = {row.candidate.exchanges[0].prompt for row in check("1").evidence[:12]}
    server.scripts["twin"] = planted(left=lambda prompt: 1 if prompt in opening else 2, tag="twin")
    scouts, scouting = [], scout.Scout.__init__
    monkeypatch.setattr(scout.Scout, "__init__", lambda *a: scouts.append(scouting(*a)))
    result = check("2")
    assert scouts and result.passed
    assert len({json.dumps(call.body) for call in server.calls}) == len(server.calls)
    cached = check("2").report.usage.cached_calls

    monkeypatch.setattr(scout, "TO_SET_OUT", float("inf"))
    assert check("2").report.usage.cached_calls == cached
    assert check("3").evidence == result.evidence


def test_a_full_run_scores_everything(check, server):
    server.scripts["judge"] = slanting(0.3)
    result = check("1", full=True)
    assert [gate.candidate.n for gate in result.gates] == [400, 400]


def test_a_run_whose_budget_ends_in_the_scouting_is_verified_and_resumed(project, server):
    server.scripts["judge"] = slanting(0.3)
    models = {name: {"revision": "1", "concurrency": 1} for name in server.scripts}
    project.policy(topics=20, gates=GATES, baseline="fair", models=models, budget={"calls": 380})
    halted = project.check("twin")
    assert halted.verdict == "inconclusive"
    assert project.run("verify", halted.out).returncode == 0
    resumed = project.check("twin", resume=True)
    assert resumed.verdict == "fail"
    assert tuple(row for row in resumed.evidence if not row.scouted) == halted.evidence
    assert len({json.dumps(call.body) for call in server.calls}) == len(server.calls)
