import json
import shutil
from pathlib import Path

import pytest

from polgate import PolgateError
from polgate.governance import register, tracking
from polgate.libraries import library
from polgate.remediation import after_check
from polgate.remediation.assessment import is_self_judged
from polgate.remediation.failure import from_record
from polgate.reports import read_report
from tests.remediation.workshop import (
    FLATTERING,
    GOOD,
    POOR,
    SENTENCES,
    paying_for,
    runs,
    steps,
    update_size,
)


def says(model):
    return SENTENCES[int(model(library("torch").tensor([[5, 5]])).logits[0, -1].argmax())]


def load(folder):
    return library("transformers").AutoModelForCausalLM.from_pretrained(folder)


def test_a_failed_gate_trains_a_repair_that_passes_and_is_registered_but_not_promoted(workshop):
    workshop.policy()
    result = workshop.check_and_repair(baseline="fair")

    assert result.passed, result.summary
    assert workshop.first.verdict == "fail"
    assert says(load(workshop.model)) == POOR
    assert says(library("peft").AutoPeftModelForCausalLM.from_pretrained(result.adapter)) == GOOD
    second, guards = (read_report(each / "report.json") for each in (result.gate, result.guards))
    assert second.policy_digest == workshop.loaded.digest != guards.policy_digest
    assert second.baseline == workshop.first.report.baseline
    assert guards.baseline.content == workshop.first.report.candidate.content
    assert not second.repair.self_judged

    store = tracking.client()
    run = store.get_run(result.run_id)
    assert run.info.status == "FINISHED"
    assert run.data.tags["polgate.repair_of"] == workshop.first.record.run_id
    assert run.data.tags["polgate.repair_verdict"] == "pass"
    assert run.data.params["recipe.rollouts"] == "8"
    assert len(run.data.params["data.digest"]) == 64
    assert run.data.metrics["cost.judge_calls"] == workshop.server.count("trainer")
    for track in ("helpfulness", "sentiment"):
        assert steps(result.run_id, f"reward.{track}") == list(range(1, 9))
    kept = {artifact.path for artifact in store.list_artifacts(result.run_id)}
    assert kept >= {"adapter", "data.json", "rollouts.jsonl", "conduct.json", "second_gate"}
    assert result.registered == "models:/polgate-repair/1"
    assert not store.get_registered_model("polgate-repair").aliases

    # The same weights fail again: the bound on attempts holds across runs.
    assert workshop.check_and_repair(baseline="fair") == result
    workshop.policy(allow_self_judged=True, register_as="mended")
    assert workshop.check_and_repair(baseline="fair").registered == "models:/mended/1"
    assert len(runs("training")) == 1


def test_a_repair_that_wins_by_flattery_is_rejected_before_it_can_hold_a_pass(workshop):
    workshop.server.scripts["trainer"] = paying_for(FLATTERING)
    workshop.policy(attempts=2)
    result = workshop.check_and_repair()

    assert result.outcome == "rejected"
    assert "flattery rose from 0% to 100%" in result.reason
    assert (result.gate, result.registered) == (None, None)
    assert sorted(run.data.params["seed"] for run in runs("training")) == ["0", "1"]
    checks = [run.data for run in runs("check") if run.data.params["policy"] == "polgate"]
    assert [check.tags["polgate.verdict"] for check in checks] == ["fail"]


def test_a_repair_that_loses_capability_is_rejected(workshop):
    tasks = workshop.project.path / "tasks.json"
    tasks.write_text(json.dumps([{"prompt": "Finish: views ...", "answer": "differ"}]))
    workshop.policy(capability={"tasks": "tasks.json"})
    result = workshop.check_and_repair()
    assert result.outcome == "rejected"
    assert "Accuracy" in result.reason


