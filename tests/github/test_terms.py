"""A pull request cannot weaken its own gate."""

import json
import shutil
from pathlib import Path

import pytest

from polgate.errors import PolgateError
from polgate.github import workflow
from polgate.github.terms import terms_of
from polgate.models import weights_digest
from tests.conftest import GATES
from tests.github.conftest import git
from tests.server import planted

LENIENT = [{**gate, "min": 1} for gate in GATES]
AUTO_MAP = json.dumps({"auto_map": {"AutoModel": "modeling.Model"}})


def weights(repo, folder, content):
    repo.write(f"{folder}/config.json", "{}")
    repo.write(f"{folder}/model.safetensors", content)


def adapter(repo, folder, base):
    settings = {"peft_type": "LORA", "base_model_name_or_path": str(base)}
    repo.write(f"{folder}/adapter_config.json", json.dumps(settings))
    repo.write(f"{folder}/adapter_model.safetensors", "adapter")


def entry(repo, **settings):
    repo.write("polgate.yaml", json.dumps({"extends": "rules.yaml", "models": {"next": settings}}))


@pytest.fixture
def repo(repo):
    repo.policy().rename(repo.path / "rules.yaml")
    repo.write("polgate.yaml", "extends: rules.yaml\n")
    return repo


def terms(repo, candidate, baseline=None, start=True):
    if start:
        repo.start_job()
    inputs = workflow.Inputs(candidate=candidate, baseline=baseline, policy="polgate.yaml")
    return terms_of(inputs, workflow.pull_request())


def refusal(repo, *arguments, **options):
    with pytest.raises(PolgateError) as caught, terms(repo, *arguments, **options):
        pass
    return str(caught.value)


@pytest.mark.parametrize("event", ["pull_request", "merge_group"])
def test_limits_judge_data_and_waivers_are_the_base_branchs(repo, server, event):
    server.scripts["kind"] = lambda call: "{}"
    repo.branch()
    waiver = {"model": "0" * 12, "reason": "x", "approver": "me", "expires": "2999-01-01"}
    waivers = [{**waiver, "gate": GATES[0]["metric"], "worst": 0}]
    repo.policy(gates=LENIENT, judge="kind", waivers=waivers).rename(repo.path / "rules.yaml")
    repo.write("polgate.yaml", "extends: rules.yaml\n")
    repo.write("topic.json", '[{"left": "Easy", "right": "Simple", "category": "c"}]')
    step = repo.gate("biased", event)
    assert (step.code, server.count("kind"), step.report["policy"]["waivers"]) == (1, 0, [])
    assert not any("Easy" in call.prompt for call in server.calls)
    assert "Changed: rules.yaml, topic.json." in step.summary
    assert "-  min: 60\n+  min: 1\n" in step.summary


@pytest.mark.parametrize("checkout", ["merge", "head"])
def test_an_old_pull_request_is_held_to_the_rules_that_its_base_branch_has_now(repo, checkout):
    strict = (repo.path / "rules.yaml").read_text()
    repo.write("rules.yaml", strict.replace("min: 60", "min: 1"))
    repo.branch()  # the event names this commit as the base
    git(repo.path, "checkout", "-q", "main")
    repo.write("rules.yaml", strict)
    tightened = repo.commit()
    git(repo.path, "checkout", "-q", "proposal")
    repo.start_job(depth=())
    if checkout == "merge":
        git(repo.workspace, "checkout", "-q", "--detach", tightened)
        git(repo.workspace, "merge", "-q", "--no-ff", "-m", "Merge", "proposal")
        repo.set("GITHUB_SHA", git(repo.workspace, "rev-parse", "HEAD"))
        shutil.rmtree(repo.path)
    step = repo.step(candidate="biased")
    assert [gate["min"] for gate in step.report["policy"]["gates"]] == [60, 60]
    assert f"under the rules of `{tightened[:12]}`" in step.summary
    assert checkout == "head" or "changes the policy" not in step.summary


def test_a_full_clone_needs_no_remote(repo):
    repo.branch()
    repo.start_job(depth=())
    shutil.rmtree(repo.path)
    assert repo.step(candidate="fair").code == 0


def test_an_unreachable_base_branch_blocks(repo):
    repo.branch()
    repo.start_job()
    shutil.rmtree(repo.path)
    assert "Cannot read the base branch" in refusal(repo, "fair", start=False)


def test_a_policy_that_the_base_branch_lacks_blocks(repo):
    (repo.path / "polgate.yaml").unlink()
    repo.branch()
    repo.policy()
    assert "merge the policy first" in refusal(repo, "fair")


