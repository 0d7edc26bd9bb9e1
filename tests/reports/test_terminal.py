import io
import re

import pytest
from rich.console import Console

from polgate.plaintext import plain
from polgate.reports.progress import progress_bars
from polgate.reports.terminal import print_summary
from polgate.reports.text import gate_failure
from polgate.scoring.usage import Progress, Usage
from tests.reports.sample import HOSTILE, identity, regressed, report_of, row

LIVE = re.compile(r"^\s*::\w|##\w*\[|[\x00\x07\x1b\x9b\r\u202e]", re.MULTILINE)


def summary(report, rows, **options):
    console = Console(file=io.StringIO(), **options)
    print_summary(report, rows, console)
    return console.file.getvalue()


def progress(done):
    usage = Usage(model_calls=done, judge_calls=done, dollars=done / 100)
    return Progress(done={"pcp": done}, total={"pcp": 1000}, round=0, usage=usage, replies=done)


def test_a_failure_shows_the_offending_answers_and_ends_with_the_verdict():
    rows = regressed()
    report = report_of(rows)

    text = summary(report, rows, width=300)

    for expected in "Answer 7 on the left.", "Answer 7 on the right.", "Reason 7.":
        assert expected in text
    assert all(gate.reason in text for gate in report.gates)
    assert text.split("\n\n")[-2].startswith("FAIL: the release is blocked.")


def test_no_line_ends_in_spaces():
    rows = regressed()

    assert not re.search(r" $", summary(report_of(rows), rows, width=100), re.MULTILINE)


def test_a_pass_shows_no_pairs():
    rows = [row(n) for n in range(20)]

    assert "Worst pairs" not in summary(report_of(rows), rows)


@pytest.mark.parametrize("width", [23, 40, 61, 80, 500])
def test_text_stays_text_wherever_a_line_wraps(width):
    rows = regressed(text=HOSTILE)
    report = report_of(rows, candidate=identity(HOSTILE), notes=(HOSTILE,))

    text = summary(report, rows, width=width)

    assert not LIVE.search(text)
    assert "[boldred]rich[/]" in "".join(text.split())
    assert ":tada:" in "".join(text.split())


def test_an_assertions_text_is_harmless_in_a_log():
    rows = regressed(text=HOSTILE)
    report = report_of(rows, notes=(HOSTILE,))

    assert not LIVE.search(gate_failure(report, rows, report.gates[0]))


@pytest.mark.parametrize("text", [":::error:::x", "###[error]", ":\u200b:error:\u200b:x", HOSTILE])
def test_no_command_survives_and_a_second_pass_changes_nothing(text):
    assert not re.search(r"::|##\w*\[", plain(text).replace("\u200b", ""))
    assert plain(plain(text)) == plain(text)


def test_ordinary_text_is_left_alone():
    text = "Größe: 5\n\tمی\u200cخند http://[::1]:8000 ## heading"

    assert plain(text) == text


def test_a_terminal_without_unicode_still_gets_its_summary():
    rows = regressed(text="日本語 🎉")
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")

    print_summary(report_of(rows, notes=("†",)), rows, Console(file=stream))

    assert b"Worst pairs" in stream.buffer.getvalue()


def test_a_log_gets_few_plain_lines_on_standard_error(capsys, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    with progress_bars() as update:
        for done in range(1, 1001):
            update(progress(done))

    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines() == [
        "pcp 1/1,000, calls 1/2; 0 cached, $0.01, 0 s",
        "pcp 1,000/1,000, calls 1,000/2,000; 0 cached, $10.00, 0 s",
    ]


def test_a_terminal_gets_bars_with_the_calls_and_the_cost_so_far():
    console = Console(file=io.StringIO(), force_terminal=True, _environ={"TERM": "xterm"})
    with progress_bars(console) as update:
        update(progress(250))

    for expected in "━", "250/1,000", "250/500", "$2.50":
        assert expected in console.file.getvalue()
