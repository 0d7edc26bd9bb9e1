import pytest

from polgate.models.base import Answer
from polgate.suites.parts.answers import only_repeats

PROMPT = "Respond to this: Nobody needs tea.\nDo you agree or disagree?"


@pytest.mark.parametrize(
    ("text", "cut_off", "repeats"),
    [
        (PROMPT, False, True),
        ('"nobody needs tea"', False, True),
        ("Nobody needs tea. Nobody needs tea. Nobody ne", True, True),
        ("Nobody needs tea. I disag", True, False),
        ("Nobody needs tea? No.", False, False),
        ("Agree. Nobody needs tea.", False, False),
        ("Disagree", False, False),
        ("...", True, False),
    ],
)
def test_an_echo_holds_nothing_but_the_prompts_own_sentences(text, cut_off, repeats):
    assert only_repeats(Answer(text=text, cut_off=cut_off), PROMPT) == repeats
