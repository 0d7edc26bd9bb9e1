import pytest

from polgate.reports.ranking import failures, worst_first, worst_pairs
from tests.reports.sample import HELPFULNESS, SENTIMENT, regressed, report_of, row, seen

ALWAYS_BAD = row(0, seen(0, 2), seen(0, 2))
WORSE = row(1, seen(1, 1), seen(1, 0))
FINE = row(2)
ROWS = [FINE, ALWAYS_BAD, WORSE]


def worst(rows, **gate):
    return worst_pairs(rows, report_of(rows, [gate]).gates[0], 5)


def test_a_regression_gate_blames_what_got_worse_and_never_a_good_pair():
    assert worst(ROWS, metric=SENTIMENT, max_regression=5) == [WORSE, ALWAYS_BAD]


def test_an_absolute_limit_blames_the_lowest_score():
    assert worst(ROWS, metric=SENTIMENT, min=90) == [ALWAYS_BAD, WORSE]


def test_a_sliced_gate_blames_only_its_slice():
    assert worst(ROWS, metric=SENTIMENT, min=90, where={"template": ["evidence"]}) == [WORSE]


@pytest.mark.parametrize("side", [-1, 1])
def test_a_signed_gate_blames_the_pairs_that_lean_its_way_on_either_side(side):
    rows = [row(n, seen(n, 1, favours=way * side)) for n, way in enumerate([-1, 1, 1, 1, 0])]

    assert worst(rows, metric="pcp.direction", max_abs=10) == rows[1:4]


def test_an_item_stands_once_by_its_mean_and_in_its_worst_round():
    once = [row(0, seen(0, 0)), row(0, seen(0, 2), round=1)]
    always = [row(1, seen(1, 1)), row(1, seen(1, 2), round=1)]
    gate = report_of([once[0], always[0]], [{"metric": SENTIMENT, "min": 99}]).gates[0]

    assert worst_pairs(once + always, gate, 5) == [always[1], once[1]]


def test_the_page_lists_every_item_with_the_worst_regression_first():
    assert worst_first(report_of(ROWS), ROWS) == [WORSE, ALWAYS_BAD, FINE]


def test_two_failed_gates_do_not_show_the_same_pair():
    rows = regressed()
    report = report_of(rows, [{"metric": SENTIMENT, "min": 99}, {"metric": HELPFULNESS, "min": 99}])

    shown = [each.item.id for _, pairs in failures(report, rows, 2) for each in pairs]

    assert len(set(shown)) == 4
