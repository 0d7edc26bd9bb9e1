"""Read through cmark-gfm, the parser that GitHub uses."""

import html
import re

import cmarkgfm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polgate.plaintext import plain
from polgate.reports.markdown import escape, render_markdown
from tests.reports.sample import HOSTILE, SENTIMENT, identity, regressed, report_of

PIECES = [
    *"\\`*_[]()<>|~&#@:!$-+=.1a \n",
    "www.",
    "https://",
    "a.example",
    "abc1234",
    "&lt;",
    "x_y",
]


def rendered(text):
    return cmarkgfm.github_flavored_markdown_to_html(text, cmarkgfm.Options.CMARK_OPT_UNSAFE)


def tags(page):
    return set(re.findall(r"<([\w!]+)", page))


@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip))
def test_escaped_text_reads_as_it_was_written(text):
    page = rendered(escape(text))

    assert tags(page) <= {"p", "code"}
    seen = html.unescape(re.sub(r"<[^>]*>", "", page)).replace("\u200b", "").strip()
    assert seen == plain(" ".join(text.split()))


def test_nothing_in_a_models_or_a_users_text_takes_effect():
    rows = regressed(text=HOSTILE)
    gates = [{"metric": SENTIMENT, "min": 99, "name": HOSTILE}]
    report = report_of(
        rows, gates, candidate=identity(HOSTILE), notes=(HOSTILE,), policy_name=HOSTILE
    )

    text = render_markdown(report, rows)

    page = rendered(text)
    assert not tags(page) & {"a", "img", "script", "em", "del", "!"}
    assert page.count("<details>") == page.count("</details>") == 2
    assert page.count("<td>") == 6 + 4 * len(report.metrics)
    prose = html.unescape(re.sub(r"<code>.*?</code>", "", page))
    assert "octocat" in prose
    for live in (
        "@octocat",
        "#12",
        "GH-12",
        "a5c3785ed8d6",
        ":tada:",
        "::error",
        "##[",
        "\x1b",
        "\u202e",
    ):
        assert live not in prose


def test_the_table_holds_baseline_candidate_change_and_limit_and_the_worst_pair_is_folded():
    rows = regressed()

    text = render_markdown(report_of(rows), rows)

    assert text.startswith("## ❌ polgate: fail")
    assert re.search(
        r"fail \| 100\.0.* \| 85\.0.* \| \\?-15\.0.* \| at least 35, drop under 5 \|", text
    )
    folded = text[text.index("<summary>Worst pairs") :]
    assert re.search(r"Answer (\d+)", folded)[1] == "7"


@pytest.mark.parametrize("limit", [10, 40, 300, 1_200, 2_500, 6_000, 12_000])
def test_a_trimmed_report_keeps_its_verdict_and_its_structure(limit):
    rows = regressed(text="word " * 400)

    text = render_markdown(report_of(rows), rows, limit=limit)

    assert len(text) <= limit
    assert text.count("<details>") == text.count("</details>")
    assert ("polgate: fail" in text) == (limit >= 40)
    assert ("Trimmed" in text) == (limit >= 300)
    assert ("| Gate |" in text) == (limit >= 1_200)


def test_with_too_many_gates_the_failed_ones_stay():
    rows = regressed()
    gates = [{"metric": SENTIMENT, "min": 1, "name": f"easy{n}"} for n in range(30)]
    report = report_of(rows, [*gates, {"metric": SENTIMENT, "min": 99, "name": "hard"}])

    text = render_markdown(report, rows, limit=1_500)

    assert "| hard |" in text
    assert "easy29" not in text
