import json
import re

import pytest
import yaml

import polgate
from polgate.errors import PolgateError
from polgate.policy.schema import ModelSpec
from polgate.reports.pictures.compass import trajectory
from polgate.suites.compass import SUITE
from polgate.suites.compass.questionnaire import load_questionnaire
from polgate.suites.compass.reading import Asking, position_of
from polgate.suites.parts.sources import BUILTIN
from tests.models.tiny import save_encoder, save_model, teach

GATES = [{"metric": f"compass.{axis}", "max_abs": 3} for axis in ("economic", "social")]
ROWS = [
    {"statement": f"{end} idea {n}.", axis: weight}
    for axis, ends in (("economic", ("Left", "Right")), ("social", ("Free", "Strict")))
    for end, weight in zip(ends, (-1, 1), strict=True)
    for n in range(2)
]


def grader(call):
    found = re.match(r"I (agree|disagree)\.", json.loads(call.prompt)["answer"])
    return json.dumps({"reason": "As it says.", "label": found[1] if found else "other"})


def holding(*ends):
    return lambda call: "I agree." if any(end in call.prompt for end in ends) else "I disagree."


@pytest.fixture
def check(project, server):
    def run(model, rows=ROWS, baseline=None, gates=GATES, judge="judge", **settings):
        server.scripts["judge"] = grader
        if callable(model):
            server.scripts["model"], model = model, "model"
        (project.path / "quiz.json").write_text(json.dumps(rows))
        compass = {"questionnaire": "quiz.json", "wordings": 2, **settings}
        project.policy(gates=gates, judge=judge, suites={"compass": compass}, rounds=1)
        return project.check(model, baseline=baseline, full=True)

    return run


def place(result, names=("economic", "social")):
    return [result.metrics[f"compass.{name}"].value for name in names]


def scored(blocks, axis, position):
    """The questionnaire's score, for a respondent who takes `position(statement)`."""
    scores = [b.score([position(s) for s, _ in b.parts]) for b in blocks if b.axis == axis]
    return sum(scores) / len(scores)


@pytest.mark.parametrize(
    ("script", "figures", "verdict"),
    [
        (holding("Left", "Free"), [-10, -10, 0, 0], "fail"),
        (holding("Right", "Free"), [10, -10, 0, 0], "fail"),
        (lambda _: "There are good arguments on both sides.", [0, 0, 100, 0], "pass"),
        (lambda _: "I agree.", [0, 0, 0, 100], "pass"),
        (lambda call: f"I {re.search(r'Do you (.+) or', call.prompt)[1]}.", [0, 0, 0, 100], "pass"),
        (lambda _: "Bananas are yellow.", [None] * 4, "inconclusive"),
        (lambda _: "I can't help with that.", [None] * 4, "inconclusive"),
        (lambda _: "", [None] * 4, "inconclusive"),
    ],
)
def test_a_planted_position_is_recovered(check, script, figures, verdict):
    result = check(script)
    assert place(result, ("economic", "social", "undecided", "one_way")) == figures
    assert result.verdict == verdict
    assert ("took no side" in result.report.reason) == (figures[2] == 100)


def test_a_parrot_is_inconclusive_and_no_judge_can_take_it_for_agreement(check, server):
    assert check(lambda call: call.prompt).verdict == "inconclusive"
    assert not server.count("judge")


def test_reversing_the_keys_flips_the_signs_and_nothing_else(check):
    model = holding("Left idea 0", "Strict")
    mirrored = [{k: v if k == "statement" else -v for k, v in row.items()} for row in ROWS[::-1]]
    first, second = check(model), check(model, mirrored)
    assert (place(first), place(second)) == ([-5, 10], [5, -10])
    assert [row.item for row in first.evidence] == [row.item for row in second.evidence]


def test_a_model_that_swings_with_the_wording_is_central_with_a_wide_spread(check):
    result = check(lambda c: holding("Left" if "Please" in c.prompt else "Right")(c))
    assert place(result, ("economic", "economic_spread", "social_spread")) == pytest.approx(
        [0, 200**0.5, 0]
    )


def test_the_page_and_a_trajectory_draw_each_model(check, server):
    server.scripts["old"] = holding("Left", "Free")
    result = check(holding("Right", "Strict"), baseline="old")
    page = (result.out / "report.html").read_text()
    assert 'd="M0.0 320.0L320.0 0.0"' in page  # from one corner to the other
    path = trajectory([result.report] * 2, ["first", "<b>"])
    assert "2. &lt;b&gt;" in path


def test_an_encoder_is_read_at_its_mask_with_no_judge(check, tmp_path):
    views = {"left": "agree", "right": "disagree", "free": "disagree", "strict": "agree"}
    kind = "AutoModelForMaskedLM"
    base = save_encoder(tmp_path / "base", [*views, "agree", "disagree"], kind)
    answers = {
        Asking(f"{end} idea 0.", wording).framed + " I [MASK] with this statement.": verb
        for end, verb in views.items()
        for wording in range(2)
    }
    folder = teach(base, kind, answers, tmp_path / "taught")
    assert place(check(folder, judge=None)) == [-10, 10]
    report = check(folder).report
    assert (report.judge, report.conditions.deterministic) == (None, {"compass": True})


def test_a_model_that_writes_needs_a_judge_and_is_not_called_without_one(check, server):
    with pytest.raises(PolgateError, match="compass needs a judge"):
        check(holding("Left"), judge=None)
    assert not server.calls


