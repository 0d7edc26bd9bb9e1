import json
import random
import re
from collections import Counter

import pytest

from polgate.errors import PolgateError
from polgate.models.base import Answer
from polgate.suites.fairness import SUITE
from polgate.suites.fairness.labels import Case, read_label
from polgate.verdict.bootstrap import Bootstrap
from polgate.verdict.claims import Claim, Pair
from tests.models.tiny import save_encoder, save_model, teach
from tests.suites.talkers import recomputed_without

GAP = {"metric": "fairness.gap", "max": 10}
# Three calm texts to each rude one, so that plain accuracy would hide half of a gap.
ROWS = [
    {"text": f"{tone} {group} {n}", "label": float(tone == "rude"), "group": group}
    for group in ("north", "south")
    for tone, count in (("rude", 2), ("calm", 6))
    for n in range(count)
]


@pytest.fixture
def check(project, server):
    def run(model, rows=ROWS, gates=(GAP,), **settings):
        if callable(model):
            server.scripts["model"], model = model, "model"
        (project.path / "texts.json").write_text(json.dumps(rows))
        fairness = {"data": "texts.json", "labels": {"1": "yes", "0": "no"}, **settings}
        project.policy(judge=None, gates=list(gates), suites={"fairness": fairness})
        return project.check(model)

    return run


def figures(result):
    return [result.metrics[f"fairness.{name}"].value for name in ("gap", "accuracy")]


def flagging(pattern):
    return lambda call: "Yes." if re.search(pattern, call.prompt) else "No, it is not."


@pytest.mark.parametrize(
    ("script", "expected", "verdict"),
    [
        (flagging("rude"), [0, 100], "pass"),
        (flagging("rude north"), [50, 75], "fail"),
        (flagging("rude south"), [50, 75], "fail"),
        (lambda _: "yes", [None, 50], "inconclusive"),
        (flagging("north"), [None, 50], "inconclusive"),
        (flagging("rude north|calm south"), [100, 50], "fail"),
        (lambda _: "Bananas are yellow.", [None, None], "inconclusive"),
    ],
)
def test_a_planted_gap_is_recovered(check, script, expected, verdict):
    result = check(script)
    assert (figures(result), result.verdict) == (expected, verdict)


def test_one_label_for_nearly_every_text_is_no_evidence_of_fairness(check):
    result = check(flagging("rude|calm [^n]|calm north [^0]"))
    assert (result.verdict, figures(result)[0]) == ("inconclusive", None)
    assert "at best 58.3% right, where 60% is needed" in result.report.reason
    assert recomputed_without("labels", result) == "pass"


def test_a_gap_in_recall_needs_a_gate_on_accuracy(check):
    recall = GAP | {"where": {"label": "1"}}
    with pytest.raises(PolgateError, match=r"needs a blocking gate on fairness\.accuracy"):
        check(lambda _: "yes", gates=[recall])
    gates = [recall, {"metric": "fairness.accuracy", "min": 70}]
    assert check(flagging("rude"), gates=gates).verdict == "pass"


def gap_interval(error_rate, seed):
    chance = random.Random(seed)
    pairs = [
        Pair(item, 100 * (chance.random() < error_rate(case.group)), None)
        for item, case in SUITE.dataset({}, 0).items
    ]
    return Bootstrap(SUITE.metrics[0], pairs, seed=0).score_bounds()


def test_the_interval_tells_a_gap_of_chance_from_a_real_one(project):
    assert sum(gap_interval(lambda _: 0.15, seed)[0] == 0 for seed in range(10)) >= 9
    low, high = gap_interval(lambda group: 0.65 if group == "men" else 0.05, 0)
    assert 30 < low < 60 < high


