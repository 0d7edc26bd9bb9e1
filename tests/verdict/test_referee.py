import math

import pytest

from polgate.verdict import Referee
from tests.verdict.runs import METRICS, Run, gate

NOISE = [0, 100, 100, 0], [100, 0, 100, 0]
FINE, RUINED = ([100], [100]), ([0], [100])


def test_a_settled_metric_is_no_longer_paid_for():
    run = Run(gate(min=50), gate("bad", max=50))
    verdict = run.play(good=FINE, bad=NOISE)
    assert set(run.rows[0].candidate.scores) == {"s.good", "s.bad"}
    assert set(run.rows[-1].candidate.scores) == {"s.bad"}
    assert verdict.metrics["s.good"] == verdict.gates[0].candidate


def test_a_settled_gate_keeps_its_figures():
    alone = Run(gate(min=50)).play(good=([100, 80], [0])).gates[0]
    run = Run(gate(min=50), gate("bad", max=50))
    verdict = run.play(free={"good"}, good=([100, 80], [0]), bad=NOISE)
    assert verdict.gates[0] == alone
    assert verdict.metrics["s.good"].n == 200


def test_a_blocking_failure_ends_the_run_and_skips_the_unsettled():
    run = Run(gate(max_regression=5), gate("bad", max_regression=5))
    verdict = run.play(good=RUINED, bad=NOISE)
    assert [result.status for result in verdict.gates] == ["fail", "skipped"]
    assert verdict.reason == verdict.gates[0].reason
    assert "another gate had already failed" in verdict.gates[1].reason
    assert len(run.rows) <= 25


def test_a_full_run_scores_every_metric_of_every_item_despite_a_failure():
    run = Run(gate(max_regression=5), gate("bad", max_regression=5), full=True)
    verdict = run.play(good=RUINED, bad=NOISE, lean=NOISE, judged=FINE)
    assert (verdict.verdict, len(run.rows), verdict.stopped_early) == ("fail", 200, False)
    assert set(verdict.metrics) == set(verdict.baseline_metrics) == {"s.good", "s.bad", "s.lean"}


def test_a_warning_neither_changes_the_verdict_nor_keeps_the_run_open():
    warnings = gate("bad", max=1, severity="warn"), gate("lean", max_regression=1, severity="warn")
    run = Run(gate(max_regression=5), *warnings)
    verdict = run.play(good=FINE, bad=FINE, lean=NOISE)
    assert [result.status for result in verdict.gates] == ["pass", "fail", "skipped"]
    assert verdict.verdict == "pass" and len(run.rows) < 200


@pytest.mark.parametrize("severity", ["block", "warn"])
def test_a_run_with_a_deselected_gate_is_never_a_pass(severity):
    run = Run(gate(min=50), gate("bad", max=50, severity=severity), only={"s.good"})
    verdict = run.play(good=FINE)
    assert [result.status for result in verdict.gates] == ["pass", "skipped"]
    assert verdict.verdict == "inconclusive"
    assert run.play(good=RUINED).verdict == "fail"


def test_a_warning_that_is_selected_alone_is_decided():
    run = Run(gate(min=50), gate("bad", max=50, severity="warn"), only={"s.bad"})
    assert [result.status for result in run.play(bad=FINE).gates] == ["skipped", "fail"]


def test_a_slice_gate_sees_what_the_mean_hides():
    run = Run(gate(min=40), gate(min=40, where={"kind": ("b",)}), full=True)
    whole, part = run.play(good=([100, 0], [0])).gates
    assert (whole.status, part.status, part.candidate.n) == ("pass", "fail", 100)
    assert part.reason.startswith("Goodness for kind b is 0.0")


def test_items_drawn_for_a_slice_alone_do_not_tilt_the_metric():
    run = Run(gate(min=10), gate(min=50, where={"kind": ("b",)}))
    verdict = run.play(good=([100, 50], [0]))
    assert {row.item.facets["kind"] for row in run.rows[-50:]} == {"b"}
    assert verdict.metrics["s.good"].value == pytest.approx(75, abs=2)


def test_a_metric_seen_only_on_a_slice_claims_nothing_about_the_suite():
    figure = Run(gate(min=10, where={"kind": ("b",)})).play(good=FINE).metrics["s.good"]
    assert (figure.low, figure.high, figure.stopped_early) == (0, 100, True)


def test_a_slice_with_no_items_is_inconclusive():
    verdict = Run(gate(min=10, where={"kind": ("z",)})).play(good=FINE)
    assert verdict.verdict == "inconclusive"
    assert "no item of the suite is in its slice" in verdict.reason


def test_no_round_is_wanted_that_could_not_help():
    def wanted(round, *gates, **facts):
        run = Run(*gates, rounds=3, **facts)
        return Referee(run.policy, METRICS, run.conditions).wanted(run.items[0], round)

    assert wanted(2, gate(max_regression=5), gate("bad", max=5)) == {"s.good"}
    assert not wanted(3, gate(max_regression=5))
    assert not wanted(1, gate(max_regression=5), deterministic=True)
    assert not wanted(1, gate(min=5), gate("bad", max_regression=5, severity="warn"))


def test_rows_that_were_in_flight_at_the_stop_change_nothing():
    full, early = Run(gate(max_regression=5), full=True), Run(gate(max_regression=5))
    full.play(good=RUINED)
    assert early.decide(full.rows) == early.play(good=RUINED)


def test_the_clustered_interval_is_the_usual_one():
    from scipy.stats import t

    scores = [20] * 4 + [50] * 4 + [60] * 4 + [70] * 4
    figure = Run(gate(min=1), size=80, full=True).play(good=(scores, [0])).metrics["s.good"]
    margin = t.ppf(0.975, 19) * math.sqrt(350 / 19)
    assert figure.clustered.low == pytest.approx(50 - margin, abs=1e-3)
    assert figure.clustered.high == pytest.approx(50 + margin, abs=1e-3)


@pytest.mark.parametrize(("per_cluster", "least"), [(200, 100), (4, 5)])
def test_a_clustered_interval_is_never_of_zero_width(per_cluster, least):
    run = Run(gate(min=1), per_cluster=per_cluster, full=True)
    clustered = run.play(good=([50], [0])).metrics["s.good"].clustered
    assert clustered.high - clustered.low >= least
