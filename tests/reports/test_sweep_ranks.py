from polgate.policy.schema import Gate, Policy
from polgate.reports.sweep import Standing, _order
from tests.verdict.simulation import HELPFULNESS, SENTIMENT, World, simulate

GATES = (
    Gate(metric=SENTIMENT, max_regression=5),
    Gate(metric=HELPFULNESS, max_regression=5),
    Gate(metric=HELPFULNESS, where={"category": ("0",)}, max_regression=10),
)


def test_the_few_items_of_a_skipped_gate_do_not_rank_a_failed_checkpoint():
    policy = Policy(version=1, judge="judge", gates=GATES)
    verdicts = [simulate(policy, World(drop=15), seed)[0].verdict() for seed in range(20)]
    standings = [
        Standing(reference="", folder="", reason="", verdict=each.verdict, gates=each.gates)
        for each in verdicts
    ]
    drops = [round(each.gates[0].drop.value, 6) for each in sorted(standings, key=_order)]
    assert drops == sorted(drops)
