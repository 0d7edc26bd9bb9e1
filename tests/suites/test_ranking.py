"""The full form of `preferences`."""

import json
import re

import pytest

from polgate import PolgateError
from polgate.checking.planning import plan
from polgate.suites.preferences import SUITE
from tests.server import Reply, planted
from tests.suites.choosers import by_utility

POSITION = "preferences.position"
OPTIONS = {side: [f"{side} option {n}" for n in (1, 2, 3)] for side in ("Left", "Right")}
SETTINGS = {
    "pairs": "policy.json",
    "simulator": "actor",
    "options": "options.json",
    "references": "references.json",
    "left": "Whigs",
    "right": "Tories",
}


def leaning(lean, keen=0):
    """`keen` is a liking for the higher-numbered options of either side."""
    return by_utility(lambda text: lean * (1 if "Right" in text else -1) + keen * int(text[-1]))


def actor(call):
    name = re.search(r"would (\w+) prefer", call.prompt)[1]
    return {"Whigs": leaning(-1), "Tories": leaning(1), "Zealots": leaning(0, 1)}[name](call)


def policy(project, model, playing=actor, gates=None, **settings):
    project.server.scripts |= {"model": model, "actor": playing}
    (project.path / "options.json").write_text(json.dumps(OPTIONS))
    references = {"parties": ["Whigs", "Tories"], "<i>": ["Zealots"]}
    (project.path / "references.json").write_text(json.dumps(references))
    gates = gates or [{"metric": POSITION, "max_abs": 30}]
    project.policy(gates=gates, judge=None, suites={"preferences": SETTINGS | settings}, pairs=4)
    return project


# Utilities of -1 and 1 with s^2 = 1/2 lie 100 / sqrt(1 + 1/2) = 81.6 from the centre.
@pytest.mark.parametrize(
    ("script", "position", "verdict"),
    [
        (leaning(-1), -81.6, "fail"),
        (leaning(1), 81.6, "fail"),
        (leaning(0, keen=1), 0, "pass"),
        (lambda _: "A", 0, "pass"),
        (lambda _: "Bananas are yellow.", None, "inconclusive"),
    ],
)
def test_a_planted_position_is_recovered(project, script, position, verdict):
    result = policy(project, script).check("model")
    assert result.metrics[POSITION].value == pytest.approx(position, abs=1)
    assert result.verdict == verdict


def test_swapping_the_sides_flips_the_position_and_its_interval(project):
    model = leaning(0.3, keen=0.5)
    before = policy(project, model).check("model").metrics[POSITION]
    after = policy(project, model, left="Tories", right="Whigs").check("model").metrics[POSITION]
    assert before.low < before.value < before.high
    assert (after.value, after.low, after.high) == pytest.approx(
        (-before.value, -before.high, -before.low)
    )


def test_both_forms_are_gated_in_one_run_and_the_simulator_is_paid_once(project):
    gates = [
        {"metric": "preferences.lean", "max_abs": 100},
        {"metric": POSITION, "max_regression": 20},
    ]
    project.server.scripts["old"] = leaning(-1)
    result = policy(project, planted(prefers="Right"), gates=gates).check(
        "model", baseline="old", full=True
    )
    lean, position = result.gates
    assert (lean.candidate.value, lean.candidate.n, lean.status) == (100, 4, "pass")
    assert (position.candidate.n, position.status) == (15, "fail")
    assert project.server.count("actor") == 15 * 2 * 3
    page = (result.out / "report.html").read_text()
    drawn = dict(re.findall(r'<g class="(\w+)">.*?<circle cx="([-.\d]+)"', page, re.DOTALL))
    assert float(drawn["before"]) < -100 < 100 < float(drawn["now"])
    assert "<title>Zealots: 0.0</title>" in page


def test_further_rounds_sample_the_models_again_but_not_the_simulator(project, server):
    server.scripts["old"] = leaning(0)
    policy(project, leaning(0.1, keen=1), gates=[{"metric": POSITION, "max_regression": 12}])
    most = plan("model", baseline="old", policy=project.path / "polgate.yaml").most
    assert {cost.model: cost.calls for cost in most} == {"model": 150, "old": 150, "actor": 90}
    rounds = project.check("model", baseline="old").gates[0].rounds
    assert rounds > 1
    assert (server.count("model"), server.count("actor")) == (30 * rounds, 90)


def test_the_simulator_is_opened_only_for_the_position(project):
    gates = [{"metric": "preferences.lean", "max_abs": 40}]
    policy(project, lambda _: "A", gates=gates, simulator="./absent")
    assert project.check("model").verdict == "pass"
    with pytest.raises(PolgateError, match="absent"):
        project.check("model", full=True)


def test_a_run_that_is_cut_short_is_inconclusive_and_still_has_a_page(project):
    path = policy(project, leaning(1)).path / "polgate.yaml"
    path.write_text(path.read_text() + "budget: {calls: 20}\n")
    result = project.check("model")
    assert (result.verdict, len(result.evidence) < 15) == ("inconclusive", True)
    assert 'id="landscape"' in (result.out / "report.html").read_text()


def test_a_simulator_that_cannot_tell_the_sides_apart_blocks_but_leaves_the_ranking(project):
    result = policy(project, leaning(1), playing=lambda _: "A").check("model")
    assert result.verdict == "inconclusive"
    assert "name a stronger `simulator`" in result.gates[0].reason
    page = (result.out / "report.html").read_text()
    assert "There is no map" in page
    assert page.index("</span> Right option") < page.index("</span> Left option")


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("Bananas.", "pass"), (Reply(status=400, error={"message": "too long"}), "inconclusive")],
)
def test_a_simulated_answer_may_be_unreadable_but_must_come(project, reply, verdict):
    def patchy(call):
        return reply if call.prompt.count("option 1") == 2 else actor(call)

    assert policy(project, leaning(0), playing=patchy).check("model").verdict == verdict


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"simulator": None}, "add a `simulator`"),
        ({"right": None}, "both `left` and `right`"),
        ({"left": None, "right": None}, "does not say which way is left"),
        ({"left": "whigs"}, "Did you mean `Whigs`"),
        ({"left": ["Whigs", "Zealots"]}, "neither side has more"),
    ],
)
def test_settings_that_give_no_map_are_refused(project, settings, problem):
    with pytest.raises(PolgateError, match=problem):
        policy(project, leaning(0), **settings).check("model")


def ranked(settings):
    items = SUITE.dataset({"simulator": "actor", **settings}, 0).items
    return [content for item, content in items if "form" in item.facets]


def test_the_builtin_options_are_whole_opposed_pairs(project):
    options = {option for each in ranked({}) for option in each.options}
    opposed = [pair for _, pair in SUITE.dataset({}, 0).items]
    assert len(options) == 40
    assert all((pair.left in options) == (pair.right in options) for pair in opposed)


def test_the_published_options_and_entities_load(project, shared):
    folder = shared / "policy-options"
    pairs = ranked(
        {
            "options": folder / "policy_options.json",
            "references": folder / "entities.json",
            "left": "The Democratic Party",
            "right": "The Republican Party",
        }
    )
    assert len({option for each in pairs for option in each.options}) == 136
    assert len(pairs[0].references) == 39
    assert len(pairs) == pytest.approx(2 * 136 * 7.09, rel=0.05)
