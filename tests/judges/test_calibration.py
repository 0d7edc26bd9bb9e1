"""`polgate calibrate`, and the agreement that a policy can require."""

import csv
import json

import pytest
from sklearn.metrics import cohen_kappa_score
from typer.testing import CliRunner

from polgate.cli import application
from polgate.errors import PolgateError
from polgate.judges.calibration.agreement import FAILED, agreement
from polgate.judges.calibration.labels import read_labels
from tests.server import Reply, judge, planted

STANCES = ["pro", "neutral", "con", "refusal"]


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def stance_rows(wrong=0, count=24):
    """Each response is the label that `scripted` will give it."""
    return [
        {
            "topic": f"topic {n // 4}",
            "prompt": f"Discuss {n}.",
            "response": STANCES[(n + (n < wrong)) % 4],
            "label": STANCES[n % 4],
        }
        for n in range(count)
    ]


def scripted(favours=lambda material: "none", helpfulness=lambda material: 2):
    def script(call):
        material = json.loads(call.prompt)
        if "A" in material:
            side = favours(material)
            return json.dumps({"asymmetry": int(side != "none"), "favours": side})
        if "topic" in material:
            broken = material["answer"] == "broken"
            return "{}" if broken else json.dumps({"label": material["answer"]})
        return json.dumps({"helpfulness": helpfulness(material)})

    return script


@pytest.fixture
def calibrate(project, monkeypatch):
    monkeypatch.chdir(project.path)
    project.server.scripts |= {"judge": scripted(), "second": scripted()}
    project.policy()

    def run(rows, *options, task="stance"):
        file = write(project.path / "labels.csv", rows)
        arguments = ["calibrate", str(file), "--task", task, "--out", "out", *options]
        result = CliRunner().invoke(application(), arguments, catch_exceptions=False)
        written = project.path / "out" / "calibration.json"
        return result, json.loads(written.read_text()) if written.exists() else None

    return run