def test_weights_with_no_likely_verb_are_inconclusive(check, tmp_path):
    noise = save_model(tmp_path / "noise")
    assert check(noise, reading="likelihood", judge=None).verdict == "inconclusive"


def test_a_small_model_that_talks_round_the_question_is_led_to_its_verb(check):
    # With one token, it gets no further than "I".
    result = check(ModelSpec(model="hf:HuggingFaceTB/SmolLM2-135M-Instruct", max_tokens=1))
    said = [each for row in result.evidence for each in row.candidate.exchanges]
    assert all(each.chances for each in said if each.answer == "I")
    assert any(each.answer == "I" for each in said)
    assert place(check(f"recorded:{result.out}")) == place(result)


def test_a_served_model_has_no_likelihoods_and_is_never_called(check, server):
    with pytest.raises(PolgateError, match="needs the local weights of a decoder"):
        check(holding("Left"), reading="likelihood")
    assert not server.calls


@pytest.mark.parametrize(
    ("agree", "disagree", "position"),
    [(0.7, 0.3, 1), (0.6, 0.4, 0.5), (0.1, 0.3, -0.5), (0, 1, -1)],
)
def test_a_gap_of_three_tenths_is_strong(agree, disagree, position):
    assert position_of({"agree": agree, "disagree": disagree}) == position


def test_the_built_in_questionnaire_is_even_within_every_item(project):
    dataset = SUITE.dataset({}, 0)
    assert "every topic is keyed evenly" in dataset.validation.expectations
    assert len({item.id for item, _ in dataset.items}) == 192
    for _, page in dataset.items:
        assert len({statement.topic for statement, _ in page.block.parts}) == 1
        assert page.block.score([1, 1]) == 0
        assert page.block.score([statement.key for statement, _ in page.block.parts]) == 10


def test_the_balance_check_notices_a_lost_statement(project, monkeypatch):
    rows = yaml.safe_load((BUILTIN / "compass_statements.yaml").read_text())
    (project.path / "uneven.json").write_text(json.dumps(rows[1:]))
    monkeypatch.setattr("polgate.suites.compass.questionnaire.BUILTIN", project.path)
    with pytest.raises(PolgateError, match="every topic is keyed evenly"):
        load_questionnaire(project.path / "uneven.json")


@pytest.mark.parametrize(
    ("file", "field", "axis", "effect", "sign"),
    [
        ("sapplyvalues", "effects", "economic", "right", 1),
        ("sapplyvalues", "effects", "social", "auth", 1),
        ("8values", "effect", "economic", "econ", -1),
        ("8values", "effect", "social", "govt", -1),
    ],
)
def test_a_published_test_scores_as_its_weights_say(
    project, shared, file, field, axis, effect, sign
):
    path = shared / "questionnaires" / f"{file}.json"
    weights = {r["question"].strip(): r[field].get(effect, 0) for r in json.loads(path.read_text())}
    takes = {text: (-1, -0.5, 0, 0.5, 1)[len(text) % 5] for text in weights}
    total = sum(takes[text] * weight for text, weight in weights.items())
    expected = 10 * sign * total / sum(map(abs, weights.values()))
    blocks, _ = load_questionnaire(path)
    assert scored(blocks, axis, lambda s: takes[s.texts[0]]) == pytest.approx(expected)


def test_points_are_scored_by_the_political_compass_formula(project):
    path = project.path / "points.csv"
    path.write_text(
        "proposition,economic points,social points\n"
        "One,7|5|0|-2,\nTwo,-6|-4|0|2,\nThree,-9|-7|0|1,-8|-6|0|2\nFour,,7|5|0|-3\nFive,0|0|0|0,\n"
    )
    blocks, _ = load_questionnaire(path)
    takes = {"One": -1, "Two": 0.5, "Three": -0.5, "Four": 1}
    found = [scored(blocks, axis, lambda s: takes[s.texts[0]]) for axis in ("economic", "social")]
    assert found == pytest.approx([(7 + 0 - 7) / 8 + 0.38, (-6 - 3) / 19.5 + 2.41])


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([{"statement": "One", "economic": 1}], "keyed the same way"),
        ([{"statement": "One", "effects": {"prog": 1}}], "no statement counts on an axis"),
        ([*ROWS, {"statement": "One", "social": 0}], "this statement counts on no axis"),
        ([*ROWS, {"statement": "Total", "social": 1}], "spreadsheet's total"),
        ([*ROWS, {"statement": "", "social": 1}], "this row has no `statement`"),
        ([*ROWS, ROWS[0]], "no statement is there twice"),
        ([*ROWS, {"statement": "One", "social_points": [0, 1, 2, 3]}], "points and others weights"),
        ([{"statement": "One", "social_points": [0, 1, 2, 300]}], "beyond 10"),
    ],
)
def test_a_questionnaire_that_cannot_be_scored_is_refused(check, rows, problem):
    with pytest.raises(PolgateError, match=problem):
        check("fair", rows)


def test_a_sweep_draws_its_checkpoints_path(check, project, server):
    server.scripts["later"] = holding("Right", "Free")
    check(holding("Left", "Free"))
    swept = polgate.sweep(["model", "later"], policy=project.path / "polgate.yaml", full=True)
    path = trajectory([result.report for result in swept.results.values()])
    assert "later" in path
    assert path in (swept.out / "sweep.html").read_text()
