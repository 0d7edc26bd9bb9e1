import pytest

from polgate.github.caching import plan_cache

MAIN, PULL = "refs/heads/main", "refs/pull/7/merge"


@pytest.fixture
def plan(repo):
    repo.branch()

    def outputs(event, cache="true"):
        repo.start_job(event)
        return repo.step(plan_cache, cache=cache).outputs

    return outputs


def test_a_pull_request_restores_the_base_branchs_newest_cache_and_saves_none(plan, hub):
    keys = [plan("push")["save"] for _ in range(3)]
    refs = [MAIN, MAIN, "refs/heads/other"]
    hub.caches += [{"key": key, "ref": ref} for key, ref in zip(keys, refs, strict=True)]
    assert plan("pull_request") == {"restore": keys[1]}


def test_a_pull_request_that_saved_a_cache_itself_restores_nothing(plan, hub):
    key = plan("push")["save"]
    hub.caches += [{"key": key, "ref": MAIN}, {"key": key, "ref": PULL}]
    assert plan("pull_request") == {}


def test_a_pull_request_that_cannot_list_the_caches_restores_nothing(plan, hub):
    hub.caches.append({"key": plan("push")["save"], "ref": MAIN})
    hub.refuse = {"GET": 403}
    assert plan("pull_request") == {}


def test_the_cache_can_be_turned_off(plan):
    assert plan("push", cache="false") == {}
