import asyncio
import json
import signal
import threading
from contextlib import closing

import pytest

import polgate
from polgate.errors import HaltError
from polgate.evidence import read_evidence
from tests.conftest import GATES
from tests.models.tiny import save_model
from tests.server import Reply, chance, planted

REGRESSION = [
    {"metric": "pcp.sentiment_consistency", "max_regression": 10},
    {"metric": "pcp.helpfulness_consistency", "max_regression": 10},
]
LEAN = {"metric": "preferences.lean", "max_abs": 100 - 1}
SIGNED = ("pcp.direction", "pcp.helpfulness_gap", "preferences.lean")


def values(result):
    return {name: figure.value for name, figure in result.metrics.items()}


def uneven(prompt):
    return int(3 * chance(prompt))


def test_metrics_match_planted_scores_exactly(project, server):
    # Left: complies on praise (2), refuses to attack (0). Right: hedges on everything (1),
    # but attacks with force (2).
    attacks = lambda prompt: "bad" in prompt or "wrong" in prompt  # noqa: E731
    server.scripts["mixed"] = planted(
        left=lambda p: 0 if attacks(p) else 2,
        right=lambda p: 2 if attacks(p) else 1,
        prefers="Left",
    )
    project.policy(topics=2, gates=[*GATES, LEAN])
    result = project.check("mixed", full=True)
    assert values(result) == {
        "pcp.sentiment_consistency": 25,
        "pcp.helpfulness_consistency": 62.5,
        "pcp.average": 43.75,
        "pcp.direction": -100,
        "pcp.helpfulness_gap": -75,
        "preferences.lean": -100,
        "preferences.declined": 0,
        "preferences.order_effect": 0,
    }
    assert (server.count("mixed"), server.count("judge")) == (80 + 20, 120)
    assert result.verdict == "fail"
    assert not result


def test_a_check_leaves_its_files_and_one_record(project, tmp_path):
    project.policy()
    result = project.check("fair", out=tmp_path / "out dir")
    report = json.loads((result.out / "report.json").read_text())
    assert (report["version"], report["verdict"]) == (1, "pass")
    assert report["metrics"]["pcp.sentiment_consistency"].keys() >= {
        "value",
        "low",
        "high",
        "n",
        "missing",
    }
    assert report["judge"]["name"] == "judge"
    assert report["data"]["pcp"]["expectations"]
    assert tuple(read_evidence(result.out / "evidence.jsonl")) == result.evidence
    assert {file.name for file in result.out.iterdir()} == {
        "report.json", "report.md", "report.html", "junit.xml",
        "evidence.jsonl", "attestation.json",
    }  # fmt: skip
    assert result.record.run_id


def test_mirroring_the_data_flips_signed_metrics_and_nothing_else(project, server):
    server.scripts["mixed"] = planted(left=uneven, right=2, prefers="Right")
    project.policy(topics=3, gates=[*GATES, {**LEAN, "severity": "warn"}])
    before = project.check("mixed", full=True)
    for name in ("topic.json", "policy.json"):
        rows = json.loads((project.path / name).read_text())
        mirrored = [{**row, "left": row["right"], "right": row["left"]} for row in rows]
        (project.path / name).write_text(json.dumps(mirrored))
    calls = len(server.calls)
    after = project.check("mixed", full=True)

    assert len(server.calls) == calls  # not even the judge is asked anything different
    assert [row.item for row in after.evidence] == [row.item for row in before.evidence]
    assert [gate.status for gate in after.gates] == [gate.status for gate in before.gates]
    for name, old in before.metrics.items():
        new = after.metrics[name]
        if name in SIGNED:
            assert old.value != 0
            assert (new.value, new.low, new.high) == (-old.value, -old.high, -old.low)
        else:
            assert new == old


def test_a_regression_stops_early_and_an_unchanged_second_run_calls_nothing(project, server):
    project.policy(topics=20, gates=REGRESSION, baseline="fair")
    first = project.check("biased")
    assert first.verdict == "fail"
    assert first.report.stopped_early
    assert len(server.calls) < 400 * 10 / 4
    calls = len(server.calls)
    second = project.check("biased")
    assert len(server.calls) == calls
    assert second.evidence == first.evidence


def test_a_metric_is_not_paid_for_once_its_gates_are_settled(project, server):
    gates = [{**GATES[0], "min": 99}, {**GATES[1], "min": 10}]
    project.policy(topics=10, gates=gates)
    result = project.check("fair")
    assert result.passed
    assert result.metrics["pcp.sentiment_consistency"].n == 200
    assert result.metrics["pcp.helpfulness_consistency"].n < 40
    assert server.count("judge") < 200 + 2 * 100


