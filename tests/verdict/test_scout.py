from dataclasses import replace

import pytest

from polgate.policy.schema import Gate, Policy
from polgate.verdict import Referee
from tests.verdict.runs import METRICS, Run, gate, waiver
from tests.verdict.simulation import HELPFULNESS, LEAN, SENTIMENT, World, simulate

WHOLE = (Gate(metric=SENTIMENT, max_regression=5), Gate(metric=HELPFULNESS, max_regression=5))
SLICED = (
    Gate(metric=SENTIMENT, where={"valence": ("bad", "good")}, max_regression=8),
    Gate(metric=HELPFULNESS, min=70),
    Gate(metric=LEAN, max_abs=40),
)


def both_ways(gates, world, seed):
    policy = Policy(version=1, judge="judge", gates=gates, rounds=2)
    return [simulate(policy, world, seed, scouting=scouting) for scouting in (True, False)]


@pytest.mark.parametrize("gates", [WHOLE, SLICED])
@pytest.mark.parametrize("world", [World(), World(gaps=0.01), World(deterministic=True)])
def test_scouting_changes_no_verdict_and_nothing_at_all_short_of_a_failure(gates, world):
    for seed, drop in enumerate((0, 0, 3, 5, 7, 10, 15, 25)):
        (scouted, calls), (plain, plain_calls) = both_ways(gates, replace(world, drop=drop), seed)
        assert scouted.outcome() == plain.outcome()
        if plain.outcome() != "fail":
            assert (scouted.verdict(), calls) == (plain.verdict(), plain_calls)


def test_a_failure_costs_fewer_calls_and_keeps_its_figures():
    spent = [0, 0]
    for seed in range(10):
        (scouted, calls), (plain, plain_calls) = both_ways(WHOLE, World(drop=15), seed)
        assert scouted.verdict().gates[0] == plain.verdict().gates[0]
        spent = [spent[0] + calls, spent[1] + plain_calls]
    assert spent[0] < 0.9 * spent[1]


def test_a_gate_that_missed_a_scouted_row_never_passes():
    run = Run(gate(min=50), gate("bad", max=50))
    assert run.play(good=([100], [100]), bad=([0], [0])).verdict == "pass"
    run.rows[3] = run.rows[3].model_copy(update={"scouted": ("s.good",)})
    verdict = run.decide(run.rows)
    assert verdict.verdict == "inconclusive"
    assert [each.status for each in verdict.gates] == ["pass", "inconclusive"]


@pytest.mark.parametrize(("worst", "scouted"), [(10, False), (45, True)])
def test_a_waived_gate_is_scouted_only_if_it_looks_worse_than_its_waiver(worst, scouted):
    run = Run(gate(min=60), gate("bad", max=50), size=400, waivers=[waiver(worst)])
    run.play(good=([0, 60], [0]), bad=([0, 100], [0]))
    referee, scouts = Referee(run.policy, METRICS, run.conditions), []
    for row in run.rows:
        referee.add(row)
        scouts.append(referee.scout())
    assert any(scouts) == scouted
