import pytest

from tests.conftest import GATES

XDIST = ("-p", "xdist", "-n", "2")


@pytest.fixture(autouse=True)
def four_gates(project):
    slices = [{**GATES[0], "where": {"valence": each}} for each in ("good", "bad")]
    project.policy(gates=[*GATES, *slices], models={"fair": {"revision": None}})


def test_workers_share_one_evaluation_and_one_record(run, server, records):
    result = run.gate("fair", *XDIST, "-v")
    result.assert_outcomes(passed=4)
    assert all(f"[gw{n}] [" in result.stdout.str() for n in range(2))
    prompts = [call.prompt for call in server.calls if call.model == "fair"]
    assert len(prompts) == len(set(prompts))
    assert (result.ret, records()) == (0, ["pass"])
    assert result.stdout.str().count("PASS: ") == 1


def test_a_worker_that_dies_blocks_the_run_and_no_other_starts_again(
    run, project, pytester, server, records
):
    # The check's first act is to read its topics. Here that ends the worker instead.
    pytester.makeconftest(
        """
        import os, sys

        def pytest_runtest_setup():
            def die(event, arguments):
                if event == "open" and str(arguments[0]).endswith("topic.json"):
                    os._exit(9)
            sys.addaudithook(die)
        """
    )
    result = run.gate("fair", *XDIST, "--max-worker-restart=0")
    assert (result.ret, records(), server.calls) == (1, [], [])
    result.stdout.fnmatch_lines(["The check did not finish.*"])
    assert result.stdout.str().count("node down") == 1
