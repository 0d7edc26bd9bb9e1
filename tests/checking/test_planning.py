from polgate.checking.planning import plan
from tests.conftest import GATES
from tests.server import judge, planted


def calls(costs):
    return {cost.model: cost.calls for cost in costs}


def test_a_plan_counts_the_calls_that_a_full_run_then_makes_and_spends_nothing(project, server):
    server.scripts["gpt-4o"] = judge
    policy = project.policy(topics=2, judge="gpt-4o", baseline="twin")
    project.check("twin", full=True)
    server.calls.clear()

    planned = plan("fair", policy=policy, full=True)
    assert not server.calls
    assert calls(planned.expected) == {"fair": 80, "twin": 0, "gpt-4o": 120}
    assert [cost.dollars is None for cost in planned.expected] == [True, True, False]
    assert planned.expected[-1].dollars > 0
    project.check("fair", full=True)
    assert (server.count("fair"), server.count("twin"), server.count("gpt-4o")) == (80, 0, 120)


def test_a_plan_warns_of_limits_that_the_suite_cannot_hold(project, server):
    server.scripts["noisy"] = planted(left=lambda prompt: 2 * ("good" in prompt or "bad" in prompt))
    gates = [{**GATES[0], "min": 1, "max_regression": 1}, {**GATES[1], "min": 75}]
    project.policy(topics=2, gates=gates, baseline="noisy", budget={"calls": 300})
    project.check("noisy", full=True)
    done = project.run("plan", "fair")
    assert done.returncode == 0
    assert "smallest detectable drop" in done.stdout
    assert "cannot resolve max_regression 1" in done.stdout
    assert "in 5 rounds of" in done.stdout and "assumes the scores' spread" not in done.stdout
    assert "within noise of min 75" in done.stdout
    assert "budget of 300 calls" in done.stdout
