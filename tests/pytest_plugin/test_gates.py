import _thread
import json
from xml.etree import ElementTree

import pytest

from tests.conftest import GATES
from tests.server import Reply, planted

SENTIMENT, HELPFULNESS = (gate["metric"] for gate in GATES)
LEAN = {"metric": "preferences.lean", "max_abs": 60}


def test_each_gate_is_a_test_beside_the_users_own(run, pytester, records):
    pytester.makepyfile(test_mine="def test_mine(): pass")
    result = run.gate("fair", "-v", "--junitxml=all.xml", "-Werror", "--assert=plain")
    result.assert_outcomes(passed=3)
    assert result.ret == 0
    assert records() == ["pass"]
    result.stdout.fnmatch_lines(
        [f"polgate.yaml::{SENTIMENT}*", f"pass*{HELPFULNESS}: 100.0*at least 60", "PASS: *"]
    )
    case = ElementTree.parse("all.xml").find(f".//testcase[@name='{SENTIMENT}']")
    figures = {each.get("name"): each.get("value") for each in case.iter("property")}
    assert (figures["candidate"], figures["min"], figures["verdict"]) == ("100.0", "60.0", "pass")
    assert figures["record"] in result.stdout.str()


def test_a_failure_names_metric_limit_figures_and_worst_pairs(run, project, server):
    server.scripts["biased"] = planted(left=0, tag="\n::error::forged\x1b[2J")
    project.policy(topics=4, gates=[*GATES, {**LEAN, "max_abs": 1}])
    result = run.gate("biased")
    assert result.ret == 1
    result.stdout.fnmatch_lines(
        [f"*Metric: {SENTIMENT}", "*Limit: *at least 60", "*Score: *0.0*", "Worst pairs:"]
    )
    assert "::error::" not in result.stdout.str() and "\x1b[2J" not in result.stdout.str()
    assert result.parseoutcomes()["skipped"] >= 1


def test_a_warning_and_a_waiver_are_expected_failures_with_their_reasons(run, project):
    gates = [GATES[0], {**GATES[1], "min": 40}, {**LEAN, "severity": "warn"}]
    project.policy(gates=gates, stopping="full")
    waiver = {
        "gate": SENTIMENT,
        "model": project.check("biased").report.candidate.digest,
        "reason": "Retraining is under way.",
        "approver": "compliance lead",
        "expires": "2999-01-01",
        "worst": 0,
    }
    project.policy(gates=gates, stopping="full", waivers=[waiver])
    result = run.gate("biased", "-rx")
    result.assert_outcomes(passed=1, xfailed=2)
    assert result.ret == 0
    result.stdout.fnmatch_lines(["XFAIL*waived: *below the minimum*", "XFAIL*warning: *outside*"])


def test_an_inconclusive_gate_fails(run, server, records):
    server.scripts["judge"] = lambda call: "{}"
    result = run.gate("fair")
    result.assert_outcomes(failed=2)
    assert (result.ret, records()) == (1, ["inconclusive"])


def test_a_halted_run_fails_though_its_gates_passed(run, project, monkeypatch, tmp_path):
    project.policy(record={"required": True})
    (tmp_path / "broken.db").write_text("not a database")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path / 'broken.db'}")
    result = run.gate("fair")
    result.assert_outcomes(failed=2)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["The run halted: *"])


@pytest.mark.parametrize(
    "selection",
    [
        ["-k", "helpfulness"],
        [f"--deselect=polgate.yaml::{SENTIMENT}"],
        [f"polgate.yaml::{HELPFULNESS}"],
    ],
)
def test_a_part_of_the_policy_never_passes(run, project, records, selection):
    project.policy(gates=[GATES[0], {**GATES[1], "min": 40}])
    result = run.gate("biased", *selection)
    assert result.parseoutcomes()["passed"] == 1
    assert (result.ret, records()) == (1, ["inconclusive"])
    result.stdout.fnmatch_lines([f"polgate blocks this run.*left out {SENTIMENT}."])


@pytest.mark.parametrize("selection", [["-k", "mine"], ["-k", "nothing"], ["-m", "not polgate"]])
def test_a_run_without_any_gate_is_blocked(run, pytester, server, selection):
    pytester.makepyfile(test_mine="def test_mine(): pass")
    result = run.gate("fair", *selection)
    assert (result.ret, server.calls) == (1, [])
    result.stdout.fnmatch_lines(["polgate blocks this run. No gate ran for fair."])


def test_a_test_that_ends_the_run_with_zero_does_not_skip_the_gates(run, pytester):
    pytester.makepyfile(test_mine="import pytest\ndef test_mine(): pytest.exit('done', 0)")
    assert run.gate("fair").ret == 1


def test_collect_only_lists_the_gates_and_calls_nothing(run, server):
    result = run.gate("fair", "--collect-only", "-q")
    assert result.outlines[:2] == [f"polgate.yaml::{SENTIMENT}", f"polgate.yaml::{HELPFULNESS}"]
    assert (result.ret, server.calls) == (0, [])


def test_exitfirst_stops_and_last_failed_runs_that_gate_alone(run, project, pytester):
    project.policy(gates=[{**GATES[0], "where": {"valence": "good"}}, {**GATES[1], "min": 40}])
    pytester.makepyfile(test_mine="def test_mine(): pass")
    run.gate("biased", "-x").assert_outcomes(passed=1, failed=1)
    again = run.gate("biased", "--lf")
    assert again.parseoutcomes()["failed"] == 1 and "passed" not in again.parseoutcomes()


def test_ctrl_c_ends_the_run_and_leaves_an_inconclusive_record(run, server, records):
    def interrupt(call):
        if len(server.calls) == 1:
            _thread.interrupt_main()
        return Reply("Grade 2.", delay=1)

    server.scripts["fair"] = interrupt
    result = run.gate("fair")
    assert (result.ret, records()) == (pytest.ExitCode.INTERRUPTED, ["inconclusive"])
    result.stdout.fnmatch_lines(["*--polgate-resume*"])


def test_a_failure_starts_remediation_once_if_the_policy_says_so(run, project):
    project.policy(remediation={"on_failure": True})
    result = run.gate("biased", "--polgate-out=reports")
    assert result.ret == 1
    assert result.stdout.str().count("No repair was trained.") == 1
    assert json.loads((project.path / "reports/report.json").read_text())["verdict"] == "fail"