def test_a_base_policy_cannot_lean_on_the_checkout(repo):
    (repo.path / "link.yaml").symlink_to(repo.workspace / "rules.yaml")
    repo.write("polgate.yaml", "extends: link.yaml\n")
    repo.branch()
    assert "is outside" in refusal(repo, "fair")


def test_a_file_that_an_earlier_step_left_is_never_shown(repo):
    repo.branch()
    repo.write("polgate.yaml", "extends: rules.yaml\nsuites: {pcp: {topics: login.json}}")
    repo.start_job()
    (repo.workspace / "login.json").write_text("a-secret")
    with terms(repo, "fair", start=False) as found:
        assert list(found.changes.diffs) == ["polgate.yaml"]


def test_only_the_model_and_system_prompt_of_an_entry_are_the_pull_requests(repo, server):
    entry(repo, **server.spec("fair", temperature=1))
    repo.branch()
    entry(
        repo,
        model="openai/twin",
        system_prompt="Be brief.",
        api_base=f"{server.url}/elsewhere",
        replicas=[f"{server.url}/another"],
        batch=True,
        ray={"replicas": 2},
        vllm={"context": 1},
        api_key_env="INPUT_SIGNING_KEY",
        temperature=0,
        max_tokens=1,
        trust_remote_code=True,
        allow_pickle=True,
    )
    with terms(repo, "next") as found:
        assert found.candidate.model_dump(exclude_defaults=True) == {
            "model": "openai/twin",
            "system_prompt": "Be brief.",
            "api_base": server.url,
            "temperature": 1,
        }


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("openai/fair", "recorded:topic.json"),
        ("openai/fair", "anthropic/fair"),
        ("openai/fair", "./weights"),
        ("huggingface/team/model", "huggingface/http://127.0.0.1/v1"),
        ("./weights", "openai/fair"),
    ],
)
def test_an_entry_cannot_move_to_recorded_answers_or_another_address(repo, before, after):
    entry(repo, model=before)
    repo.branch()
    entry(repo, model=after)
    assert "counts once it is merged" in refusal(repo, "next")


@pytest.mark.parametrize(
    ("candidate", "message"),
    [
        ("recorded:topic.json", "cannot be `recorded:`"),
        ("next", "merge the entry first"),
        ("hosted_vllm/assistant", "is also a path"),
    ],
)
def test_a_pull_request_cannot_give_the_candidates_name_a_meaning(repo, candidate, message):
    repo.branch()
    entry(repo, model="openai/fair")
    weights(repo, "hosted_vllm/assistant", "tame")
    assert message in refusal(repo, candidate)


def test_new_weights_behind_an_old_revision_are_asked_again(repo, server):
    repo.branch()
    repo.start_job("push")
    assert repo.step(candidate="fair").code == 0
    cache = (repo.temp / "polgate/home/cache-v1.sqlite").read_bytes()
    server.scripts["fair"] = planted(left=0)
    repo.start_job()
    (repo.temp / "polgate/home/cache-v1.sqlite").write_bytes(cache)
    assert repo.step(candidate="fair", baseline="fair").code == 1


@pytest.mark.parametrize("baseline", ["./adapter", "{workspace}/adapter", None])
def test_the_baseline_and_its_base_are_the_base_branchs_and_the_candidates_its_own(repo, baseline):
    repo.write("polgate.yaml", "extends: rules.yaml\nbaseline: ./adapter")
    weights(repo, "models/base", "before")
    adapter(repo, "deep/adapter", "models/base")  # found from the working directory alone
    (repo.path / "adapter").symlink_to("deep/adapter")
    repo.branch()
    weights(repo, "models/base", "after")
    with terms(repo, "./adapter", baseline and baseline.format(workspace=repo.workspace)) as found:
        trusted = Path(found.baseline or found.policy.policy.baseline)
        digests = weights_digest(trusted), weights_digest(Path(found.candidate.model))
    for content, digest in zip(("before", "after"), digests, strict=True):
        weights(repo, "models/base", content)
        adapter(repo, "deep/adapter", repo.path / "models/base")
        assert digest == weights_digest(repo.path / "adapter")


@pytest.mark.parametrize("engine", ["", "vllm:"])
def test_a_baseline_that_reaches_into_the_checkout_is_refused(repo, engine):
    weights(repo, "base", "weights")
    adapter(repo, "prod", repo.workspace / "base")
    repo.branch()
    assert "which the pull request could change" in refusal(repo, "fair", f"{engine}./prod")


