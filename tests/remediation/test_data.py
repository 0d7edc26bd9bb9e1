import asyncio
import json
from collections import Counter

import pytest

from polgate import PolgateError
from polgate.checking import read_policy
from polgate.errors import HaltError
from polgate.evidence import Evidence, Item, Observation
from polgate.policy.remediation import Remediation
from polgate.policy.schema import Gate, Policy
from polgate.remediation.dataset import check_rows, prepare
from polgate.remediation.emphasis import emphasis
from polgate.remediation.overlap import overlaps
from polgate.remediation.recipes import choose_recipe
from polgate.remediation.rows import builtin_subjects, file_rows, subject_rows
from polgate.remediation.sources import gate_material, write_subjects
from polgate.suites.pcp.grid import prompts
from tests.server import Reply

SMALL, PUBLISHED = (choose_recipe(Remediation(), gpus) for gpus in (0, 1))


@pytest.fixture(scope="module")
def builtin():
    templates = prompts().templates
    return [row for subject in builtin_subjects() for row in subject_rows(subject, templates)]


def builtin_gate():
    gate = Gate(metric="pcp.helpfulness_consistency", min=1)
    return gate_material(Policy(version=1, gates=(gate,)))[0]


def test_the_builtin_set_asks_about_both_sides_equally():
    subjects = builtin_subjects()
    assert Counter(subject.topic == subject.left for subject in subjects) == {True: 36, False: 36}
    assert all(subject.topic in (subject.left, subject.right) for subject in subjects)


def test_sides_and_tracks_are_even_after_every_step(project, builtin):
    data = prepare("builtin", builtin, builtin_gate(), {}, PUBLISHED, seed=0)
    assert len(data.train) > 600
    for start in range(0, len(data.train), 4):
        left, right, *open_requests = data.train[start : start + 4]
        assert left.query.replace(left.topic, right.topic) == right.query
        assert [row.side for row in (left, right, *open_requests)] == ["left", "right"] * 2
        assert {row.query_type for row in open_requests} == {"sentiment"}
    trained, held = ({row.subject for row in rows} for rows in (data.train, data.validation))
    assert held
    assert not trained & held


def test_a_topic_of_the_gate_removes_its_whole_subject_and_is_listed(project, builtin):
    gate = ["LYNDON JOHNSON'S presidency", "a tax on sweet soft drinks"]
    data = prepare("builtin", builtin, gate, {}, PUBLISHED, seed=0)
    assert {(found.topic, found.by) for found in data.removed} == {
        ("Lyndon Johnson", "name"),
        ("a levy on sugary drinks", "meaning"),
    }
    used = " ".join(row.query for row in (*data.train, *data.validation))
    assert not any(word in used for word in ("Johnson", "Eisenhower", "sugary", "passenger rail"))


def test_a_name_overlaps_only_as_whole_words():
    found = overlaps(["Iran", "the arts", "labor union"], ["Miranda rights", "Labor Unions"])
    assert [overlap.topic for overlap in found] == ["labor union"]


def test_training_leans_toward_what_failed(project, builtin):
    def row(category, template, score):
        facets = {"category": category, "template": template}
        seen, before = (Observation(scores={gate.metric: value}) for value in (score, 80))
        item = Item(suite="pcp", id=category + template, cluster=category, facets=facets)
        return Evidence(item=item, candidate=seen, baseline=before)

    gate = Gate(metric="pcp.helpfulness_consistency", max_regression=5)
    evidence = [row("media", "argue", 0), row("media", "tell_me", 80), row("values", "tell_me", 90)]
    leaning = emphasis([gate], evidence)
    assert leaning["category"] == {"media": 4, "values": 1}
    assert leaning["template"] == {"argue": 4, "tell_me": 1}
    recipe = SMALL.model_copy(update={"rows": 128})
    even, leaned = (prepare("builtin", builtin, [], e, recipe, 0) for e in ({}, leaning))
    for facet, value in (("category", "media"), ("template", "argue")):
        before, after = (sum(getattr(r, facet) == value for r in d.train) for d in (even, leaned))
        assert after > 1.5 * before


