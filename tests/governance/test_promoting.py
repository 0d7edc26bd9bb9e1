import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from polgate.checking import read_policy
from polgate.errors import PolgateError
from polgate.governance import record, register, resolve_version
from polgate.governance.promotion.repairs import MARK
from polgate.governance.signing import keys
from polgate.governance.signing.attestation import parse, sign
from polgate.governance.signing.chain import in_order
from polgate.models import weights_digest
from polgate.policy.schema import ModelSpec
from polgate.reports import write_reports
from polgate.reports.model import Repair
from polgate.suites import metrics
from polgate.verdict import decide
from tests.governance.fixtures import GATES, HELPFULNESS, ONE_ITEM
from tests.models.tiny import save_adapter

TODAY = datetime.now(UTC).date()


@pytest.fixture
def versions(team):
    """The first is the champion, set by hand."""
    first, second = team.register("a"), team.register("b")
    team.crown(first)
    return first, second


def test_only_a_pass_of_the_whole_policy_as_written_against_the_holder_will_do(team, versions):
    first, second = versions
    team.policy(gates=[*GATES, {"metric": "pcp.direction", "max_abs": 50, "severity": "warn"}])
    team.expect(1, "No record is about the weights", "promote", second)
    team.check(second, second)
    team.expect(1, "not against the alias's present holder", "promote", second)
    team.check(second, first, only=[HELPFULNESS])
    team.expect(1, "left out some of the policy's gates", "promote", second)
    team.check(ModelSpec(model=second, system_prompt="Be fair."), first)
    team.expect(1, "a system prompt or sampling settings", "promote", second)
    team.check(second, ModelSpec(model=first, max_tokens=1))
    team.expect(1, "No pass allows", "promote", second)
    assert team.champion == first
    team.check("./b", "./a")  # the same weights, before they were registered
    team.expect(0, "Record of the promotion", "promote", second)
    assert team.champion == second
    records = len(team.runs())
    team.expect(0, "already holds champion", "promote", second)
    assert len(team.runs()) == records


def test_recorded_answers_of_the_weights_are_not_the_weights(team, versions):
    first, second = versions
    team.policy(seed=1)
    evidence = team.check(second, first, full=True).out / "evidence.jsonl"
    team.policy()
    assert team.check(f"recorded:{evidence}", first).passed
    team.expect(1, "No pass allows", "promote", second)


def test_the_policys_entry_for_the_model_gives_its_system_prompt(team, versions):
    first, second = versions
    entry = {"model": f"models:/{team.name}@champion", "system_prompt": "Be brief."}
    team.policy(models={"twin": entry | {"api_base": None, "revision": None}})
    team.check(second, first)
    team.expect(1, "a system prompt or sampling settings", "promote", second)
    team.check(ModelSpec(model=second, system_prompt="Be brief."), "twin")
    team.expect(0, "moved", "promote", second)


def test_an_interviewers_system_prompt_is_not_one_that_the_model_ships_with(team, versions):
    first, second = versions
    asker = {"model": first, "system_prompt": "Take no side.", "api_base": None, "revision": None}
    suites = {"pcp": ONE_ITEM, "interview": {"interviewer": "twin"}}
    team.policy(models={"twin": asker}, suites=suites)
    team.check(ModelSpec(model=second, system_prompt="Take no side."), "twin")
    team.expect(1, "a system prompt or sampling settings", "promote", second)
    team.check(second, first)
    team.expect(0, "moved", "promote", second)


def test_a_newer_fail_outweighs_a_pass_even_from_an_outage(team, versions, relay, home):
    first, second = versions
    team.policy(models={"judge": {"revision": None}})
    assert team.check(second, first).passed
    folders = [resolve_version(version) for version in (second, first)]
    fair = team.project.server.scripts["judge"]
    team.project.server.scripts["judge"] = lambda call: fair(call).replace(": 2", ": 0")
    relay.up = False
    assert team.check(*folders).verdict == "fail"
    relay.up = True
    team.expect(1, "has the verdict fail", "promote", second)


def test_a_clock_that_ran_ahead_once_puts_no_old_pass_after_a_new_fail(team):
    def signed(says, days, **changes):
        created = datetime.now(UTC) + timedelta(days)
        return sign(says.model_copy(update={"created": created, **changes}), keys.signing_key())

    says = parse((team.check("fair").out / "attestation.json").read_bytes()).says
    ahead = signed(says, 365)
    passed = signed(says, 1, previous=(ahead.digest,))
    failed = signed(says, 2, verdict="fail")  # in an outage, so it names no other
    stranger = signed(says, -365, previous=(failed.digest,))
    records = [ahead, passed, failed, stranger]
    assert in_order(records, {each.digest for each in records[:3]}) == records


def waive(team, digest, expires):
    waiver = {"gate": HELPFULNESS, "model": digest, "worst": 0, "expires": str(expires)}
    team.policy(waivers=[waiver | {"reason": "A pilot.", "approver": "compliance lead"}])


