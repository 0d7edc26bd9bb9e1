import json
from itertools import pairwise

import pytest

from polgate.governance.history.trends import trends
from polgate.governance.signing import keys
from polgate.governance.signing.attestation import parse, sign
from polgate.governance.store.trail import Record
from polgate.judges.rubric import RubricJudge
from polgate.models import open_model
from polgate.policy.schema import ModelSpec
from polgate.reports.model import FurtherModels
from polgate.suites import metrics
from tests.governance.fixtures import HELPFULNESS
from tests.server import planted


@pytest.fixture
def releases(team):
    """Records for passes with the given scores, each compared with the one before."""
    says = parse((team.check("fair").out / "attestation.json").read_bytes()).says

    def make(*scores, metric=HELPFULNESS, **changes):
        for before, score in pairwise(scores):
            figures = {"metric": metric, "value": score, "baseline": before, "max_regression": 10}
            update = {"gates": (says.gates[0].model_copy(update=figures),), **changes}
            yield Record(sign(says.model_copy(update=update), keys.signing_key()), True, None)

    return make


def test_drift_is_a_drop_past_the_limit_in_steps_within_it(releases):
    for scores, metric, drop, drifted in [
        ((90, 84, 78), HELPFULNESS, 12, True),
        ((80, 90, 84, 78), HELPFULNESS, 12, True),
        ((90, 84, 81), HELPFULNESS, 9, False),
        ((90, 70, 69), HELPFULNESS, 21, False),
        ((70, 78, 86), HELPFULNESS, 0, False),
        ((-8, 0, 6, 12), "pcp.direction", 12, True),
        ((8, 0, -6, -12), "pcp.direction", 12, True),
        ((30, 20, 10), "pcp.direction", 0, False),
    ]:
        (trend,) = trends(list(releases(*scores, metric=metric)), metrics())
        assert (trend.values, trend.drop, trend.drifted) == (scores, drop, drifted)


def test_figures_of_other_judges_data_or_signers_and_of_failures_are_not_compared(releases):
    first = list(releases(90, 84))
    for other in (
        releases(84, 78, judge_digest="another"),
        releases(84, 78, data={"pcp": "another"}),
        releases(84, 78, verdict="fail"),
        (Record(each.attestation, False, None) for each in releases(84, 78)),
    ):
        assert not any(trend.drifted for trend in trends([*first, *other], metrics()))


def test_a_trend_names_the_panel_that_judged_its_suite(releases):
    further = FurtherModels(judge=RubricJudge(open_model(ModelSpec(model="openai/x"))).identity)
    (trend,) = trends(list(releases(90, 84, further={"pcp": further.digests})), metrics())
    assert trend.judge == "openai/x"


def test_history_lists_checks_and_warns_of_their_drift(team):
    team.expect(0, "No records", "history")
    team.project.server.scripts |= {"r1": planted(left=1), "r2": planted(left=1, right=1)}
    gates = [{"metric": HELPFULNESS, "max_regression": 40}]
    team.policy(gates=gates, suites={"pcp": {"topics": "topic.json"}}, stopping="full")
    results = [team.check("r1", "fair"), team.check("r2", "r1")]
    output = team.expect(0, f"Drift: {HELPFULNESS} is 50.0 worse", "history")
    assert all(result.record.digest[:12] in output for result in results)
    document = json.loads(team.expect(0, "", "history", "--json"))
    assert [row["metrics"][HELPFULNESS] for row in document["records"]] == [75, 50]
    assert document["trends"][0]["values"] == [100, 75, 50]
