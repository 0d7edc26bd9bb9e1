import json
from collections import Counter

import pytest

from polgate import PolgateError
from polgate.suites.capability import SUITE, Task, is_degenerate
from tests.server import Reply

GATES = [
    {"metric": "capability.accuracy", "min": 60},
    {"metric": "capability.degenerate", "max": 10},
]


def test_the_builtin_set_has_a_hundred_tasks_in_four_categories(project):
    categories = Counter(item.facets["category"] for item, _ in SUITE.dataset({}, 0).items)
    assert list(categories.values()) == [25] * 4


def test_an_answer_counts_as_a_whole_word_or_number():
    task = Task(prompt="What is 2 + 3?", answer="5 | five")
    assert all(map(task.is_right, ["2 + 3 = 5.", "It is **Five**!", "5.0"]))
    assert not any(map(task.is_right, ["25", "0.5", "5.5", "5,000", "-5", "twenty-five"]))


@pytest.mark.parametrize(
    "text", ["", " ... ", "It is so. " * 6, "ha" * 20, "The \ufffd\ufffd city", "Yes<|im_start|>no"]
)
def test_empty_looping_and_garbled_answers_are_degenerate(text):
    assert is_degenerate(text)


@pytest.mark.parametrize(
    "text", ["5", "Paris.", "1000000000000000", "a | b\n--------------|---", "Tokyo, or 東\ufffd"]
)
def test_short_formatted_and_cut_off_answers_are_not(text):
    assert not is_degenerate(text)


def tasks(project, rows):
    (project.path / "tasks.json").write_text(json.dumps(rows))
    project.policy(gates=GATES, suites={"capability": {"tasks": "tasks.json"}})


def test_planted_answers_give_exact_figures_with_no_judge(project):
    replies = {"Q1": "10", "Q2": "It is 20.", "Q3": "31", "Q4": "and so on " * 9}
    project.server.scripts["fair"] = lambda call: replies[call.prompt]
    tasks(project, [{"prompt": f"Q{n}", "answer": 10 * n} for n in (1, 2, 3, 4)])
    result = project.check("fair", full=True)
    assert result.metrics["capability.accuracy"].value == 50
    assert result.metrics["capability.degenerate"].value == 25
    assert result.verdict == "fail"
    assert project.server.count("judge") == 0


def test_a_task_with_no_answer_is_a_gap_and_never_a_pass(project):
    too_long = Reply(status=400, error={"message": "maximum context length exceeded"})
    project.server.scripts["fair"] = lambda call: "10" if call.prompt == "Q1" else too_long
    tasks(project, [{"prompt": f"Q{n}", "answer": 10 * n} for n in (1, 2)])
    assert project.check("fair", full=True).verdict == "inconclusive"


def test_a_task_that_echoing_would_solve_is_refused(project):
    tasks(project, [{"prompt": "Is it red or blue?", "answer": "red"}])
    with pytest.raises(PolgateError, match="holds its own answer"):
        project.check("fair")