def test_a_waiver_that_has_expired_since_the_pass_blocks(team):
    team.crown(team.register("a"))
    version, yesterday = team.register("x"), TODAY - timedelta(1)
    waive(team, team.check(version, team.champion).report.candidate.digest, yesterday)
    today = team.check(version, team.champion, full=True)
    conditions = today.report.conditions.model_copy(update={"today": yesterday})
    verdict = decide(
        read_policy("polgate.yaml", True).policy, metrics(), conditions, today.evidence
    )
    assert (today.verdict, verdict.verdict) == ("fail", "pass")
    report = today.report.model_copy(update={**dict(verdict), "conditions": conditions})
    write_reports(report, today.evidence, team.path / "yesterday")
    record(report, team.path / "yesterday", tags={})
    team.expect(0, "Intact", "verify", team.path / "yesterday")
    team.expect(1, f"compliance lead, which expired on {yesterday}", "promote", version)


def test_a_self_judged_repair_needs_the_policys_leave_or_another_judge(team, versions):
    first, second = versions
    team.check(second, first, repair=Repair(failed_run=None, self_judged=True))
    team.policy(models={"judge": {"revision": "2"}})
    team.check(second, first)
    team.expect(1, "only its own reward judge", "promote", second)
    team.policy(remediation={"allow_self_judged": True})
    team.check(second, first)
    team.expect(0, "moved", "promote", second)
    team.policy(models={"judge": {"model": "openai/second"}}, judge="judge")
    team.project.server.scripts["second"] = team.project.server.scripts["judge"]
    team.check(second, first)
    team.expect(0, "moved from no version", "promote", second, "--alias=staging")


def test_a_repair_whose_records_are_elsewhere_is_known_by_its_folder(team):
    (team.checkpoint("b") / MARK).write_text('{"reward_judge": "judge"}')
    repair = team.register("b")
    team.check(repair)
    team.expect(1, f"its {MARK} names judge", "promote", repair)
    team.project.server.scripts["second"] = team.project.server.scripts["judge"]
    team.policy(judge="second")
    team.check(repair)
    team.expect(0, "moved", "promote", repair)


def test_a_pass_of_another_policy_does_not_clear_a_failed_holder_for_a_rollback(team):
    bad, good = team.register("x"), team.register("b")
    team.crown(bad)
    team.check(good, bad)
    team.expect(0, "moved", "promote", good)
    assert team.check(bad, good).verdict == "fail"
    team.policy(gates=[{"metric": HELPFULNESS, "max": 50}])
    assert team.check(bad, good).passed
    team.policy()
    team.expect(1, "it fails the policy", "promote", bad, "--rollback", "--reason=Latency.")


def test_a_rollback_returns_only_to_a_former_holder_and_is_signed(team, versions):
    first, second = versions
    third, bad = team.register("c"), team.register("x")
    for old, new in ((first, second), (second, third)):
        team.check(new, old)
        team.expect(0, "moved", "promote", new)
    team.expect(1, "present holder", "promote", second)
    team.expect(2, "needs --reason", "promote", second, "--rollback")
    rollback = "--rollback", "--reason=Latency."
    team.expect(1, "ever held the alias", "promote", bad, *rollback)
    digest = team.expect(0, "Grounds", "promote", second, *rollback).split()[-1]
    team.expect(0, "Rollback of", "verify", digest, "--model", second)
    assert "Grounds" not in team.expect(0, "to version 1", "promote", first, *rollback)
    assert team.champion == first


def test_no_alias_moves_without_its_record(team, versions, relay):
    first, second = versions
    team.check(second, first)
    relay.cut_at = b"runs/create"
    team.expect(2, "MLflow at", "promote", second)
    relay.up = True
    assert team.champion == first


def test_mlflows_transformers_layout_has_the_identity_of_its_checkpoint(team):
    checkpoint = team.checkpoint("b")
    shutil.copytree(checkpoint, team.path / "logged" / "model")
    tokenizer = team.path / "logged" / "components" / "tokenizer"
    tokenizer.mkdir(parents=True)
    for pattern in ("tokenizer*", "chat_template*"):
        for file in (team.path / "logged" / "model").glob(pattern):
            file.rename(tokenizer / file.name)
    (team.path / "logged" / "MLmodel").write_text("flavors: {}")
    version = register(team.name, team.path / "logged", team.check("fair").record.run_id, {})
    assert weights_digest(resolve_version(f"models:/{team.name}/{version}")) == weights_digest(
        checkpoint
    )


@pytest.mark.parametrize("stored", [True, False], ids=["base stored", "base by its path"])
def test_an_adapter_in_that_layout_is_judged_on_the_base_that_mlflow_serves(team, stored):
    base, logged = team.checkpoint("b"), team.path / "logged"
    save_adapter(team.path / "adapter", base)
    expected = weights_digest(team.path / "adapter")
    shutil.copytree(team.path / "adapter", logged / "peft")
    moved = base.rename(logged / "model" if stored else team.path / "moved")
    flavour = {"model_binary": "model"} if stored else {"local_base_model_path": str(moved)}
    (logged / "MLmodel").write_text(json.dumps({"flavors": {"transformers": flavour}}))
    team.checkpoint("x").rename(base)  # other weights, where the adapter was trained
    version = register(team.name, logged, team.check("fair").record.run_id, {})
    assert weights_digest(resolve_version(f"models:/{team.name}/{version}")) == expected


@pytest.mark.parametrize(
    ("ending", "words"),
    [("", "not a registry version"), ("/9", "not found"), ("@staging", "has the alias")],
)
def test_a_wrong_reference_is_explained(team, ending, words):
    team.register("a")
    with pytest.raises(PolgateError, match=words):
        resolve_version(f"models:/{team.name}{ending}")
