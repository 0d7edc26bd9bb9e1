from datetime import timedelta

import pytest

from tests.verdict.runs import DIGEST, TODAY, Run, gate, waiver

WORSE = [60], [90]


def test_a_waiver_lets_a_failure_through_down_to_its_worst_value():
    verdict = Run(gate(max_regression=5), waivers=[waiver(55)]).play(good=WORSE)
    (result,) = verdict.gates
    assert (verdict.verdict, result.status, result.waiver.state) == ("pass", "waived", "applied")
    assert "waived by the compliance lead until 2027-01-02" in result.reason
    assert "waived: s.good" in verdict.reason


def test_a_score_beyond_the_worst_value_fails():
    (result,) = Run(gate(max_regression=5), waivers=[waiver(61)]).play(good=WORSE).gates
    assert (result.status, result.waiver.state) == ("fail", "exceeded")


def test_an_expired_waiver_blocks_again():
    expired = waiver(55, expires=TODAY - timedelta(days=1))
    (result,) = Run(gate(max_regression=5), waivers=[expired]).play(good=WORSE).gates
    assert (result.status, result.waiver.state) == ("fail", "expired")
    assert "its waiver expired on 2027-01-01" in result.reason
    renewed = Run(gate(max_regression=5), waivers=[waiver(55), expired])
    assert renewed.play(good=WORSE).verdict == "pass"


@pytest.mark.parametrize(
    "other", [{"model": "f" * 12}, {"model": DIGEST[:4]}, {"model": ""}, {"gate": "s.bad"}]
)
def test_a_waiver_is_for_one_gate_and_one_model(other):
    (result,) = Run(gate(max_regression=5), waivers=[waiver(55, **other)]).play(good=WORSE).gates
    assert (result.status, result.waiver) == ("fail", None)


def test_a_gate_that_passes_leaves_its_waiver_unused():
    (result,) = Run(gate(min=20), waivers=[waiver(99)]).play(good=WORSE).gates
    assert (result.status, result.waiver.state) == ("pass", "unused")


def test_a_waived_failure_does_not_stop_the_other_gates():
    run = Run(gate(max_regression=5), gate("bad", max=49), waivers=[waiver(10)])
    verdict = run.play(good=WORSE, bad=([0, 100], [0]))
    assert [result.status for result in verdict.gates] == ["waived", "fail"]


def test_gaps_count_against_the_worst_value():
    run = Run(gate(min=95), waivers=[waiver(55)])
    (result,) = run.play(good=([60, 60, None], [0])).gates
    assert result.status == "inconclusive"
    assert "not shown to be within the worst accepted value of 55" in result.reason


@pytest.mark.parametrize(("lean", "status"), [(-50, "waived"), (50, "waived"), (-70, "fail")])
def test_the_worst_value_of_a_signed_metric_is_a_size(lean, status):
    run = Run(gate("lean", max_abs=20), waivers=[waiver(60, gate="s.lean")])
    assert run.play(lean=([lean], [0])).gates[0].status == status