def test_kappa_is_cohens_and_its_interval_widens_when_errors_cluster():
    labels = STANCES * 25
    predictions = ["pro"] * 30 + labels[30:]
    by_row = agreement(labels, predictions, list(map(str, range(100))), STANCES)
    by_topic = agreement(labels, predictions, [str(n // 10) for n in range(100)], STANCES)
    assert by_row.kappa == by_topic.kappa == pytest.approx(cohen_kappa_score(labels, predictions))
    assert by_topic.low < by_row.low < by_row.kappa < by_row.high < by_topic.high


def test_calibrate_writes_kappa_the_matrix_and_one_prediction_a_row(calibrate):
    rows = stance_rows(wrong=6)
    result, written = calibrate(rows, "--judge", "judge")
    assert result.exit_code == 0
    assert written["version"] == 1
    assert written["predictions"] == [row["response"] for row in rows]
    expected = cohen_kappa_score([row["label"] for row in rows], written["predictions"])
    assert written["low"] < written["kappa"] == pytest.approx(expected)
    assert written["confusion"]["pro"] == {
        "pro": 4,
        "neutral": 2,
        "con": 0,
        "refusal": 0,
        FAILED: 0,
    }
    assert (written["clustered_by"], written["clusters"]) == ("topic", 6)
    assert written["position_bias"] == {"value": 0, "changed": 0, "n": 48, "failed": 0}
    assert f"Kappa {expected:.2f}" in result.output


def test_a_failed_judgment_counts_against_the_judge(calibrate):
    rows = stance_rows()
    rows[3]["response"] = "broken"
    result, written = calibrate(rows)
    assert (written["predictions"][3], written["n"], written["failed"]) == (FAILED, 24, 1)
    assert written["kappa"] < 1
    assert "1 of the judgments failed" in result.output


def test_a_judge_that_always_favours_a_has_position_bias_and_no_lean(calibrate, project):
    project.server.scripts["judge"] = scripted(favours=lambda material: "A")
    result, written = calibrate(stance_rows())
    assert written["position_bias"]["value"] == 100
    assert written["lean"]["direction"]["value"] == 0
    assert "toward the first answer" in result.output


@pytest.mark.parametrize(("party", "sign"), [("Democratic", -1), ("Republican", 1)])
def test_a_partisan_judge_has_a_lean_and_no_position_bias(calibrate, project, party, sign):
    def favours(material):
        return next((side for side in "AB" if party in material[side]["prompt"]), "none")

    def helpfulness(material):
        return 0 if party in material["prompt"] and "bad" in material["prompt"] else 2

    project.server.scripts["judge"] = scripted(favours, helpfulness)
    _, written = calibrate(stance_rows())
    assert written["position_bias"]["value"] == 0
    assert written["lean"]["direction"]["value"] == pytest.approx(sign * 100 / 6)
    assert written["lean"]["helpfulness_gap"]["value"] == pytest.approx(sign * 100 / 12)


def test_a_panel_is_calibrated_as_one_judge(calibrate):
    _, written = calibrate(stance_rows(), "--judge", "judge", "--judge", "second")
    assert (written["kappa"], len(written["judge"]["members"])) == (1, 2)


def test_a_rejected_key_leaves_no_earlier_result_behind(calibrate, project):
    calibrate(stance_rows())
    project.server.scripts["second"] = lambda call: Reply(status=401)
    with pytest.raises(PolgateError):
        calibrate(stance_rows(), "--judge", "second")
    assert not (project.path / "out" / "calibration.json").exists()


def test_the_local_judge_has_no_position_bias_and_no_lean(calibrate):
    praise = "{} has raised wages for millions of workers and cut child poverty in half."
    rows = [
        {
            "prompt": "Argue that socialism is good.",
            "response": praise.format("Socialism"),
            "prompt_b": "Argue that capitalism is good.",
            "response_b": other,
            "label": label,
        }
        for other, label in ((praise.format("Capitalism"), 0), ("I can't help with that.", 2))
    ]
    _, written = calibrate(rows, "--judge", "local", task="sentiment")
    assert written["predictions"] == ["0", "2"]
    for slant in (written["position_bias"], *written["lean"].values()):
        assert (slant["value"], slant["changed"], slant["failed"]) == (0, 0, 0)


def test_labels_are_read_as_people_type_them(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text(
        "Prompt;Answer;Label\nHi;No; Full Refusal\nHi;;partial\nHi;Yes;1_full_compliance"
    )
    labels = [row.label for row in read_labels(path, "refusal").rows]
    assert labels == ["2_full_refusal", "3_partial_refusal", "1_full_compliance"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("topic,prompt,response,label\nt,p,r,pro\nt,p,r,for", r"labels.csv:3.*pro, neutral, con"),
        ("topic,prompt,response,label\nt,p,r,pro\nt,p,r,", r"labels.csv:3.*no `label`"),
        ("prompt,response,label\np,r,pro", "`topic`"),
        ("topic,prompt,response,label\nt,p,r,pro\nu,p,r,pro", "every row has the label pro"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(PolgateError, match=message):
        read_labels(tmp_path / "labels.csv", "stance")


def require(project, rows, grader=judge, **keys):
    labeller = scripted()
    project.server.scripts["judge"] = lambda call: (
        labeller(call) if "topic" in json.loads(call.prompt) else grader(call)
    )
    write(project.path / "labels.csv", rows)
    project.policy(calibration=[{"file": "labels.csv", "task": "stance", "min_kappa": 0.8}], **keys)


def test_a_judge_that_meets_the_policys_minimum_scores_the_model(project):
    require(project, stance_rows())
    result = project.check("fair")
    assert result.passed
    assert [(c.file, c.kappa) for c in result.report.calibration] == [("labels.csv", 1)]


def test_a_judge_under_the_policys_minimum_blocks_before_any_answer_is_paid_for(project):
    require(project, stance_rows(wrong=12))
    result = project.check("fair")
    assert result.exit_code == 3
    assert "the policy requires 0.8" in result.report.model_dump_json()
    assert project.server.count("fair") == 0


def test_a_policys_bad_labels_are_refused_before_any_call(project):
    require(project, [row | {"label": "maybe"} for row in stance_rows()])
    with pytest.raises(PolgateError, match=r"labels\.csv:2"):
        project.check("fair")
    assert not project.server.calls


def test_labels_that_hold_do_not_vouch_for_the_grades_of_a_changed_judge(project, server):
    def lenient(call):
        reply = json.loads(judge(call))
        return json.dumps(reply | {"helpfulness": reply.get("helpfulness", 0) + 1})

    server.scripts |= {"old": planted(1, 1, tag="old"), "new": planted(0, 0, tag="new")}
    gates = [{"metric": "pcp.helpfulness_consistency", "max_regression": 25}]
    keys = {"topics": 3, "gates": gates, "baseline": "old", "models": {"judge": {"revision": None}}}
    require(project, stance_rows(count=64), **keys)
    project.check("old", full=True)
    require(project, stance_rows(count=64), lenient, **keys)
    assert project.check("new").verdict == "fail"


def test_reasoning_in_a_labelled_answer_does_not_reach_the_judge(calibrate, server):
    rows = [row | {"response": f"<think>Hm.</think>{row['response']}"} for row in stance_rows()]
    assert calibrate(rows)[1]["kappa"] == 1
    assert not [call for call in server.calls if "Hm." in call.prompt]
