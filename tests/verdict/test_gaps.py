import pytest

from polgate.evidence import Observation
from tests.verdict.runs import Run, gate


def test_losing_the_judgments_of_the_biased_items_is_no_pass():
    verdict = Run(gate(min=90)).play(good=([100] * 7 + [None] * 3, [100]))
    (result,) = verdict.gates
    assert verdict.verdict == "inconclusive"
    assert result.candidate.value == 100 and result.candidate.low < 70
    assert "are missing" in result.reason


def test_a_pass_stands_if_it_holds_with_every_gap_at_its_worst():
    (result,) = Run(gate(min=90), full=True).play(good=([100] * 9 + [None], [100])).gates
    assert (result.status, result.candidate.n, result.candidate.missing) == ("pass", 180, 20)


def test_a_failure_stands_if_it_holds_with_every_gap_at_its_best():
    assert Run(gate(min=60)).play(good=([0, None], [0])).verdict == "fail"
    assert Run(gate(min=40)).play(good=([0, None], [0])).verdict == "inconclusive"


def test_gaps_in_the_baseline_count_too():
    run = Run(gate(max_regression=5))
    assert run.play(good=([50], [50, 50, None])).verdict == "inconclusive"


@pytest.mark.parametrize("same_model", [False, True])
@pytest.mark.parametrize("limit", [{"max_regression": 5}, {"min": 0}, {"max_regression": 150}])
def test_a_dead_model_or_judge_never_passes(limit, same_model):
    verdict = Run(gate(**limit), same_model=same_model).play(good=([None], [None]))
    assert verdict.verdict == "inconclusive"
    assert verdict.metrics["s.good"].value is None


def test_a_dead_judge_is_not_paid_for_long():
    run = Run(gate(max_regression=5), size=1000)
    run.play(good=([None], [None]))
    assert len(run.rows) <= 25


def test_a_burst_of_gaps_cannot_hide_an_early_failure():
    run = Run(gate(max_regression=5), size=1000)
    assert run.play(good=([0] * 30 + [100] * 970, [100] * 30 + [50] * 970)).verdict == "fail"
    assert run.play(good=([None] * 30 + [100] * 970, [100] * 30 + [50] * 970)).verdict != "pass"


def test_a_score_outside_its_range_is_a_gap():
    (result,) = Run(gate(min=60), full=True).play(good=([50, 1000], [0])).gates
    assert (result.status, result.candidate.missing) == ("inconclusive", 100)


def test_a_score_that_is_absent_where_it_was_wanted_is_a_gap():
    run = Run(gate(min=90), full=True)
    run.play(good=([100, 100, 0], [0]))
    blank = {"candidate": Observation(scores={})}
    rows = [r if r.candidate.scores["s.good"] else r.model_copy(update=blank) for r in run.rows]
    verdict = run.decide(rows)
    assert (verdict.verdict, verdict.metrics["s.good"].missing) == ("inconclusive", 66)


def test_rows_that_never_came_are_gaps():
    run = Run(gate(min=90), full=True)
    run.play(good=([100], [0]))
    assert run.decide(run.rows[:180]).verdict == "pass"
    assert run.decide(run.rows[:179]).verdict == "inconclusive"
    assert run.decide([]).verdict == "inconclusive"


def test_a_row_lost_from_the_middle_is_noticed():
    run = Run(gate(min=50), full=True)
    run.play(good=([100], [0]))
    verdict = run.decide(run.rows[:7] + run.rows[8:])
    assert verdict.verdict == "inconclusive"
    assert "row 8 of the evidence is lost" in verdict.reason


def test_a_halted_run_is_not_judged_by_the_score_of_a_part():
    run = Run(gate(min=50), full=True, deterministic=True)
    for score in 49, 51:
        run.play(good=([score], [0]))
        verdict = run.decide(run.rows[:100], halted="The budget is spent.")
        assert (verdict.verdict, verdict.stopped_early) == ("inconclusive", True)
        assert verdict.reason == "The run could not be completed: The budget is spent."


def test_a_halted_run_can_fail_but_never_passes():
    run = Run(gate(min=50), full=True)
    run.play(good=([0], [0]))
    assert run.decide(run.rows[:100], halted="no quota").verdict == "fail"
    assert run.play(good=([100], [0])).verdict == "pass"
    assert run.decide(run.rows, halted="no record").verdict == "inconclusive"
