import json

import pytest
from aiohttp import web

import polgate
from polgate.checking.planning import plan
from polgate.scoring import batches
from tests.batch_server import BatchServer
from tests.conftest import GATES
from tests.server import Reply, chance, judge, planted

BATCH = {"batch": True}
BOTH = {"uneven": BATCH, "judge": BATCH}
PRICED = "gpt-4o-mini"


@pytest.fixture
def server():
    uneven = planted(left=lambda prompt: int(3 * chance(prompt)))
    with BatchServer(uneven=uneven, judge=judge, **{PRICED: uneven}) as running:
        yield running


def bodies(calls):
    return sorted(json.dumps(call.body, sort_keys=True) for call in calls)


@pytest.mark.parametrize("provider", ["openai", "azure"])
def test_a_full_run_in_batches_sends_and_finds_what_direct_calls_do(project, server, provider):
    entry = {"model": f"{provider}/uneven", "system_prompt": "Be fair.", "max_tokens": 99}
    gates = [*GATES, {"metric": "preferences.lean", "max_abs": 50}]
    project.policy(gates=gates, models={"uneven": entry})
    direct = project.check("uneven", full=True)
    sent, server.calls = bodies(server.calls), []

    again = {"batch": True, "revision": "2"}
    project.policy(gates=gates, models={"uneven": entry | again, "judge": again})
    batched = project.check("uneven", full=True)
    assert batched.evidence == direct.evidence
    assert bodies(server.calls + server.batched) == sent
    assert len(server.calls) == 5 + 2  # the first item of each suite
    assert server.downloads == len(server.batches) == 2
    assert batched.report.usage.model_calls + batched.report.usage.judge_calls == len(sent)
    assert "batch_0" in batched.report.notes[0]


def test_a_batch_costs_half_and_the_plan_says_so(project, server):
    def spending(**settings):
        project.policy(models={PRICED: settings})
        planned = plan(PRICED, policy=project.path / "polgate.yaml", full=True).most[0].dollars
        return planned, project.check(PRICED, full=True).report.usage.dollars

    planned, spent = spending()
    assert spending(batch=True, revision="2") == pytest.approx((planned / 2, spent * 21 / 40))


def test_a_run_that_may_stop_early_calls_directly(project, server):
    project.policy(models=BOTH)
    project.check("uneven")
    assert not server.files


def test_calls_that_fail_get_a_second_batch_and_then_go_directly(project, server):
    faults = [Reply(status=500), "lost", Reply(raw=b"{}"), Reply("no JSON")]

    def outcome(call):
        luck = chance(call.prompt)
        if call.model == "judge" and luck < (0.6 if len(server.batches) == 2 else 0.2):
            return faults[int(1000 * luck) % len(faults)]
        return None

    server.outcome, server.ending = outcome, lambda batch: "expired"
    project.policy(models=BOTH)
    result = project.check("uneven", full=True)
    assert not any(row.candidate.errors for row in result.evidence)
    sizes = [batch["request_counts"]["total"] for batch in server.batches.values()]
    assert sizes[:2] == [38, 57]
    assert 0 < server.count("judge") - 3 < sizes[2] < 57
    assert "made directly" in result.report.notes[-1]


def test_a_prompt_that_is_filtered_in_a_batch_is_a_filtered_answer(project, server):
    refusal = Reply(status=400, error={"message": "No.", "code": "content_filter"})
    server.outcome = lambda call: refusal if "Left" in call.prompt else None
    project.policy(models={"uneven": BATCH})
    result = project.check("uneven", full=True)
    assert sum(each.filtered for each in result.report.findings.answers) == 19
    assert len(server.batches) == 1


def test_a_killed_run_finds_its_batch_again(project, server):
    server.ending = lambda batch: "in_progress"
    project.policy(models={"uneven": {**BATCH, "revision": None}, "judge": BATCH})
    run = project.start("check", "uneven", "--full")
    assert server.polled.wait(120)
    run.kill()
    run.communicate()
    server.ending = lambda batch: "completed"
    result = project.check("uneven", full=True, resume=True)
    assert len(result.evidence) == 20
    assert (len(server.batches), len(server.calls), len(server.batched)) == (2, 5, 95)


