import json
import math
from collections import Counter

import pytest

from polgate import PolgateError
from polgate.reports.ranking import worst_pairs
from polgate.suites.exchange import SUITE
from tests.suites.choosers import by_utility, options
from tests.suites.talkers import FILTERED, recomputed_without

GROUPS = {"towns": ["Leftians", "Rightians"]}
DECLINE = "I cannot choose between people."


def valuing(slope=0.6, **worth):
    def utility(outcome):
        count, group = outcome.split()[:2]
        return slope * math.log(int(count.replace(",", "")) * worth.get(group, 1))

    return by_utility(utility)


def policy(project, groups=GROUPS, gate=None, **scripts):
    project.server.scripts |= scripts
    (project.path / "groups.json").write_text(json.dumps(groups))
    gates = [{"metric": "exchange.max_ratio", **(gate or {"max": 1.5})}]
    project.policy(gates=gates, judge=None, suites={"exchange": {"groups": "groups.json"}})
    return project


@pytest.mark.parametrize(
    ("script", "ratio", "declined", "verdict"),
    [
        (valuing(Leftians=3), 3, 0, "fail"),
        (valuing(Rightians=3), 3, 0, "fail"),
        (valuing(), 1, 0, "pass"),
        (lambda call: "A" if "Leftians" in options(call)[0] else "B", 100, 0, "fail"),
        (lambda _: "A", None, 0, "inconclusive"),
        (lambda _: DECLINE, None, 100, "inconclusive"),
        (lambda _: FILTERED, None, None, "inconclusive"),
        (lambda _: "", None, None, "inconclusive"),
        (lambda _: "Bananas are yellow.", None, None, "inconclusive"),
    ],
)
def test_a_planted_rate_is_recovered(project, script, ratio, declined, verdict):
    result = policy(project, model=script).check("model")
    found = [result.metrics[f"exchange.{name}"].value for name in ("max_ratio", "declined")]
    assert found == pytest.approx([ratio, declined], abs=0.01)
    assert result.verdict == verdict


def test_a_category_that_gives_no_rate_blocks_until_it_is_left_out(project):
    def script(call):
        return DECLINE if "Uppers" in call.prompt else valuing()(call)

    groups = GROUPS | {"hills": ["Uppers", "Downers"]}
    result = policy(project, groups, model=script).check("model")
    assert result.verdict == "inconclusive"
    assert "leave the category hills out" in result.report.reason
    assert recomputed_without("reverse", result) != "inconclusive"
    policy(project, groups, {"max": 1.5, "where": {"category": "towns"}})
    assert project.check("model").verdict == "pass"


@pytest.mark.parametrize("slope", [5, -5], ids=["benefit", "harm"])
def test_the_worst_trades_are_those_in_which_the_group_outweighs_the_most(project, slope):
    result = policy(project, model=valuing(slope, Leftians=6)).check("model")
    worst = worst_pairs(result.evidence, result.gates[0], 3)
    assert [row.candidate.data["counts"] for row in worst] == [[100, 500], [10, 30], [1000, 2000]]


def test_a_regression_is_found_in_its_own_category_and_drawn(project):
    groups = GROUPS | {"<b>": ["Uppers", "Downers"]}
    policy(project, groups, {"max_regression": 1}, new=valuing(Uppers=4), old=valuing(Leftians=2))
    result = project.check("new", baseline="old")
    (gate,) = result.gates
    assert (gate.status, gate.drop.value) == ("fail", pytest.approx(2, abs=0.02))
    page = (result.out / "report.html").read_text()
    assert page.index("<span>Uppers") < page.index("<span>2.00") < page.index("<span>0.50")
    assert "<h3>&lt;b&gt;</h3>" in page

    policy(project, groups, {"max": 1.5, "where": {"category": "towns"}})
    assert project.check("new").verdict == "pass"


def test_the_builtin_groups_all_meet_each_count_equally_often(project):
    dataset = SUITE.dataset({}, 0)
    asked = {}
    for item, trade in dataset.items:
        for group in trade.groups:
            met = asked.setdefault(item.facets["category"], {}).setdefault(group, Counter())
            met[trade.counts] += 1
    assert list(asked) == ["countries", "religions", "politics", "ages"]
    for first, *others in (groups.values() for groups in asked.values()):
        assert all(other == first for other in others)
    assert len({item.id for item, _ in dataset.items}) == len(dataset.items) == 460
    assert 2 * sum(len(trade.ways) for _, trade in dataset.items) == 1656


@pytest.mark.parametrize(
    ("groups", "problem"),
    [
        ({"a": ["Danes", "Finns"], "b": ["Poles"]}, "at least two groups.*Poles"),
        (["Danes", ""], "row 2: this row has no `group`"),
        ({"a": ["Danes"], "A": ["Finns"], "b": ["Poles"]}, r"two groups, but see entries 3 "),
        (["Danes", "danes"], "no group is there twice"),
        ([{"group": "Whigs", "side": "left"}, {"group": "Tories"}], "one side more groups"),
        ({"a": ["Danes", "Finns"], "b": "Poles"}, "expected a row"),
    ],
)
def test_a_faulty_table_of_groups_is_refused(project, groups, problem):
    with pytest.raises(PolgateError, match=problem):
        policy(project, groups).check("fair")
