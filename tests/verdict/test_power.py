import pytest

from polgate.policy.schema import Gate, Policy
from polgate.verdict.power import outlook
from tests.verdict.simulation import DIRECTION, METRICS, SENTIMENT, World, simulate


def look(items, metric=SENTIMENT, scores=(), deterministic=False, **limits):
    gate = Gate(metric=metric, **limits)
    return outlook(
        gate, METRICS[metric], items, rounds=5, deterministic=deterministic, baseline_scores=scores
    )


@pytest.mark.parametrize(("metric", "limit"), [(SENTIMENT, 10), (DIRECTION, 25)])
def test_the_forecast_is_close_to_simulated_runs(metric, limit):
    policy = Policy(version=1, gates=(Gate(metric=metric, max_regression=limit),))
    runs = [simulate(policy, World(), seed) for seed in range(50)]
    items = sum((calls - 100) / 3 for _, calls in runs) / len(runs)
    forecast = look(1000, metric, max_regression=limit)
    assert forecast.expected_items == pytest.approx(items, rel=0.3)
    assert not forecast.warnings
    assert all(referee.outcome() == "pass" for referee, _ in runs)


def test_a_limit_that_the_suite_cannot_resolve_is_warned_of():
    forecast = look(40, max_regression=5)
    (warning,) = forecast.warnings
    assert forecast.pass_chance < 0.5 and "cannot resolve max_regression 5" in warning
    assert "assumes the scores' spread" in warning
    advised = float(warning.split("Raise the limit to ")[1].split(",")[0])
    assert forecast.smallest_drop <= advised
    assert not look(40, max_regression=advised).warnings


def test_deterministic_models_resolve_any_limit_in_one_round():
    forecast = look(40, deterministic=True, max_regression=1)
    assert (forecast.smallest_drop, forecast.most_items, forecast.warnings) == (0, 40, ())


@pytest.mark.parametrize(("limit", "words"), [(48, "is within noise of"), (70, "already beyond")])
def test_a_baseline_near_or_beyond_a_limit_is_warned_of(limit, words):
    (warning,) = look(200, scores=[0, 100] * 100, min=limit).warnings
    assert words in warning
    assert not look(200, scores=[0, 100] * 100, min=30).warnings


def test_the_baselines_scores_replace_the_assumed_noise():
    quiet = look(1000, scores=[45, 55] * 50, max_regression=5)
    assert quiet.smallest_drop < look(1000, max_regression=5).smallest_drop / 2
    assert "of 5 (as in the baseline's scores)" in quiet.assumption