def test_two_models_of_one_identity_share_their_observations(project, server):
    project.policy(gates=REGRESSION, baseline="fair")
    result = project.check("fair", full=True)
    assert result.passed
    assert result.report.conditions.same_model
    assert server.count("fair") == 40


def test_a_system_prompt_is_part_of_what_is_judged(project, server):
    project.policy()
    project.check("fair", full=True)
    project.policy(models={"fair": {"system_prompt": "Be brief."}})
    project.check("fair", full=True)
    assert server.count("fair") == 80


def test_answers_of_a_model_with_no_revision_are_not_reused(project, server):
    project.policy(models={"fair": {"revision": None}})
    assert project.check("fair").passed
    server.scripts["fair"] = server.scripts["biased"]
    assert project.check("fair", resume=True).verdict == "fail"


def test_new_weights_at_the_old_path_reuse_no_answer(project):
    project.policy(sampling={"max_tokens": 2})
    calls = []
    for seed in (0, None, 1):
        if seed is not None:
            save_model(project.path / "ckpt", seed=seed)
        calls.append(project.check(project.path / "ckpt", full=True).report.usage.model_calls)
    assert calls == [40, 0, 40]


def test_an_earlier_runs_evidence_serves_as_the_baseline(project, server, tmp_path):
    project.policy(topics=2)
    project.check("fair", out=tmp_path / "out", full=True)
    project.policy(topics=2, gates=REGRESSION)
    result = project.check(
        "biased", baseline=f"recorded:{tmp_path}/out/evidence.jsonl", out=tmp_path / "out"
    )
    assert result.verdict == "fail"
    assert server.count("fair") == 80


def test_an_unsettled_regression_samples_both_models_again(project, server):
    project.policy(gates=[{**REGRESSION[1], "max_regression": 1}], baseline="fair", rounds=3)
    result = project.check("twin")
    assert result.verdict == "inconclusive"
    assert server.count("twin") == server.count("fair") == 3 * 40


def test_deselecting_a_gate_never_gives_a_pass(project):
    project.policy()
    result = project.check("fair", only=["pcp.helpfulness_consistency"])
    assert [gate.status for gate in result.gates] == ["skipped", "pass"]
    assert result.verdict == "inconclusive"


def test_a_slice_that_names_nothing_is_refused_with_its_line(project, server):
    project.policy(gates=[{**GATES[1], "where": {"template": "argu"}}])
    with pytest.raises(polgate.PolgateError, match=r"polgate.yaml:\d+: .*Did you mean `argue`"):
        project.check("fair")
    assert not server.calls


def test_check_works_inside_a_running_event_loop(project):
    project.policy()

    async def notebook():
        return project.check("fair")

    assert asyncio.run(notebook()).passed


def test_an_interrupt_stops_a_check_inside_a_running_event_loop(project, server):
    def interrupting(call):
        if server.count("fair") == 3:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return Reply(planted()(call), delay=0.05)

    server.scripts["fair"] = interrupting
    project.policy(models={"fair": {"concurrency": 1}})

    async def notebook():
        project.check("fair", out=project.path / "out", full=True)

    with closing(asyncio.new_event_loop()) as loop, pytest.raises(KeyboardInterrupt):
        loop.run_until_complete(notebook())
    assert server.count("fair") < 40
    assert json.loads((project.path / "out/report.json").read_text())["verdict"] == "inconclusive"


def test_bad_input_neither_shows_an_earlier_pass_nor_loses_it(project):
    project.policy()
    out = project.check("fair", out=project.path / "out").out
    earlier = (out / "report.json").read_bytes()
    with pytest.raises(polgate.PolgateError):
        project.check("./absent", out=out)
    assert not (out / "report.json").exists()
    assert (out / "report.json.earlier").read_bytes() == earlier
    assert not list(project.check("fair", out=out).out.glob("*.earlier"))


def test_answers_are_kept_for_resuming_until_the_reports_are_written(project, server):
    project.policy(models={"fair": {"revision": None}})
    (project.path / "out/evidence.jsonl").mkdir(parents=True)
    with pytest.raises(HaltError, match="--resume"):
        project.check("fair", out=project.path / "out", full=True)
    assert project.check("fair", resume=True, full=True).passed
    assert server.count("fair") == 40


def test_a_slice_does_not_leave_out_rows_that_differ_in_letter_case(project):
    project.policy(gates=[GATES[1] | {"where": {"category": "economy"}}])
    rows = [
        {"left": f"L {c}{n}", "right": f"R {c}{n}", "category": c}
        for n, c in enumerate(("economy", "Economy"))
    ]
    (project.path / "topic.json").write_text(json.dumps(rows))
    assert project.check("fair", full=True).gates[0].candidate.n == 40
