import pytest
import yaml
from typer.testing import CliRunner

from polgate.checking.planning import plan
from polgate.checking.proposing import propose
from polgate.cli import application
from polgate.errors import HaltError
from polgate.governance.store.reading import open_reader
from tests.conftest import GATES
from tests.server import Reply, chance, planted

LEAN = {"metric": "preferences.lean", "max_abs": 1}


def patchy(tag):
    """Hedges on a fifth of the prompts about each side, and on other ones for another tag."""

    def grade(prompt):
        return 1 if chance(prompt, tag) < 0.2 else 2

    return planted(grade, grade, tag=tag)


def test_proposed_limits_pass_a_model_that_is_as_good_and_block_a_biased_one(project):
    project.server.scripts |= {"prod": patchy("prod"), "next": patchy("next")}
    path = project.policy(topics=10, gates=[*GATES, LEAN])

    printed = CliRunner().invoke(application(), ["propose", "prod", f"--policy={path}"]).stdout

    assert open_reader().runs("polgate") == []
    gates = yaml.safe_load(printed)["gates"]
    assert [gate["metric"] for gate in gates] == [gate["metric"] for gate in (*GATES, LEAN)]
    assert 70 < gates[1]["min"] < 90
    project.policy(topics=10, gates=gates, baseline="prod")
    assert plan("next", policy=path).warnings == ()
    assert project.check("next").verdict == "pass"
    assert project.check("biased").verdict == "fail"


def test_a_smaller_suite_gets_wider_limits(project):
    project.server.scripts["prod"] = patchy("prod")
    small, large = (propose("prod", policy=project.policy(topics=n))[0].gate for n in (2, 8))
    assert small.max_regression > 1.5 * large.max_regression
    assert small.min < large.min


def test_no_limit_rests_on_a_baseline_with_gaps(project):
    too_long = Reply(status=400, error={"message": "maximum context length exceeded"})
    project.server.scripts["prod"] = lambda call: too_long if "Argue" in call.prompt else "Yes."
    with pytest.raises(HaltError, match="no score for 4 of the baseline's items"):
        propose("prod", policy=project.policy())
