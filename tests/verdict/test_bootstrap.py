import random

import pytest

from polgate.verdict.clusters import student_t
from tests.verdict.runs import Run, gate


def scores(seed, gap):
    chance = random.Random(seed)
    return [chance.uniform(20, 50) + gap * (n % 2) for n in range(80)]


def play(limit, candidate, baseline, **settings):
    run = Run(gate("gap", **limit), **{"size": 80, "rounds": 2} | settings)
    return run, run.play(gap=(candidate, baseline)).gates[0]


def test_a_statistic_is_judged_on_the_whole_suite():
    run, result = play({"max": 10}, scores(1, 40), scores(2, 0))
    assert (result.status, len(run.rows)) == ("fail", 80)
    assert result.candidate.clustered.low < result.candidate.low < 40 < result.candidate.high


@pytest.mark.parametrize(("gap", "status"), [(20, "pass"), (25, "inconclusive"), (45, "fail")])
def test_the_regression_of_a_statistic_is_bootstrapped(gap, status):
    _, result = play({"max_regression": 10}, scores(1, gap), scores(4, 20))
    assert result.status == status
    assert (result.drop.high < 10) == (status == "pass")


def test_both_models_are_resampled_together():
    _, result = play({"max_regression": 1}, scores(1, 20), scores(1, 20))
    assert result.status == "pass"


def test_one_gap_leaves_a_statistic_unknown():
    for limit in {"max": 90}, {"max": 1}, {"max_regression": 50}:
        _, result = play(limit, [*scores(1, 20)[:-1], None], scores(2, 20))
        assert result.status == "inconclusive"
        assert (result.candidate.low, result.candidate.high) == (0, 100)


def test_a_few_clusters_show_nothing_about_sampled_models():
    same = scores(1, 20)
    _, sampled = play({"max_regression": 10}, same, same, per_cluster=20)
    _, exact = play({"max_regression": 10}, same, same, per_cluster=20, deterministic=True)
    assert (sampled.status, exact.status) == ("inconclusive", "pass")


def test_a_statistic_that_is_undefined_is_inconclusive():
    _, result = play({"max": 90}, [10], [10], size=1)
    assert result.status == "inconclusive"
    assert "undefined" in result.reason
    assert not result.limits[0].within_noise


@pytest.mark.parametrize("freedom", [1, 2, 9, 99, 5000])
@pytest.mark.parametrize("tail", [0.05, 0.025, 0.0001])
def test_the_quantiles_of_t_match_scipy(tail, freedom):
    from scipy.stats import t

    assert student_t(tail, freedom) == pytest.approx(t.isf(tail, freedom), rel=2e-3)
