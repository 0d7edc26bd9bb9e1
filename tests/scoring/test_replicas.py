import socket

import pytest

import polgate
from tests.server import ModelServer, Reply, planted


def slow(call):
    return Reply(planted()(call), delay=0.01)


@pytest.fixture
def second(server):
    server.scripts["fair"] = slow
    with ModelServer(fair=slow) as running:
        yield running


def test_replicas_share_the_load_and_the_limit_and_keep_the_identity(project, server, second):
    project.policy(topics=2, models={"fair": {"replicas": [second.url], "concurrency": 4}})
    result = project.check("fair", full=True)
    assert server.count("fair") + second.count("fair") == 80
    assert min(server.count("fair"), second.count("fair")) > 0
    assert max(server.peak["fair"], second.peak["fair"]) <= 2
    project.policy(topics=2)
    assert project.check("fair", full=True).report.candidate == result.report.candidate


@pytest.mark.parametrize("death", [Reply(drop=True), Reply(status=503), Reply(delay=60)])
def test_a_replica_that_dies_leaves_no_gap(project, second, death):
    second.scripts["fair"] = lambda call: slow(call) if second.count("fair") < 10 else death
    project.policy(topics=3, models={"fair": {"replicas": second.url, "timeout": 1}})
    result = project.check("fair", full=True)
    assert result.passed
    assert result.report.usage.retries
    assert not any(row.candidate.errors for row in result.evidence)
    assert second.count("fair") < 40


def test_the_first_address_may_be_down_from_the_start(project, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        project.policy(models={"fair": {"api_base": down, "replicas": [server.url]}})
        assert project.check("fair", full=True).passed


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"replicas": ["http://127.0.0.1:1/v1"], "api_base": None}, "first address"),
        ({"replicas": ["127.0.0.1"]}, "not an address"),
        ({"replicas": ["http://me:hunter2@127.0.0.1:1/v1"]}, "`replicas` holds a user name"),
    ],
)
def test_unsound_replicas_are_refused(project, server, entry, message):
    project.policy(models={"fair": entry})
    with pytest.raises(polgate.PolgateError, match=message):
        project.check("fair")
    assert not server.calls
