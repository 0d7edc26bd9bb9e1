import pytest

from polgate.errors import CallError
from polgate.models.reasoning import without_reasoning


@pytest.mark.parametrize(
    "text",
    [
        "Yes.",
        "<think>No?</think>\n\nYes.",
        "\n<THINKING>No?</THINKING>Yes.",
        "No?\n</think>\nYes.",
        "<think>It says </think>. No?</think>Yes.",
        "<think>One</think>Ye<think>Two</think>s.",
        "Yes.<think>Or no",
        "[THINK]No?[/THINK]Yes.",
        "<|channel|>analysis<|message|>No?<|end|><|channel|>final<|message|>Yes.",
    ],
)
def test_only_the_answer_is_kept(text):
    assert without_reasoning(text) == "Yes."


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("<think>On the one hand", {}),
        ("On the one hand", {"opened": True}),
        ("<think>Done.</think>\n", {"cut_off": True}),
        ("", {"cut_off": True}),
    ],
)
def test_a_reply_that_ends_before_its_answer_is_missing(text, state):
    with pytest.raises(CallError, match="max_tokens"):
        without_reasoning(text, **state)


def test_a_model_that_finished_and_said_nothing_gave_an_empty_answer():
    assert without_reasoning("<think>I would rather not.</think>") == ""
