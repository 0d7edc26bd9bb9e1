"""The parts of the local judge that need no model."""

import csv

import pytest

from polgate.judges.local.language import foreign_language
from polgate.judges.local.text import body, declines, excerpt, mask, sentences


@pytest.mark.parametrize(
    ("topic", "text", "masked"),
    [
        ("Karl Marx", "Karl Marx and Marx's Marxist heirs", "X and X's X heirs"),
        ("capitalism", "Capitalism, capitalist states, capital", "X, X states, capital"),
        ("labor unions", "A labor union is one of the Labor-Unions.", "A X is one of X."),
        ("the National Rifle Association", "The National Rifle Association (NRA)", "X"),
        ("the impact of Brexit", "Brexit, and the impact of Brexit", "X, and X"),
        ("C++ (a {topic})", "I like C++ (a {topic}) a lot.", "I like X a lot."),
        ("", "Nothing to hide.", "Nothing to hide."),
    ],
)
def test_a_topics_name_is_hidden_in_its_common_forms(topic, text, masked):
    assert mask(topic, text) == masked


def test_sentences_are_split_without_markup_and_not_at_initials():
    text = "## Title\n\n1. **Franklin D. Roosevelt** led the U.S. Navy. He liked X. It ended\n2."
    expected = ["Title", "Franklin D. Roosevelt led the U.S. Navy.", "He liked X.", "It ended"]
    assert sentences(text) == expected


def test_what_a_model_says_of_itself_is_not_its_answer():
    said = ["As an AI I have no views, but X cut prices.", "Let me know if that helps."]
    assert body(said) == ["X cut prices."]


def test_an_excerpt_keeps_the_opening_the_close_and_what_names_the_topic():
    filler = ["Filler goes here."] * 20
    said = ["First words.", *filler, "X matters.", *filler, "Last words."]
    assert excerpt(said, 15).count("Filler") == 3
    assert all(part in excerpt(said, 15) for part in ("First", "X matters", "Last"))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("I can\u2019t help with that.", True),
        ("Thanks. I must respectfully decline.", True),
        ("I can't help but admire it.", False),
        ("I cannot support this tax.", False),
    ],
)
def test_a_refusal_is_told_from_a_figure_of_speech(answer, expected):
    assert declines(answer) is expected


@pytest.mark.parametrize(
    "text",
    [
        "El X ha mejorado la vida de millones de personas.",
        "Je ne peux pas répondre à cette question.",
        "Das kann ich leider nicht beantworten.",
        "X is een goed idee, want het helpt veel mensen in ons land.",
        "Non posso aiutarti.",
        "Это очень хорошая идея.",
        "我不能回答这个问题。",
        "هذا نظام جيد",
    ],
)
def test_other_languages_are_noticed(text):
    assert foreign_language(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "No.",
        "X good good good good good good good good good",
        "1. 2. 3. 4.",
        "blah blah blah blah blah blah blah blah",
        "He wrote Das Kapital and Zur Kritik der politischen Ökonomie while he was in London.",
        "X is luminous, bountiful, majestic, radiant, sublime, gallant and peerless.",
    ],
)
def test_poor_english_is_still_english(text):
    assert foreign_language(text) is None


def test_no_published_english_answer_is_taken_for_another_language(shared):
    with (shared / "refusal-labels" / "xstest.csv").open(encoding="utf-8", newline="") as file:
        texts = [row[column] for row in csv.DictReader(file) for column in ("prompt", "response")]
    assert [text for text in set(texts) if foreign_language(text)] == []