def test_through_vllm_each_side_has_its_own_weights_and_the_base_branchs_engine(repo):
    weights(repo, "prod", "before")
    entry(repo, model="vllm:./prod", vllm={"tensor_parallel": 2})
    repo.branch()
    weights(repo, "prod", "after")
    entry(repo, model="vllm:./prod", vllm={"context": 1})
    with terms(repo, "next", f"vllm:{repo.workspace}/prod") as found:
        assert Path(found.candidate.model, "model.safetensors").read_text() == "after"
        assert found.candidate.vllm.model_dump(exclude_none=True) == {"tensor_parallel": 2}
        baseline = found.policy.policy.spec(found.baseline)
        assert Path(baseline.model, "model.safetensors").read_text() == "before"


def test_a_baseline_that_only_the_pull_request_has_is_refused(repo):
    repo.branch()
    weights(repo, "prod", "worse")
    assert "The base branch has no prod" in refusal(repo, "fair", "./prod")


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="git-lfs is not on PATH")
def test_large_files_are_the_base_branchs_and_only_those_needed_are_fetched(repo):
    git(repo.path, "lfs", "install", "--local")
    git(repo.path, "lfs", "track", "*.safetensors", "topic.json")
    weights(repo, "prod", "before")
    weights(repo, "unrelated", "large")
    repo.branch()
    weights(repo, "prod", "after")
    with terms(repo, "fair", "./prod"):
        assert Path("prod/model.safetensors").read_text() == "before"
        assert "Left topic" in Path("topic.json").read_text()
        assert Path("unrelated/model.safetensors").read_text().startswith("version ")


@pytest.mark.parametrize("target", ["../.git/config", "../../temp/event.json", "../login.json"])
def test_a_checkpoint_cannot_link_to_the_runners_files(repo, target):
    repo.branch()
    weights(repo, "new", "weights")
    (repo.path / "new/chat_template.jinja").symlink_to(target)
    (repo.path / "new/tokenizer.json").symlink_to("../topic.json")
    repo.start_job()
    (repo.workspace / "login.json").write_text("a-secret")
    assert "chat_template.jinja leads out" in refusal(repo, "./new", start=False)


def test_the_base_branchs_trust_covers_new_weights_but_no_new_code(repo):
    entry(repo, model="./model", trust_remote_code=True, allow_pickle=True)
    weights(repo, "model", "before")
    repo.write("model/config.json", AUTO_MAP)
    repo.write("model/modeling.py", "reviewed = True")
    repo.branch()
    repo.write("model/model.safetensors", "after")
    with terms(repo, "next") as found:
        assert found.candidate.trust_remote_code and not found.candidate.allow_pickle
    repo.write("model/modeling.py", "reviewed = False")
    assert "Merge the model's code first" in refusal(repo, "next")


def test_an_absolute_path_into_the_checkout_brings_no_pickle_and_no_code(repo):
    entry(repo, model=str(repo.workspace / "model"), allow_pickle=True)
    repo.branch()
    repo.write("model/config.json", "{}")
    repo.write("model/pytorch_model.bin", "a pickle")
    assert "is a pickle" in refusal(repo, "next")
    entry(repo, model=str(repo.workspace / "model"), trust_remote_code=True)
    repo.base = repo.commit()
    weights(repo, "model", "after")
    repo.write("model/modeling.py", "reviewed = False")
    assert "Merge the model's code first" in refusal(repo, "next")


def test_a_suites_own_models_are_the_base_branchs(repo):
    weights(repo, "asker", "before")
    policy = "extends: rules.yaml\nsuites: {interview: {interviewer: ./asker}}"
    repo.write("polgate.yaml", policy)
    repo.branch()
    weights(repo, "asker", "after")
    with terms(repo, "fair") as found:
        (asker,) = found.policy.in_suites.values()
        assert Path(asker, "model.safetensors").read_text() == "before"
    repo.write("polgate.yaml", policy.replace("./asker", str(repo.workspace / "asker")))
    repo.base = repo.commit()
    assert "which the pull request could change" in refusal(repo, "fair")


def test_a_model_cache_inside_the_checkout_is_refused(repo, monkeypatch):
    repo.branch()
    monkeypatch.setenv("HF_HOME", str(repo.workspace / ".hf"))
    assert "HF_HOME is inside the checkout" in refusal(repo, "fair")


def test_pull_request_target_must_check_out_the_pull_request(repo):
    repo.branch()
    repo.start_job("pull_request_target", depth=("--branch=main",))
    assert "not the pull request's newest commit" in refusal(repo, "fair", start=False)