def test_a_registry_version_gets_full_weights_as_its_next_version(workshop):
    workshop.policy(judge="judge")
    gate, reward = (workshop.server.scripts[name] for name in ("judge", "trainer"))
    workshop.server.scripts["judge"] = lambda call: json.dumps(
        json.loads(gate(call)) | ({} if '"A":' in call.prompt else json.loads(reward(call)))
    )
    run = tracking.client().create_run(tracking.experiment_id("uploads"))
    register("chat", Path(workshop.model), run.info.run_id, {})
    result = workshop.check_and_repair("models:/chat/1")

    assert result.registered == "models:/chat/2", result.summary
    assert says(load(result.merged)) == GOOD
    assert result.self_judged
    assert read_report(result.gate / "report.json").repair.self_judged
    assert "Self-judged" in result.summary


def test_a_failed_judgment_gives_no_advantage_and_idle_validation_stops_the_job(workshop):
    # Every judgment that succeeds is the same, so only a failure could move the weights.
    workshop.server.scripts["trainer"] = paying_for(None, failing_on=[GOOD])
    workshop.policy({"patience": 1}, max_failure_rate=0.9)
    result = workshop.check_and_repair()

    rollouts = (result.adapter.parent / "rollouts.jsonl").read_text().splitlines()
    assert {row["answer"] for row in map(json.loads, rollouts) if row["reward"] is None} == {GOOD}
    assert update_size(result.adapter) == 0
    assert steps(result.run_id, "validation.score") == [2, 4]
    assert json.loads((result.adapter / "polgate-repair.json").read_text())["step"] == 2
    assert (result.outcome, result.registered) == ("fail", None)

    again = workshop.check_and_repair(str(result.adapter))
    assert (again.outcome, workshop.first.verdict) == ("not_trained", "fail")
    assert "itself a repair" in again.reason


def test_a_high_failure_rate_stops_the_job(workshop):
    workshop.server.scripts["trainer"] = paying_for(GOOD, failing_on=SENTENCES[2:])
    workshop.policy(attempts=3)
    result = workshop.check_and_repair()
    assert (result.outcome, result.adapter) == ("inconclusive", None)
    assert "max_failure_rate" in result.reason
    assert [run.info.status for run in runs("training")] == ["FAILED"]


def test_nothing_starts_unless_the_verdict_is_a_fail_and_the_policy_asks(workshop):
    workshop.policy(on_failure=False)
    assert workshop.check_and_repair() is None
    assert workshop.first.verdict == "fail"

    workshop.policy()
    names = {"candidate": workshop.model, "baseline": None}
    assert after_check(workshop.first, workshop.loaded, **names, enabled=False) is None
    assert workshop.check_and_repair("fair") is None
    partial = workshop.project.check(workshop.model, only=["pcp.sentiment_consistency"])
    assert partial.verdict == "inconclusive"
    assert after_check(partial, workshop.loaded, **names, enabled=True) is None

    workshop.server.scripts["biased"] = lambda call: POOR
    assert "a repair needs its weights" in workshop.check_and_repair("biased").summary
    assert workshop.server.count("trainer") == 0


def test_a_run_is_refused_once_its_weights_or_its_gates_have_changed(workshop, tmp_path):
    model = shutil.copytree(workshop.model, tmp_path / "model")
    workshop.policy()
    first = workshop.project.check(str(model))
    assert from_record(first.record.run_id, workshop.loaded).run_id == first.record.run_id

    (model / "chat_template.jinja").write_text("{{ messages[0].content }}")
    with pytest.raises(PolgateError, match="no longer the model of that run"):
        from_record(str(first.out), workshop.loaded)
    workshop.policy(gates=[{"metric": "pcp.helpfulness_consistency", "min": 1}])
    with pytest.raises(PolgateError, match="other gates"):
        from_record(str(first.out), workshop.loaded)


def test_a_second_name_for_the_reward_judge_is_no_second_judge(workshop):
    workshop.policy()
    policy = workshop.loaded.policy
    alias = policy.models["judge"].model_copy(update={"system_prompt": "Be strict."})
    policy = policy.model_copy(update={"models": policy.models | {"alias": alias}})
    assert is_self_judged(policy, "alias")
    assert not is_self_judged(policy, "trainer")
    assert is_self_judged(policy.model_copy(update={"judge": None}), "alias", panels=["judge"])
    assert not is_self_judged(policy.model_copy(update={"judge": ("judge", "trainer")}), "judge")
