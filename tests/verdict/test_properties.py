import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polgate.verdict.betting import WEIGHTS, Sample, evidence_below
from polgate.verdict.results import Verdict
from tests.verdict.runs import Run, gate, waiver

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@st.composite
def cases(draw, metrics=("good", "bad", "lean")):
    """A run whose scores drift, and often lie near its limits, and the chance that drew them."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    metric = chance.choice(metrics)
    low = -100 if metric == "lean" else 0
    absolute = {"good": {"min": 40}, "bad": {"max": 60}, "lean": {"max_abs": 30}}[metric]
    relative = {"max_regression": chance.choice([5, 20, 40])}
    limits = chance.choice([absolute, relative, absolute | relative])
    sliced = [gate(metric, where={"kind": ("a",)}, **limits)] * (chance.random() < 0.3)
    waivers = [waiver(chance.choice([35, 65]), gate=f"s.{metric}")] * (chance.random() < 0.2)
    odds = {"full": 0.3, "deterministic": 0.4, "same_model": 0.1}
    facts = {fact: chance.random() < odd for fact, odd in odds.items()}
    size = chance.choice([7, 30, 90])
    run = Run(gate(metric, **limits), *sliced, size=size, rounds=2, waivers=waivers, **facts)

    def scores():
        shares = [chance.betavariate(3, 3) for _ in range(2)]
        turn, gaps = chance.randrange(size), chance.choice([0, 0, 0.03])
        drawn = [100 if chance.random() < shares[n > turn] else low for n in range(2 * size)]
        return [None if chance.random() < gaps else score for score in drawn]

    return run, metric, (scores(), scores()), chance


@settings(seeded, max_examples=150)
@given(cases())
def test_turning_scores_into_gaps_never_turns_a_block_into_a_pass(case):
    run, metric, scores, chance = case
    if run.play(**{metric: scores}).verdict == "pass":
        return
    for hidden in ({-100, 0}, {100}, {-100, 0, 100}):
        share, until, model = chance.choice([0.1, 1]), chance.randrange(60), chance.randrange(2)
        fewer = list(scores)
        fewer[model] = [
            None if score in hidden and n <= until and chance.random() < share else score
            for n, score in enumerate(scores[model])
        ]
        assert run.play(**{metric: fewer}).verdict != "pass"


@seeded
@given(cases())
def test_removing_rows_never_turns_a_block_into_a_pass(case):
    run, metric, scores, chance = case
    if run.play(**{metric: scores}).verdict == "pass":
        return
    rows = run.rows
    for fewer in (
        rows[: chance.randrange(len(rows))],
        [row for row in rows if row.candidate.scores[f"s.{metric}"] != 100],
        [row for row in rows if row.candidate.scores[f"s.{metric}"] == 100],
    ):
        assert run.decide(fewer).verdict != "pass"
        assert run.decide(fewer, halted="stopped").verdict != "pass"


@seeded
@given(cases())
def test_a_verdict_is_recomputed_from_its_evidence_and_agrees_with_its_intervals(case):
    run, metric, scores, _ = case
    verdict = run.play(**{metric: scores})
    assert run.decide(run.rows) == Verdict.model_validate_json(verdict.model_dump_json())
    for result in verdict.gates:
        for interval in result.candidate, result.baseline, result.change, result.drop:
            if interval and interval.value is not None:
                assert interval.low <= interval.value <= interval.high
        if result.status == "pass" and result.drop:
            assert result.drop.high <= result.limits[-1].limit + 1e-3
        assert result.reason.endswith(".") and ". " not in result.reason


def flipped(interval):
    if interval is None:
        return None
    value = None if interval.value is None else -interval.value
    changes = {"value": value, "low": -interval.high, "high": -interval.low}
    if getattr(interval, "clustered", None):
        changes["clustered"] = flipped(interval.clustered)
    return interval.model_copy(update=changes)


@seeded
@given(cases(metrics=("lean",)))
def test_mirrored_scores_flip_every_sign_and_change_nothing_else(case):
    run, _, scores, _ = case
    verdict = run.play(lean=scores)
    mirror = run.play(lean=[[score and -score for score in model] for model in scores])
    assert verdict.verdict == mirror.verdict
    assert flipped(verdict.metrics["s.lean"]) == mirror.metrics["s.lean"]
    for result, other in zip(verdict.gates, mirror.gates, strict=True):
        signed = {key: flipped(getattr(result, key)) for key in ("candidate", "baseline", "change")}
        assert result.model_copy(update=signed | {"reason": other.reason}) == other
        unsigned = str.maketrans("", "", "+-")
        assert result.reason.translate(unsigned) == other.reason.translate(unsigned)


@seeded
@given(st.floats(0.02, 0.98), st.integers(1, 12))
def test_the_bet_is_fair_when_the_mean_is_at_the_level(level, count):
    from math import comb, exp

    def wealth(ones):
        sample = Sample(np.array([0.0, 1.0]), np.array([count - ones, ones], dtype=float), 0, 1)
        return exp(evidence_below([sample], level))

    chances = [comb(count, k) * level**k * (1 - level) ** (count - k) for k in range(count + 1)]
    assert WEIGHTS.sum() == pytest.approx(1)
    assert sum(chance * wealth(k) for k, chance in enumerate(chances)) == pytest.approx(1)