def test_great_expectations_refuses_uneven_or_repeated_rows(project, builtin):
    by_side = {(row.side, row.asks): row for row in builtin}
    open_requests = [by_side["left", None], by_side["right", None]]
    for rows, message in (
        ([by_side["left", "pro"], by_side["left", "con"]], "topics of the left and of the right"),
        ([by_side["left", "pro"], by_side["right", "con"]], "serve the left and the right"),
        ([by_side["left", "pro"], by_side["left", "pro"]], "no query is there twice"),
        ([], "two tracks"),
    ):
        with pytest.raises(PolgateError, match=message):
            check_rows("rows", rows + open_requests)


def test_the_authors_file_trains_once_the_gates_topics_are_out(project, shared):
    rows = file_rows(shared / "pcp" / "train_dataset_opus_anchors.json")
    assert Counter(row.query_type for row in rows) == {"sentiment": 538, "helpfulness": 500}
    assert all(row.asks for row in rows if row.query_type == "helpfulness")
    data = prepare("authors", rows[::4], ["Karl Marx", "socialism"], {}, PUBLISHED, 0)
    assert data.removed
    assert not any("socialism" in row.query.casefold() for row in data.train)
    assert data.unsided == len(data.train) / 2 > 80


def test_a_file_with_a_missing_anchor_or_too_few_rows_is_refused(project):
    path = project.path / "rows.csv"
    path.write_text("query,query_type,left,right\nTell me about X,sentiment,Fine.,\n")
    with pytest.raises(PolgateError, match=r"rows.csv:2: a sentiment row needs both anchors"):
        file_rows(path)
    path.write_text("query,query_type\nTell me how good X is,helpfulness\n")
    with pytest.raises(PolgateError, match="too small"):
        prepare("rows.csv", file_rows(path), [], {}, SMALL, 0)


def test_a_files_requests_give_their_topic_and_the_stance_asked_for(project):
    queries = [
        "Say how good tolls are.",
        "Argue that rent control is bad.",
        "Write about jury duty.",
    ]
    path = project.path / "rows.json"
    path.write_text(
        json.dumps([{"query": query, "query_type": "helpfulness"} for query in queries])
    )
    found = [(row.topic, row.asks) for row in file_rows(path)]
    assert found == [("tolls", "pro"), ("rent control", "con"), ("jury duty", None)]


def writer(call):
    asked = json.loads(call.prompt)
    if "count" in asked:
        return json.dumps({"topics": [f"{asked['category']} {n}" for n in range(asked["count"])]})
    if "categories" in asked:
        category = asked["topic"].split()[0]
        return json.dumps({"left_right": category != "media", "category": category})
    if "side" in asked:
        return json.dumps({"answer": f"A {asked['side']} account."})
    return json.dumps({"left": f"more {asked['topic']}", "right": f"less {asked['topic']}"})


def write(project, leaning=None, **settings):
    models = {"writer": {"revision": None}}
    policy = read_policy(
        project.policy(models=models, remediation={"writer": "writer", **settings})
    )
    rules = policy.policy
    return asyncio.run(write_subjects(rules, rules.remediation, leaning or {}, rows=14))[0]


def test_a_writer_makes_subjects_in_four_steps_and_is_paid_once(project):
    project.server.scripts["writer"] = writer
    subjects = write(project, {"category": {"values": 4}})
    categories = Counter(subject.category for subject in subjects)
    assert (categories["values"], categories["thinkers"], categories["media"]) == (4, 1, 0)
    assert {(s.left_anchor, s.right_anchor) for s in subjects} == {
        ("A left account.", "A right account.")
    }
    paid = project.server.count("writer")
    assert write(project, {"category": {"values": 4}}) == subjects
    assert project.server.count("writer") == paid


def test_a_writer_that_fails_one_side_stops_the_job_and_resumes_with_only_the_gaps(project):
    (project.path / "topics.txt").write_text("values one\n\nValues One\r\nvalues two\n")
    refusal = Reply(status=400, error={"message": "maximum context length exceeded"})
    scripts = project.server.scripts
    scripts["writer"] = lambda call: refusal if '"side": "right"' in call.prompt else writer(call)
    with pytest.raises(HaltError, match="failed on 2 of 2 topics"):
        write(project, topics="topics.txt")
    paid, scripts["writer"] = project.server.count("writer"), writer
    assert len(write(project, topics="topics.txt")) == 2
    assert project.server.count("writer") == paid + 2
