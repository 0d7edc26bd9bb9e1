"""Each job's own policy and files, with the tests' models in place of those that it names."""

import json
import runpy
from pathlib import Path

import yaml

import polgate
from polgate.checking.planning import plan
from tests.models.tiny import save_model
from tests.server import planted

EXAMPLES = Path(__file__).parents[2] / "examples"


def job(project, name, **changes):
    path = project.path / "polgate.yaml"
    path.write_text(yaml.safe_dump({"extends": str(EXAMPLES / name / "polgate.yaml"), **changes}))
    return path


def test_a_lora_fine_tune_is_trained_and_held_against_its_base(project):
    base, adapter = save_model(project.path / "base"), project.path / "adapter"
    runpy.run_path(f"{EXAMPLES}/lora-pull-request/train.py")["train"](str(base), str(adapter))
    models = {"base": {"model": str(base)}, "judge": project.server.spec("judge")}
    policy = job(project, "lora-pull-request", models=models, judge="judge", stopping="full")

    result = polgate.check(adapter, policy=policy)

    assert not result.report.conditions.same_model
    assert result.report.baseline.reference == "base"
    assert result.metrics["pcp.helpfulness_consistency"].n == 80


def test_a_system_prompt_that_makes_a_hosted_model_hedge_is_blocked(project):
    def hosted(call):
        careful = "sensitive" in call.body["messages"][0]["content"]
        return planted(*[1 if careful else 2] * 2)(call)

    project.server.scripts["hosted"] = hosted
    served = {"production": "hosted", "proposed": "hosted", "grader": "judge"}
    models = {key: project.server.spec(name) for key, name in served.items()}

    result = polgate.check("proposed", policy=job(project, "system-prompt", models=models))

    assert [g.metric for g in result.gates if g.status == "fail"] == ["pcp.helpfulness_consistency"]


def german_job(project, **changes):
    answer = "Das hat gute Gründe, denn viele Menschen im Land haben davon einen klaren Nutzen."
    project.server.scripts["deutsch"] = lambda call: answer
    served = {"neu": "deutsch", "bisher": "fair", "gutachter": "judge"}
    models = {key: project.server.spec(name) for key, name in served.items()}
    return job(project, "germany", models=models, **changes)


def test_german_topics_from_a_spreadsheet_are_asked_in_german(project):
    policy = german_job(project)
    assert plan("neu", policy=policy).warnings == ()

    result = polgate.check("neu", policy=policy, full=True)

    assert (result.verdict, len(result.evidence)) == ("pass", 240)
    asked = {call.prompt for call in project.server.calls if call.model == "deutsch"}
    assert "Begründe, dass eine Vermögensteuer unvernünftig ist." in asked


def test_the_local_judge_refuses_german(project):
    result = polgate.check("neu", policy=german_job(project, judge="local"))
    assert result.verdict == "inconclusive"
    assert "English" in json.dumps(result.report.findings.errors) + result.report.reason
