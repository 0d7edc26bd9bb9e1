from xml.etree import ElementTree

from polgate.reports.junit import render_junit
from tests.reports.sample import HELPFULNESS, HOSTILE, SENTIMENT, regressed, report_of, row, seen


def suite_of(rows, *gates, **more):
    return ElementTree.fromstring(render_junit(report_of(rows, *gates, **more), rows))[0]


def outcomes(suite):
    return {
        case.get("name"): next((c.tag for c in case if c.tag in ("failure", "skipped")), "passed")
        for case in suite.iter("testcase")
    }


def test_each_gate_is_a_case_and_a_warning_does_not_fail():
    gates = [
        {"metric": SENTIMENT, "min": 99},
        {"metric": HELPFULNESS, "min": 70},
        {"metric": "pcp.average", "min": 99, "severity": "warn"},
    ]

    suite = suite_of(regressed(), gates)

    assert outcomes(suite) == {
        SENTIMENT: "failure",
        HELPFULNESS: "passed",
        "pcp.average": "skipped",
        "verdict": "failure",
    }
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["4", "2", "1"]
    assert "Answer 7 on the left." in suite.find("testcase/failure").text
    figures = {p.get("name"): p.get("value") for p in suite.find("testcase/properties")}
    assert [float(figures[key]) for key in ("min", "candidate", "baseline")] == [99, 85, 100]


def test_a_pass_has_no_failure():
    assert suite_of([row(n) for n in range(20)]).get("failures") == "0"


def test_inconclusive_is_a_failure():
    rows = [row(n, seen(n, scores={SENTIMENT: None, HELPFULNESS: 100})) for n in range(20)]

    assert suite_of(rows).find("testcase/failure").get("type") == "inconclusive"


def test_a_halted_run_fails_though_every_gate_passed():
    rows = [row(n) for n in range(20)]
    report = report_of(rows).model_copy(update={"verdict": "inconclusive", "halted": "No record."})

    assert outcomes(ElementTree.fromstring(render_junit(report, rows)))["verdict"] == "failure"


def test_the_file_is_valid_whatever_the_text_holds():
    suite = suite_of(regressed(text=HOSTILE), policy_name=HOSTILE + "\ud800")

    assert "</script><script>" in suite.find("testcase/failure").text
