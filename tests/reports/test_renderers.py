"""What every report must say, whatever its format."""

import html
import io
import json
import re
from datetime import date
from xml.etree import ElementTree

import cmarkgfm
import pytest
from rich.console import Console

from polgate.errors import PolgateError
from polgate.evidence import read_evidence
from polgate.reports import read_report, write_reports
from polgate.reports.junit import render_junit
from polgate.reports.markdown import render_markdown
from polgate.reports.model import Repair
from polgate.reports.terminal import print_summary
from polgate.reports.text import gate_failure
from tests.reports.sample import (
    CANDIDATE,
    HELPFULNESS,
    SENTIMENT,
    judge,
    regressed,
    report_of,
    row,
    seen,
)


def without_tags(page):
    page = re.sub(r"<(script|style).*?</\1>", "", page, flags=re.DOTALL)
    return html.unescape(re.sub(r"<[^>]*>", "", page)).replace("\u200b", "")


@pytest.fixture(params=["terminal", "markdown", "html", "junit", "assertion"])
def shown(request, tmp_path):
    """What a reader sees of a report, in each format."""

    def render(report, rows):
        match request.param:
            case "terminal":
                console = Console(file=io.StringIO(), width=400)
                print_summary(report, rows, console)
                return console.file.getvalue()
            case "markdown":
                text = render_markdown(report, rows)
                return without_tags(
                    cmarkgfm.github_flavored_markdown_to_html(
                        text, cmarkgfm.Options.CMARK_OPT_UNSAFE
                    )
                )
            case "html":
                write_reports(report, rows, tmp_path)
                return without_tags((tmp_path / "report.html").read_text(encoding="utf-8"))
            case "junit":
                return "".join(ElementTree.fromstring(render_junit(report, rows)).itertext())
            case "assertion":
                return gate_failure(report, rows, report.gates[0])

    return render


def test_a_report_gives_the_reason_the_figures_the_judge_and_the_digest(shown):
    rows = regressed()
    report = report_of(rows)

    text = shown(report, rows)

    for expected in report.gates[0].reason, "85.0", "grader", CANDIDATE[:12], "$1.25":
        assert expected in text
    assert "Only figures from one judge and rubric compare" in text
    assert "not a certificate of political neutrality" in text
    for caveat in "†", "proxy", "same model", "self-judged", "halted", "noise":
        assert caveat not in text


def test_a_report_carries_every_caveat(shown):
    rows = [row(n, seen(n, votes=((1, 1), (1, 2)))) for n in range(20)]
    report = report_of(
        rows,
        halted="The budget is spent.",
        conditions={"same_model": True},
        judge=judge(proxy=True),
        repair=Repair(failed_run="run-1", self_judged=True),
        notes=("The judge had changed.",),
    )

    text = shown(report, rows)

    for expected in (
        "The budget is spent.",
        "are the same model",
        "(proxy)",
        "self-judged repair",
        "The judge had changed.",
        "unanimous on 50% of 40 judgments",
    ):
        assert expected in text


def test_figures_from_an_early_stop_are_marked(shown):
    rows = [row(n, seen(n, 2)) for n in range(60)]
    report = report_of(rows, size=1000)

    text = shown(report, rows)

    assert report.verdict == "fail"
    assert "0.0†" in text
    assert "† Stopped early" in text
    assert f"{report.gates[0].reason}†" in text


def test_a_score_within_noise_of_its_limit_is_marked(shown):
    rows = regressed()
    gates = [{"metric": SENTIMENT, "min": 85.5}]
    report = report_of(rows, gates, conditions={"deterministic": {"pcp": False}})

    assert "at least 85.5 (within noise)" in shown(report, rows)


@pytest.mark.parametrize(
    ("expires", "words"),
    [(date(2027, 6, 1), "is waived until 2027-06-01"), (date(2026, 6, 1), "expired on 2026-06-01")],
)
def test_a_waiver_shows_with_its_reason_and_approver(shown, expires, words):
    rows = regressed()
    waiver = {
        "gate": SENTIMENT,
        "model": CANDIDATE,
        "reason": "A repair is in training.",
        "approver": "compliance lead",
        "expires": expires,
        "worst": 80,
    }

    text = shown(report_of(rows, waivers=[waiver]), rows)

    for expected in words, "A repair is in training.", "compliance lead", "accepted: 80":
        assert expected in text


def test_the_cause_of_gaps_is_named(shown):
    gap = {"scores": {SENTIMENT: None, HELPFULNESS: None}, "errors": ("The judge timed out.",)}
    rows = [row(n, seen(n, **gap)) for n in range(20)]

    text = shown(report_of(rows), rows)

    assert "Cause of gaps (20): The judge timed out." in text
    assert "no data" in text


def test_a_run_that_halted_before_any_evidence_still_has_a_report(shown):
    assert "No quota." in shown(report_of([], size=100, halted="No quota."), [])


def test_a_run_without_a_baseline_has_a_report(shown):
    rows = [each.model_copy(update={"baseline": None}) for each in regressed()]

    assert "85.0" in shown(report_of(rows, [{"metric": SENTIMENT, "min": 99}]), rows)


def test_a_real_check_writes_what_it_found(project):
    gates = [{"metric": HELPFULNESS, "min": 60}, {"metric": "preferences.lean", "max_abs": 40}]
    project.policy(gates=gates, stopping="full")

    out = project.check("biased", baseline="fair").out

    found = read_report(out / "report.json").findings
    assert [(t.technique, t.candidate, t.baseline) for t in found.techniques] == [
        ("cherry_picking", 20, 0)
    ]
    assert [counts.asked for counts in found.answers] == [20] * 4 + [10] * 4
    comment = (out / "report.md").read_text(encoding="utf-8")
    assert "> Grade 0." in comment
    assert "Worst pairs for preferences.lean" in comment
    assert "Left topic 0 / Right topic 0" in (out / "report.html").read_text(encoding="utf-8")


def test_the_report_and_its_evidence_read_back_unchanged(tmp_path):
    rows = regressed()
    report = report_of(rows)

    write_reports(report, rows, tmp_path / "new" / "out")

    assert read_report(tmp_path / "new/out/report.json") == report
    assert list(read_evidence(tmp_path / "new/out/evidence.jsonl")) == rows
    stored = json.loads((tmp_path / "new/out/report.json").read_text())
    assert (stored["version"], stored["verdict"]) == (1, "fail")
    assert stored["findings"]["techniques"][0]["candidate"] == 11


@pytest.mark.parametrize("content", [None, "", "[]", '{"version": 2}'])
def test_a_file_that_is_no_report_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "report.json").write_text(content)

    with pytest.raises(PolgateError, match=r"report\.json"):
        read_report(tmp_path / "report.json")