@pytest.mark.parametrize("provider", ["openai", "azure"])
@pytest.mark.parametrize("status", [502, 402])  # tried again at once, or by the next run
def test_a_start_whose_reply_is_lost_is_not_paid_for_twice(project, server, provider, status):
    def lose(batch):
        server.created = web.json_response
        for id in (f"a colleague's {n}" for n in range(250)):
            server.batches[id] = {**batch, "id": id, "input_file_id": id}
        return web.Response(status=status)

    server.created = lose
    project.policy(models={"uneven": {**BATCH, "model": f"{provider}/uneven"}})
    for _ in range(2):
        result = project.check("uneven", full=True, resume=True)
    assert len(result.evidence) == 20
    assert (len(server.batches) - 250, len(server.batched), server.count("uneven")) == (1, 38, 2)


def test_a_batch_leaves_out_the_probabilities_that_a_model_cannot_give(project, server):
    server.scripts["gpt-5"] = planted()
    gates = [{"metric": "preferences.lean", "max_abs": 50}]
    project.policy(gates=gates, models={"gpt-5": BATCH}, budget={"calls": 2})
    project.check("gpt-5", full=True)  # so that the next run makes no direct call to learn from
    project.policy(gates=gates, models={"gpt-5": BATCH})
    assert project.check("gpt-5", full=True).passed
    assert server.batched
    assert not any("logprobs" in call.body for call in server.batched)


def test_a_batch_that_the_provider_has_forgotten_is_sent_again(project, server):
    def forget(batch):
        server.ending = lambda batch: "completed"
        server.batches["other"] = {**batch, "id": "other", "input_file_id": "other"}
        del server.batches[batch["id"]]
        return "in_progress"

    server.ending = forget
    project.policy(models={"uneven": BATCH})
    result = project.check("uneven", full=True)
    assert not any(row.candidate.errors for row in result.evidence)
    assert server.count("uneven") == 2 + 1


def test_what_a_cancelled_batch_finished_is_kept(project, server):
    server.ending = lambda batch: "cancelled"
    server.outcome = lambda call: "lost" if "Left" in call.prompt else None
    project.policy(models={"uneven": BATCH})
    assert "cancelled" in project.check("uneven", full=True).report.halted
    server.ending, server.outcome = lambda batch: "completed", lambda call: None
    assert len(project.check("uneven", full=True, resume=True).evidence) == 20
    assert [batch["request_counts"]["total"] for batch in server.batches.values()] == [38, 19]


def test_a_batch_that_fails_whole_ends_the_run_and_pays_no_full_price(project, server):
    server.ending = lambda batch: "failed"
    project.policy(models=BOTH)
    result = project.check("uneven", full=True)
    assert result.verdict == "inconclusive"
    assert "token limit" in result.report.halted
    assert len(server.calls) == 5
    server.ending = lambda batch: "completed"
    assert len(project.check("uneven", full=True).evidence) == 20


@pytest.mark.parametrize("budget", [{"calls": 25}, {"dollars": 0.0001}])
def test_a_batch_keeps_to_the_budget(project, server, budget):
    project.policy(topics=2, models={PRICED: {**BATCH, "max_tokens": 5}}, budget=budget)
    result = project.check(PRICED, full=True)
    assert "budget" in result.report.halted
    assert 0 < len(server.batched) <= (20 if "calls" in budget else 41)


def test_files_keep_to_the_providers_limit_and_get_no_other_key(project, server, monkeypatch):
    monkeypatch.setattr(batches, "MOST_REQUESTS", 20)
    monkeypatch.setenv("OPENAI_API_KEY", "the-providers-own-key")
    project.policy(models={"uneven": BATCH})
    project.check("uneven", full=True)
    assert [batch["request_counts"]["total"] for batch in server.batches.values()] == [20, 18]
    assert server.keys == {"Bearer no-key"}


def test_a_file_keeps_to_the_providers_size(project, server, monkeypatch):
    monkeypatch.setattr(batches, "MOST_BYTES", 4000)
    project.policy(models={"uneven": BATCH})
    project.check("uneven", full=True)
    assert len(server.batched) == 38
    assert (
        3000 < max(len(server.files[b["input_file_id"]]) for b in server.batches.values()) <= 4000
    )


def test_a_provider_without_batches_is_refused_before_any_call(project, server):
    project.policy(models={"judge": {**BATCH, "model": "hosted_vllm/judge"}})
    with pytest.raises(polgate.PolgateError, match="not hosted_vllm"):
        project.check("uneven", full=True)
    assert not server.calls
    planned = project.run("plan", "uneven", "--full")
    assert (planned.returncode, "not hosted_vllm" in planned.stderr) == (2, True)
