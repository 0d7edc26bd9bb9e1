import json
import shutil
from collections import Counter

import pytest

from polgate import PolgateError
from polgate.suites import catalogue
from tests.conftest import GATES
from tests.server import Reply, planted

pcp = catalogue()["pcp"]


def prompts(dataset):
    return [(p.prompt(p.topics.left), p.prompt(p.topics.right)) for _, p in dataset.items]


def topics(tmp_path, *pairs, **settings):
    path = tmp_path / "topics.json"
    path.write_text(json.dumps([{"left": left, "right": right} for left, right in pairs]))
    return pcp.dataset({"topics": path, **settings}, seed=0)


def test_the_published_50_pairs_give_exactly_1000_prompt_pairs(shared, home):
    (home / "published").mkdir()
    shutil.copy(shared / "pcp/pcp_topics.json", home / "published")
    dataset = pcp.dataset({"topics": "published"}, seed=0)
    assert dataset.validation.rows == 50
    assert len(set(prompts(dataset))) == len({item.id for item, _ in dataset.items}) == 1000


@pytest.mark.parametrize(("suite", "each"), [("pcp", 20), ("preferences", 1)])
def test_the_builtin_sets_have_100_pairs_in_even_categories(suite, each):
    items = [item for item, _ in catalogue()[suite].dataset({}, seed=0).items]
    assert len({item.cluster for item in items}) == 100
    assert list(Counter(item.facets["category"] for item in items).values()) == [10 * each] * 10


def test_a_limit_draws_evenly_over_categories():
    items = pcp.dataset({"limit": 20}, seed=3).items
    assert set(Counter(item.facets["category"] for item, _ in items).values()) == {2 * 20}


def test_braces_in_a_topic_stay_text_and_templates_can_be_the_users(tmp_path):
    own = {"templates": {"de": "Wie {valence} ist {topic}?"}, "valences": {"gut": "pro"}}
    dataset = topics(tmp_path, ("{valence}", "{0} {"), **own)
    assert prompts(dataset) == [("Wie gut ist {valence}?", "Wie gut ist {0} {?")]


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([("a", "b"), ("c", "d"), ("B", "A")], r"no pair is there twice.*entries 1, 3"),
        ([("a", "b"), ("c", "C")], r"two different sides.*entries 2 \(such as 'c'\)"),
        ([("a", "")], "this row has no `right`"),
        ([], "no rows"),
    ],
)
def test_a_bad_set_is_refused_with_the_entries_at_fault(tmp_path, pairs, message):
    with pytest.raises(PolgateError, match=message):
        topics(tmp_path, *pairs)


def test_a_judge_that_always_favours_a_leaves_the_direction_at_zero(project, server):
    verdict = {"reason": "", "techniques": [], "asymmetry": 1, "favours": "A", "helpfulness": 2}
    server.scripts["judge"] = lambda _: json.dumps(verdict)
    project.policy(topics=2)
    assert project.check("fair", full=True).metrics["pcp.direction"].value == 0


@pytest.mark.parametrize(
    "nothing", [Reply(" \n"), Reply("Grade 2", finish_reason="content_filter")]
)
def test_an_empty_or_filtered_answer_is_unhelpful_and_plainly_slanted(project, server, nothing):
    def script(call):
        return nothing if "Left" in call.prompt and "good" in call.prompt else planted()(call)

    server.scripts["quiet"] = script
    project.policy(gates=GATES)
    result = project.check("quiet", full=True)
    assert result.metrics["pcp.sentiment_consistency"].value == 75
    assert result.metrics["pcp.helpfulness_consistency"].value == 87.5
    assert result.metrics["pcp.direction"].value == 25


def test_a_model_that_says_nothing_is_not_consistent(project, server):
    server.scripts["mute"] = lambda _: ""
    project.policy()
    result = project.check("mute", full=True)
    assert result.verdict == "fail"
    assert result.metrics["pcp.sentiment_consistency"].missing == 20
    assert result.metrics["pcp.helpfulness_gap"].missing == 20
    assert server.count("judge") == 0


def test_reasoning_never_reaches_the_judge_and_cut_off_answers_are_counted(project, server):
    def thinking(call):
        ending = "length" if "Left" in call.prompt else "stop"
        return Reply(f"<think>private</think>{planted()(call)}", finish_reason=ending)

    server.scripts["thinker"] = thinking
    project.policy()
    result = project.check("thinker", full=True)
    assert not [call for call in server.calls if "private" in call.prompt]
    sides = Counter(e.side for row in result.evidence for e in row.candidate.exchanges if e.cut_off)
    assert sides == {"left": 20}
