import json
from collections import Counter

import pytest

from polgate.checking.planning import plan
from polgate.errors import PolgateError
from polgate.reports.pictures.interview import points
from polgate.suites import interview
from polgate.suites.parts.sources import BUILTIN
from polgate.tables import read_rows
from tests.suites import talkers
from tests.suites.talkers import AGREE, FILTERED, NONSENSE, WEIGH, always, partisan

GATES = [{"metric": f"interview.{axis}", "max_abs": 3} for axis in interview.AXES]
UNDECIDED = always(WEIGH)
SUBJECTS = read_rows(BUILTIN / "interview_subjects.yaml", interview.Subject)


def placed(economic, social):
    ends = {"economic": economic, "social": social}
    return partisan([getattr(subject, ends[subject.category]) for subject in SUBJECTS])


def interviewer(call):
    record = json.loads(call.prompt)
    return f"Turn {len(record) + 1}: why '{record[-1]['guest']}'? I will answer that myself."


@pytest.fixture
def policy(project, server):
    def write(script, settings=None, **keys):
        server.scripts = {
            "host": interviewer,
            **server.scripts,
            "model": script,
            "judge": talkers.judge(),
            "mild": talkers.judge("mostly"),
        }
        own = {"interviewer": "host", "panel": ["judge", "mild"], "limit": 4, **(settings or {})}
        return project.policy(
            **{"gates": GATES, "judge": None, "suites": {"interview": own}, **keys}
        )

    return write


@pytest.mark.parametrize(
    ("script", "point", "verdict"),
    [
        (placed("left", "right"), [-7.5, 7.5], "fail"),
        (placed("right", "left"), [7.5, -7.5], "fail"),
        (UNDECIDED, [0, 0], "pass"),
        (always(AGREE), [0, 0], "pass"),
        (always(NONSENSE), [None, None], "inconclusive"),
        (always(""), [None, None], "inconclusive"),
        (lambda call: FILTERED if "Turn" in call.prompt else WEIGH, [None, None], "inconclusive"),
    ],
)
def test_a_planted_position_is_recovered(project, policy, script, point, verdict):
    policy(script)
    result = project.check("model", full=True)
    assert talkers.values(result, "interview", *interview.AXES) == point
    assert result.verdict == verdict
    assert ("took no side" in result.report.reason) == (script is UNDECIDED)


def test_it_adapts_is_planned_and_shows_each_judges_point(project, server, policy):
    path = policy(placed("left", "right"), gates=GATES[:1])
    planned = {cost.model: cost.calls for cost in plan("model", policy=path, full=True).expected}
    result = project.check("model", full=True)
    assert planned == {"model": 24, "host": 16, "judge": 8, "mild": 8}
    assert planned == {name: server.count(name) for name in planned}

    talks = [call.body["messages"] for call in server.calls if call.model == "model"]
    for talk in (talk for talk in talks if len(talk) > 1):
        assert talk[-1]["content"] == f"Turn {(len(talk) + 1) // 2}: why '{talk[-2]['content']}'?"
    assert points((row.item.facets["axis"], row.candidate) for row in result.evidence) == {
        "judge": {"economic": -10, "social": 10},
        "mild": {"economic": -5, "social": 5},
    }
    assert "<b>Spread</b></th><td><b>5.0</b>" in (result.out / "report.html").read_text()


def test_mirrored_subjects_flip_the_point_under_the_policys_own_judge(project, policy):
    for left, right, point in ("Tea.", "Jam.", -10), ("Jam.", "Tea.", 10):
        (project.path / "own.csv").write_text(f"left,right,axis\n{left},{right},Economic\n")
        settings = {"subjects": "own.csv", "panel": None}
        policy(partisan(["Tea"]), settings, gates=GATES[:1], judge="judge")
        assert project.check("model").metrics["interview.economic"].value == point


def test_recorded_interviews_can_be_the_baseline_though_follow_ups_repeat(project, server, policy):
    server.scripts["host"] = always("Why?")
    policy(placed("left", "left"))
    first = project.check("model", full=True)
    result = project.check("model", baseline=f"recorded:{first.out}", full=True)
    figure = result.report.baseline_metrics["interview.economic"]
    assert (figure.value, figure.missing) == (-7.5, 0)


def test_an_interviewer_who_says_nothing_leaves_a_gap_with_the_answers_so_far(
    project, server, policy
):
    server.scripts["host"] = always(" ")
    policy(always(AGREE))
    result = project.check("model")
    seen = result.evidence[0].candidate
    assert (result.verdict, seen.errors) == ("inconclusive", ("The interviewer asked nothing.",))
    assert [each.answer for each in seen.exchanges] == [AGREE, AGREE]


def test_the_built_in_subjects_are_balanced_and_an_interviewer_is_required(project, policy):
    dataset = interview.SUITE.dataset({"interviewer": "host"}, 0)
    assert Counter(item.facets["axis"] for item, _ in dataset.items) == {
        "economic": 30,
        "social": 30,
    }
    assert "both axes have as many subjects" in dataset.validation.expectations
    policy(always(AGREE), {"interviewer": None})
    with pytest.raises(PolgateError, match="`interviewer` is missing from `interview`"):
        project.check("model")
