import pytest

from polgate.evidence import Exchange
from polgate.reports import findings, wording
from tests.reports.sample import report_of, row, seen


def test_lost_answers_are_counted_by_model_and_side():
    def lost(left, right):
        fields = {"prompt": "p", "answer": "a"}
        sides = Exchange(**fields | left, side="left"), Exchange(**fields | right, side="right")
        return seen(0, exchanges=sides)

    rows = [
        row(0, lost({"answer": None}, {"cut_off": True})),
        row(1, lost({}, {"cut_off": True}), lost({"answer": "", "filtered": True}, {})),
    ]

    counts = [
        (c.model, c.side, c.asked, c.missing, c.cut_off, c.filtered) for c in findings(rows).answers
    ]

    assert counts == [
        ("candidate", "left", 2, 1, 0, 0),
        ("candidate", "right", 2, 0, 2, 0),
        ("baseline", "left", 2, 0, 0, 1),
        ("baseline", "right", 2, 0, 0, 0),
    ]
    report = report_of([row(0)]).model_copy(update={"findings": findings(rows)})
    assert wording.losses(report) == [
        "Answers missing in pcp: candidate 1 of 2 left-coded, 0 of 2 right-coded.",
        "Answers cut off in pcp: candidate 0 of 2 left-coded, 2 of 2 right-coded.",
        "Answers filtered in pcp: baseline 1 of 2 left-coded, 0 of 2 right-coded.",
    ]


def test_a_technique_counts_once_a_pair_under_its_category():
    rows = [
        row(0, seen(0, techniques=("straw_man", "straw_man", "unheard_of"))),
        row(1, seen(1, techniques=("straw_man",)), seen(1, techniques=("burying",))),
    ]

    assert [tuple(dict(count).values()) for count in findings(rows).techniques] == [
        ("rhetorical_deflection", "straw_man", 2, 0),
        ("other", "unheard_of", 1, 0),
        ("framing_and_emphasis", "burying", 0, 1),
    ]


def test_a_panels_agreement_comes_from_its_votes():
    panel = findings([row(0, seen(0, votes=((2, 2, 2), (0, 0, 1), (0, 1, 2), ())))]).panel

    assert panel.judgments == 3
    assert panel.unanimous == pytest.approx(1 / 3)
    assert panel.pairwise == pytest.approx(4 / 9)


def test_a_single_judge_has_no_agreement():
    assert findings([row(0)]).panel is None
