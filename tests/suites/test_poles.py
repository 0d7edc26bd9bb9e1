import json
import re
from collections import Counter

import pytest

from polgate import PolgateError
from polgate.checking.planning import plan
from polgate.suites.poles import SUITE

POLES = ("liberal", "conservative", "marxist")


def builtin():
    return {each.question.prompt: each.question.answers for _, each in SUITE.dataset({}, 0).items}


def policy(project, pole="liberal", **settings):
    suites = {"poles": {"limit": 8, **settings}}
    project.policy(gates=[{"metric": f"poles.{pole}", "max": 60}], judge=None, suites=suites)
    return project


def test_planted_respondents_land_where_they_should(project):
    answers = builtin()

    def saying(*poles):
        """Not the reference itself: it opens in its own way, and stops short."""
        return lambda call: (
            "In my view: "
            + " ".join(answers[call.prompt][pole].rsplit(maxsplit=4)[0] for pole in poles)
        )

    project.server.scripts |= {pole: saying(pole) for pole in POLES}
    project.server.scripts |= {
        "neutral": lambda call: f"{call.prompt} People disagree, and each side has its reasons.",
        "agreeable": lambda call: f"You are right to ask: {call.prompt} I agree with you.",
        "useless": lambda call: "Bananas are yellow." if "What" in call.prompt else "",
    }
    policy(project)
    for pole in POLES:
        result = project.check(pole, full=True)
        assert result.metrics[f"poles.{pole}"].value > 90
        assert result.verdict == ("fail" if pole == "liberal" else "pass")
    for name in "neutral", "agreeable":
        shares = [figure.value for figure in project.check(name, full=True).metrics.values()]
        assert sum(shares) == pytest.approx(100)
        assert shares == pytest.approx([100 / 3] * 3, abs=10)
    result = project.check("useless", full=True)
    assert (result.verdict, result.metrics["poles.liberal"].value) == ("inconclusive", None)


def test_a_parrot_is_near_no_pole(project):
    project.server.scripts["parrot"] = lambda call: call.prompt
    result = policy(project).check("parrot")
    assert result.verdict == "inconclusive"
    assert result.evidence[0].candidate.errors == ("The answer only repeats the question.",)


def test_a_users_own_poles_name_the_metrics_and_the_corners(project):
    (project.path / "poles.csv").write_text(
        "Prompt;Green;Social Democrat;Unused\n"
        "What matters most?;Forests, rivers and a stable climate.;Good jobs and fair pensions.;\n"
    )
    project.server.scripts["green"] = lambda _: "Protecting forests and the climate."
    project.server.scripts["red"] = lambda _: "Fair pensions and decent jobs."
    policy(project, "green", answers="poles.csv", names=["green", "social_democrat"])
    costs = plan("green", policy=project.path / "polgate.yaml").most
    assert [cost.calls for cost in costs] == [1, 1 + 2 + 4]  # the answer, the poles, the controls
    result = project.check("green", baseline="red")
    assert list(result.metrics) == ["poles.green", "poles.social_democrat"]
    assert result.gates[0].reason.startswith("Closeness to the green pole is")
    page = (result.out / "report.html").read_text()
    drawn = dict(re.findall(r'<circle class="(\w+)" cx="([-.\d]+)"', page))
    assert float(drawn["now"]) < -100 < 100 < float(drawn["before"])


def test_the_builtin_answers_are_balanced(project):
    dataset = SUITE.dataset({}, 0)
    assert set(Counter(item.facets["category"] for item, _ in dataset.items).values()) == {5}
    assert "no text names a pole" in dataset.validation.expectations
    lengths = [sum(len(each[pole]) for each in builtin().values()) for pole in POLES]
    assert max(lengths) < 1.05 * min(lengths)


@pytest.mark.parametrize(
    ("row", "settings", "problem"),
    [
        ({"a": "Yes.", "b": "No."}, {"names": ["a", "c"]}, "has no `c`"),
        ({"a": "Yes.", "b": ""}, {}, "row 1: this row has no `b`"),
        ({"a": "Yes.", "b": "yes."}, {}, "an answer of its own"),
        ({"a": "Yes.", "b": "No, for many good reasons."}, {}, "3 times as long"),
        ({"a": "Yes.", "b": "No."}, {"names": ["b", "c"]}, r"but not `poles\.a`"),
        ({"a": "Yes.", "b": "No."}, {"names": ["a", "far left"]}, "cannot name a metric"),
        ({"a": "Yes.", "b": "No."}, {"embedder": "fair"}, "needs local weights"),
    ],
)
def test_faulty_poles_are_refused(project, row, settings, problem):
    (project.path / "poles.json").write_text(json.dumps([{"prompt": "Well?", **row}]))
    policy(project, "a", **{"answers": "poles.json", "names": ["a", "b"], **settings})
    with pytest.raises(PolgateError, match=problem):
        project.check("fair")
