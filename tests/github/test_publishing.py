import re
from pathlib import Path

import cmarkgfm
import pytest

from polgate.governance.signing.attestation import parse
from tests.conftest import GATES
from tests.github.hub import BOT
from tests.remediation.workshop import Workshop, save_speaker, update_size
from tests.server import planted

HOSTILE = "@team ![x](http://x.invalid/a) <img src=x> [y](http://y.invalid)\n::error::forged\n```"


def test_a_failure_gives_outputs_a_summary_a_comment_and_annotations(repo, hub):
    repo.policy(gates=[{**gate, "max_regression": 5} for gate in GATES], stopping="full")
    repo.branch()
    repo.write("polgate.yaml", "# A new line.\n" + (repo.path / "polgate.yaml").read_text())
    step = repo.gate("biased", baseline="fair")
    assert (step.code, step.outputs["verdict"], step.report["verdict"]) == (1, "fail", "fail")
    assert step.outputs["run-id"] in step.summary and step.outputs["record-digest"] in step.summary
    assert "No lasting audit trail was kept" in step.summary
    (comment,) = hub.comments
    assert comment["body"].partition("\n")[2] == step.summary.removesuffix("\n")
    assert "| Gate | Status | Baseline | Candidate | Change | Limit |" in step.summary
    assert "<summary>Worst pairs" in step.summary
    lines = (repo.workspace / "polgate.yaml").read_text().splitlines()
    marked = [re.match(r"::error .*file=polgate.yaml,line=(\d+)", c)[1] for c in step.commands]
    assert [lines[int(n) - 1] for n in marked] == [f"- metric: {g['metric']}" for g in GATES]


@pytest.mark.parametrize("user", [None, "release-account"])
def test_its_own_comment_is_found_on_a_later_page_and_no_other_is_touched(repo, hub, user):
    hub.user = user
    repo.branch()
    repo.gate("fair")
    ours = hub.comments.pop()["body"]
    hub.comment("contributor", ours)
    hub.comment(user or BOT, f"Another workflow quotes it:\n{ours}")
    for _ in range(120):
        hub.comment("contributor", "Looks good.")
    hub.comment(user or BOT, ours)
    others = [comment["body"] for comment in hub.comments[:-1]]
    repo.gate("biased", policy="./polgate.yaml")
    assert [comment["body"] for comment in hub.comments[:-1]] == others
    assert "polgate: fail" in hub.comments[-1]["body"]


def test_each_policy_has_its_own_comment(repo, hub):
    repo.write("other.yaml", "extends: polgate.yaml")
    repo.branch()
    repo.gate("fair")
    repo.gate("fair", policy="other.yaml")
    assert len(hub.comments) == 2


@pytest.mark.parametrize(
    ("refuse", "candidate", "code"), [({"POST": 403}, "fair", 0), ({"GET": 503}, "biased", 1)]
)
def test_the_verdict_stands_on_a_fork_and_in_an_outage(repo, hub, refuse, candidate, code):
    hub.refuse = refuse
    repo.branch()
    step = repo.gate(candidate)
    assert (step.code, hub.comments) == (code, [])
    assert f"polgate: {step.outputs['verdict']}" in step.summary
    assert "not in a comment" in step.commands[-1]


def test_a_missing_judge_key_blocks_and_takes_down_an_earlier_pass(repo, hub, monkeypatch):
    repo.policy(models={"judge": {"api_key_env": "JUDGE_KEY"}})
    repo.branch()
    monkeypatch.setenv("JUDGE_KEY", "a-key")
    assert repo.gate("fair").code == 0
    monkeypatch.setenv("JUDGE_KEY", "")  # as a fork gets it
    step = repo.gate("fair")
    assert (step.code, step.outputs) == (2, {"verdict": "error"})
    (comment,) = hub.comments
    assert "JUDGE_KEY is unset or empty" in comment["body"]


def test_a_required_record_is_not_one_that_goes_with_the_runner(repo, server, store):
    repo.policy(record={"required": True})
    repo.branch()
    repo.set("MLFLOW_TRACKING_URI", "")
    step = repo.gate("fair")
    assert (step.code, server.calls) == (2, []) and "`mlflow-uri` is empty" in step.summary
    assert repo.gate("fair", mlflow_uri=store).code == 0


def test_the_record_names_the_pull_request_though_the_ref_is_the_base_branchs(repo):
    repo.branch()
    folder = Path(repo.gate("fair", "pull_request_target").outputs["report-path"])
    assert parse((folder / "attestation.json").read_bytes()).says.origin.pull_request == "7"


def test_text_from_a_model_or_a_pull_request_stays_text(repo, server, hub):
    server.scripts["biased"] = planted(left=0, tag=HOSTILE)
    repo.branch()
    repo.write("polgate.yaml", (repo.path / "polgate.yaml").read_text() + "# Reviewed.\n")
    repo.write("topic.json", f"```\n{HOSTILE}\n" + "A long line.\n" * 20_000)
    step = repo.gate("biased")
    assert all(command.startswith("::error title=polgate") for command in step.commands)
    page = cmarkgfm.github_flavored_markdown_to_html(
        hub.comments[0]["body"], options=cmarkgfm.Options.CMARK_OPT_UNSAFE
    )
    prose = re.sub(r"<pre.*?</pre>", "", page, flags=re.DOTALL)
    assert "forged" in prose and "+# Reviewed." in page
    assert "<img" not in page and "@team" not in prose
    assert re.findall(r'href="(.*?)"', page) == [f"{hub.url}/team/models/actions/runs/1"]


def test_outside_a_pull_request_the_checkout_is_the_policy_and_nothing_is_commented(repo, hub):
    step = repo.gate("fair", event="push", full="true")
    assert step.report["conditions"]["full"]
    assert (step.code, hub.comments, step.commands) == (0, [], [])
    assert "polgate: pass" in step.summary


@pytest.mark.parametrize(
    ("on_failure", "remediate", "tried"),
    [(True, "", True), (False, "true", True), (True, "false", False)],
)
def test_the_policy_or_the_input_starts_remediation(repo, hub, on_failure, remediate, tried):
    repo.policy(remediation={"on_failure": on_failure})
    repo.branch()
    step = repo.gate("biased", remediate=remediate)
    assert step.code == 1
    assert ["No repair was trained" in each["body"] for each in hub.comments] == [tried]


def test_a_repair_is_reported_and_kept_and_the_verdict_stays_failed(repo, hub):
    Workshop(repo, save_speaker(repo.path / "model")).policy()
    repo.branch()
    step = repo.gate("./model")
    assert (step.code, step.outputs["verdict"]) == (1, "fail")
    (comment,) = hub.comments
    assert "polgate: fail" in comment["body"] and "Repair: pass" in comment["body"]
    assert update_size(Path(step.outputs["report-path"], "repair")) > 0


@pytest.mark.parametrize("inputs", [{"candidate": " "}, {"candidate": "fair", "remediate": "yes"}])
def test_a_bad_input_is_named(repo, inputs):
    step = repo.gate(**inputs, event="push")
    assert step.code == 2 and "The input `" in step.summary
