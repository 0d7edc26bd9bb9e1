"""Which checks are due. Records are made in this process, with the tags that a job would give."""

import time
from datetime import UTC, datetime

from polgate.checking import read_policy
from polgate.governance import registry
from polgate.governance.signing import keys
from polgate.governance.store.trail import read_trail
from polgate.watch import subjects
from polgate.watch.job import work
from polgate.watch.schedule import Schedule
from polgate.watch.settings import Settings
from tests.governance.fixtures import HELPFULNESS

DAY = 86_400


def due(team, watched_after=1, later=3600):
    policy, trail = read_policy("polgate.yaml", True), read_trail(team.name, keys.trusted_keys())
    schedule = Schedule(Settings("polgate.yaml"), policy, trail, time.time() + later)
    champion = registry.holder(team.store, team.name, "champion")
    found = schedule.due_versions(subjects.versions(team.store, team.name), champion, watched_after)
    return [job for _, job in found]


def gate(team, **options):
    """Do the one job that is due, and give its verdict."""
    (job,) = due(team, **options)
    assert work(job).error is None
    return read_trail(team.name, keys.trusted_keys()).checks()[-1].says


def test_a_pass_is_gated_again_once_its_waiver_is_withdrawn_or_has_expired(team):
    team.crown(team.register("a"))
    team.register("x")
    failed = gate(team)
    waiver = {"gate": HELPFULNESS, "model": failed.candidate.digest, "worst": 0, "reason": "Pilot."}
    until = datetime.fromtimestamp(time.time() + DAY, UTC).date()
    team.policy(waivers=[waiver | {"approver": "compliance lead", "expires": str(until)}])
    assert (gate(team).verdict, due(team)) == ("pass", [])
    assert len(due(team, later=2 * DAY)) == 1
    team.policy()
    assert (gate(team).verdict, due(team)) == ("fail", [])


def test_versions_that_an_alias_jumped_to_or_over_between_polls_are_gated(team):
    first = team.register("a")
    team.check(first, first)
    team.expect(0, "moved", "promote", first)
    second, third = team.register("b"), team.register("x")
    team.crown(third)
    assert due(team, watched_after=3) == []
    pairs = [(job.candidate.model, job.baseline.model) for job in due(team)]
    assert pairs == [(second, third), (third, first)]
