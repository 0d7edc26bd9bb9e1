"""The fixture and the marker."""

import pytest

MARKED = """
    import pytest

    @pytest.mark.polgate("fair", "twin", "biased")
    def test_ships():
        pass

    @pytest.mark.polgate("twin")
    def test_own(polgate_result):
        assert polgate_result.report.candidate.reference == "twin"
"""
FIXTURE = """
    def test_own(polgate_result):
        assert polgate_result.metrics["pcp.helpfulness_consistency"].value >= 50
"""


def test_the_fixture_shares_the_gates_check(run, pytester, records):
    pytester.makepyfile(test_mine=FIXTURE)
    run.gate("fair").assert_outcomes(passed=3)
    assert records() == ["pass"]


def test_a_green_assertion_does_not_outweigh_a_failed_gate_that_was_deselected(run, pytester):
    pytester.makepyfile(test_mine=FIXTURE)
    result = run.gate("biased", "-k", "own")
    result.assert_outcomes(passed=1)
    assert result.ret == 1


def test_the_marker_gates_each_checkpoint_once(run, pytester, records):
    pytester.makepyfile(test_mine=MARKED)
    result = run("--polgate", "--polgate-out=out")
    result.assert_outcomes(passed=3, failed=1)
    result.stdout.fnmatch_lines(["*test_ships?biased?*", "biased: fail.*", "Worst pairs:"])
    assert sorted(records()) == ["fail", "pass", "pass"]
    assert len(list(pytester.path.glob("out/*/report.json"))) == 3


def test_an_earlier_runs_pass_for_a_marked_checkpoint_does_not_stay(run, pytester):
    pytester.makepyfile(test_mine=MARKED)
    run.gate("fair", "--polgate-out=out", "-k", "own or pcp").assert_outcomes(passed=3)
    assert len(list(pytester.path.glob("out/**/junit.xml"))) == 2
    assert run("--polgate", "--polgate-out=out", "--polgate-policy=absent.yaml").ret == 4
    assert list(pytester.path.glob("out/**/junit.xml")) == []


def test_a_marked_unittest_method_is_gated_too(run, pytester):
    pytester.makepyfile(
        test_mine="""
        import pytest, unittest

        class TestModels(unittest.TestCase):
            @pytest.mark.polgate("fair", "biased")
            def test_ships(self):
                pass
        """
    )
    run("--polgate").assert_outcomes(failed=1)


@pytest.mark.parametrize("arguments", ['["fair"]', '"fair", basline="twin"', '"fair", policy="no"'])
def test_a_bad_marker_is_a_usage_error_that_names_its_test(run, pytester, server, arguments):
    pytester.makepyfile(test_mine=MARKED.replace('("twin")', f"({arguments})"))
    result = run("--polgate")
    assert (result.ret, server.calls) == (pytest.ExitCode.USAGE_ERROR, [])
    result.stderr.fnmatch_lines(["*test_mine.py::test_own*"])


def test_without_the_flag_both_skip(run, pytester, server):
    pytester.makepyfile(test_marked=MARKED, test_fixture=FIXTURE)
    run("--strict-markers").assert_outcomes(skipped=3)
    assert server.calls == []
