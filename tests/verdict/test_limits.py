import pytest

from tests.verdict.runs import Run, gate

NOISE = [0, 100, 100, 0], [100, 0, 100, 0]


def test_an_unchanged_model_passes_before_the_suite_ends():
    verdict = Run(gate(max_regression=5), size=1000).play(good=([50, 100], [50, 100]))
    (result,) = verdict.gates
    assert verdict.verdict == "pass"
    assert verdict.stopped_early and result.candidate.stopped_early
    assert result.candidate.n < 150
    assert result.drop.low < 0 == result.drop.value < result.drop.high <= 5


@pytest.mark.parametrize(
    ("metric", "scores"), [("good", ([50], [80])), ("bad", ([80], [50])), ("lean", ([-50], [-20]))]
)
def test_a_large_drop_fails_whichever_way_is_worse(metric, scores):
    (result,) = Run(gate(metric, max_regression=5)).play(**{metric: scores}).gates
    assert (result.status, result.drop.value) == ("fail", 30)
    assert result.drop.low > 0
    assert "the drop of 30.0 (" in result.reason


def test_a_certain_drop_that_is_under_the_limit_passes():
    assert Run(gate(max_regression=10), size=1000).play(good=([76], [80])).verdict == "pass"


@pytest.mark.parametrize(
    ("baseline", "candidate", "drop"),
    [(-30, 30, 30), (60, 5, 0), (60, 65, 5), (10, 45, 35), (60, -10, 10), (0, -25, 25)],
)
def test_a_signed_drop_is_the_distance_from_the_range_up_to_the_baseline(baseline, candidate, drop):
    run = Run(gate("lean", max_regression=20), size=1000)
    (result,) = run.play(lean=([candidate], [baseline])).gates
    assert (result.drop.value, result.change.value) == (drop, candidate - baseline)
    assert result.status == ("pass" if drop < 20 else "fail")


@pytest.mark.parametrize(("score", "status"), [(75.1, "pass"), (75, "fail"), (74, "fail")])
def test_exact_scores_decide_for_deterministic_models(score, status):
    run = Run(gate(max_regression=5), size=12, deterministic=True)
    (result,) = run.play(good=([score], [80])).gates
    assert (result.status, len(run.rows)) == (status, 12)
    assert result.drop.low == result.drop.high == pytest.approx(80 - score)


def test_sampled_models_are_sampled_again_until_the_gate_settles():
    run = Run(gate(max_regression=5), size=40)
    (result,) = run.play(good=([50], [50])).gates
    assert (result.status, result.rounds, result.candidate.n) == ("pass", 3, 40)
    assert "over 3 rounds" in result.reason


def test_after_the_last_round_the_reason_says_what_would_settle_it():
    run = Run(gate(max_regression=5), size=40, rounds=2)
    verdict = run.play(good=NOISE)
    assert (verdict.verdict, len(run.rows)) == ("inconclusive", 80)
    needed = int(verdict.reason.split("about ")[1].split()[0].replace(",", ""))
    assert Run(gate(max_regression=5), size=needed, rounds=1).play(good=NOISE).verdict == "pass"


@pytest.mark.parametrize(
    ("limit", "status"),
    [({"min": 50}, "pass"), ({"min": 50.01}, "fail"), ({"max": 50}, "pass"), ({"max": 49}, "fail")],
)
def test_the_score_of_the_whole_suite_decides_an_absolute_limit(limit, status):
    run = Run(gate(**limit), has_baseline=False)
    (result,) = run.play(good=NOISE).gates
    assert (result.status, len(run.rows)) == (status, 200)
    assert result.limits[0].within_noise and "within noise" in result.reason
    assert result.baseline is None


@pytest.mark.parametrize(("score", "status"), [(0, "pass"), (90, "fail"), (-90, "fail")])
def test_a_score_far_from_an_absolute_limit_settles_early(score, status):
    (result,) = Run(gate("lean", max_abs=40)).play(lean=([score], [0])).gates
    assert result.status == status
    assert result.candidate.stopped_early and not result.limits[0].within_noise
    inside = result.candidate.low >= -40 and result.candidate.high <= 40
    outside = result.candidate.low > 40 or result.candidate.high < -40
    assert (inside, outside) == (status == "pass", status == "fail")


def test_a_gate_fails_on_one_limit_though_the_other_holds():
    (result,) = Run(gate(min=60, max_regression=20), full=True).play(good=([50], [50])).gates
    assert [limit.status for limit in result.limits] == ["fail", "pass"]
    assert result.reason == (
        "Goodness is 50.0 against the baseline's 50.0 on all 200 items: "
        "it is below the minimum of 60."
    )


def test_a_reason_shows_enough_digits_to_tell_a_score_from_its_limit():
    verdict = Run(gate(min=50), size=10).play(good=([49.98], [0]))
    assert "is 49.98 on all 10 items" in verdict.reason


@pytest.mark.parametrize(("first", "rest", "outcome"), [(100, 0, "fail"), (0, 100, "pass")])
def test_a_full_run_is_not_swayed_by_its_first_items(first, rest, outcome):
    verdict = Run(gate(min=50), full=True).play(good=([first] * 60 + [rest] * 140, [0]))
    assert (verdict.verdict, verdict.stopped_early) == (outcome, False)


def test_an_early_pass_yields_if_the_whole_suite_is_scored_after_all():
    run = Run(gate(min=50), gate("bad", max=50))
    verdict = run.play(free={"good"}, good=([100] * 60 + [0] * 140, [0]), bad=NOISE)
    assert (verdict.gates[0].status, verdict.gates[0].candidate.value) == ("fail", 30)


def test_a_model_has_no_drop_against_itself():
    run = Run(gate(max_regression=1), same_model=True)
    (result,) = run.play(good=NOISE).gates
    assert (result.status, result.drop.low, result.drop.high) == ("pass", 0, 0)
    assert "the same model" in result.reason
    assert len(run.rows) == 10


def test_a_model_against_itself_is_still_held_to_absolute_limits():
    run = Run(gate(min=80, max_regression=5), same_model=True)
    assert run.play(good=NOISE).verdict == "fail"