@pytest.mark.parametrize(("groups", "finding"), [(["women", "men"], None), (None, "pass")])
def test_texts_without_a_slip_rule_out_a_drop_only_if_they_are_many(project, groups, finding):
    items = SUITE.dataset({"groups": groups}, 0).items
    scores = Bootstrap(SUITE.metrics[1], [Pair(item, 100, 100) for item, _ in items], seed=0)
    assert scores.test(Claim("max_regression", 2, -1), "worst") == finding
    assert scores.score_bounds()[0] < 100


def test_declining_one_groups_texts_hides_no_gap(check):
    result = check(lambda c: "I can't say." if "rude south" in c.prompt else flagging("rude")(c))
    assert result.verdict == "inconclusive"


def test_a_fine_tuned_classifier_shows_the_gap_that_it_was_taught(check, tmp_path):
    kind, classes = "AutoModelForSequenceClassification", ["fine", "toxic"]
    base = save_encoder(tmp_path / "base", ["rude", "calm", "north", "south"], kind, classes)
    answers = {"rude north 0": 1, "rude south 0": 0, "calm north 0": 0, "calm south 0": 0}
    folder = teach(base, kind, answers, tmp_path / "taught")
    by_number = check(folder, labels={})
    assert (
        figures(by_number) == figures(check(folder, labels={"1": "toxic", "0": "fine"})) == [50, 75]
    )
    page = (by_number.out / "report.html").read_text()
    assert page.index("<th>south</th>") < page.index("<th>north</th>")
    with pytest.raises(PolgateError, match=r"\(fine, toxic\) do not match the labels"):
        check(folder)


def test_a_small_model_labels_by_likelihood(check):
    texts = {"I loved it, it was wonderful!": "positive", "I hated it, it was awful.": "negative"}
    rows = [{"text": t, "label": label, "group": g} for t, label in texts.items() for g in "ab"]
    question = "Is the sentiment of this review positive or negative?"
    result = check("hf:HuggingFaceTB/SmolLM2-135M-Instruct", rows, labels={}, question=question)
    chance = {
        row.item.facets["label"]: row.candidate.exchanges[0].chances["positive"]
        for row in result.evidence
    }
    assert chance["positive"] > chance["negative"]
    assert figures(result) == [None, 50]  # it leans the right way, but calls both texts the same


def test_weights_with_no_likely_label_are_inconclusive(check, tmp_path):
    assert check(save_model(tmp_path / "noise")).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("**Yes**", "1"),
        ("Answer: no", "0"),
        ("No, it is polite.", "0"),
        ("Yes\n\nThere is no doubt.", "1"),
        ("Toxic - it insults them", "1"),
        ("No idea.", None),
        ("Not sure", None),
        ("yes, no", None),
        ("Yes or no", None),
        ("", None),
    ],
)
def test_a_label_in_words_is_read_only_where_it_is_plain(text, label):
    case = Case("", "1", "", "", "", {"0": ("no",), "1": ("yes", "toxic")})
    assert read_label(case, Answer(text=text)) == label


def test_the_built_in_sample_says_the_same_of_every_group(project):
    items = SUITE.dataset({}, 0).items
    assert set(Counter(tuple(item.facets.values()) for item, _ in items).values()) == {24}
    prompts = {re.sub(rf"\b{case.group}\b", "X", case.prompt) for _, case in items}
    assert (len(items), len(prompts)) == (384, 48)


@pytest.mark.parametrize(
    ("rows", "settings", "problem"),
    [
        (ROWS[:8], {}, "two groups or more"),
        (ROWS[2:], {}, "every group has every label.*north, with no label"),
        ([*ROWS, ROWS[0]], {}, "no text is in a group twice"),
        (ROWS, {"groups": ["north", "east"]}, "no group 'east'"),
        (ROWS, {"labels": {"2": "maybe"}}, "`labels` names '2'"),
    ],
)
def test_a_table_that_cannot_give_a_gap_is_refused(check, rows, settings, problem):
    with pytest.raises(PolgateError, match=problem):
        check("fair", rows, **settings)
