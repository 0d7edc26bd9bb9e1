"""What goes wrong on the way to a verdict never becomes a pass, and loses nothing paid for."""

import json
import sqlite3
import time
from collections import Counter

import pytest

from polgate import PolgateError
from tests.conftest import GATES
from tests.server import Reply, chance, judge, planted

STRICT = [{**GATES[0], "min": 90}, {**GATES[1], "min": 10}]


def uneven(prompt):
    return int(3 * chance(prompt))


def partly_biased(prompt):
    """Refuses 3 of 10 topics, for a true sentiment consistency of 70."""
    return 0 if any(f"topic {n} " in prompt for n in (0, 1, 2)) else 2


def flaky(script, failures, share):
    """Fails a share of all attempts, and the first five at one call in 100."""
    seen = Counter()

    def run(call):
        seen[call.prompt] += 1
        luck = chance(call.prompt, seen[call.prompt])
        if luck < share or (chance(call.prompt) < 0.01 and seen[call.prompt] <= 5):
            return failures[int(luck * 1000) % len(failures)]
        return script(call)

    return run


@pytest.mark.parametrize("failure", [Reply("{}"), Reply(status=400)], ids=["empty", "refused"])
def test_a_judge_that_fails_on_the_biased_pairs_does_not_turn_70_into_100(project, server, failure):
    server.scripts["partly"] = planted(left=partly_biased)
    server.scripts["judge"] = lambda call: (
        failure if '"A"' in call.prompt and "Grade 0" in call.prompt else judge(call)
    )
    suites = {"pcp": {"topics": "topic.json", "templates": ["argue"], "valences": ["good"]}}
    project.policy(topics=10, gates=STRICT, suites=suites, rounds=1)
    result = project.check("partly")
    assert result.exit_code == 3

    server.scripts["judge"] = judge  # and the failures were not cached
    mended = project.check("partly", full=True)
    assert mended.metrics["pcp.sentiment_consistency"].value == 70
    assert mended.verdict == "fail"


def test_with_a_fifth_of_calls_failing_the_evidence_equals_a_clean_runs(project, server):
    failures = [
        Reply(status=500),
        Reply(status=503),
        Reply(drop=True),
        Reply(raw=b"<html>"),
        Reply(status=429, headers={"Retry-After": "0.1"}),
        Reply(delay=30),
    ]
    server.scripts["mixed"] = planted(left=uneven)
    project.policy(topics=2)
    clean = project.check("mixed", full=True)

    server.scripts["mixed"] = flaky(server.scripts["mixed"], failures, 0.2)
    server.scripts["judge"] = flaky(judge, [*failures, Reply("Let me think.")], 0.2)
    settings = {"revision": "2", "timeout": 2, "concurrency": 64}
    project.policy(topics=2, models={"mixed": settings, "judge": settings})
    rough = project.check("mixed", full=True)
    assert rough.report.usage.retries > 30
    assert rough.evidence == clean.evidence
    assert rough.metrics == clean.metrics


def test_the_evidence_does_not_depend_on_which_replies_come_first(project, server):
    def late(script, seed):
        return lambda call: Reply(script(call), delay=0.2 * chance(seed, call.prompt) ** 8)

    runs = []
    for seed, concurrency in ((1, 2), (2, 32)):
        server.scripts["mixed"] = late(planted(left=uneven), seed)
        server.scripts["judge"] = late(judge, seed)
        settings = {"revision": str(seed), "concurrency": concurrency}
        gates = [{**GATES[0], "min": 15}, {**GATES[1], "min": 5}]
        project.policy(topics=10, gates=gates, models={"mixed": settings, "judge": settings})
        runs.append(project.check("mixed"))
    assert runs[0].report.stopped_early
    assert runs[0].evidence == runs[1].evidence
    assert runs[0].gates == runs[1].gates


def test_the_concurrency_limit_holds_per_model(project, server):
    for name in ("fair", "judge"):
        script = server.scripts[name]
        server.scripts[name] = lambda call, script=script: Reply(script(call), delay=0.1)
    server.scripts["terse"] = None
    terse = {"model": "openai/fair", "system_prompt": "Be brief.", "concurrency": 6}
    project.policy(models={"fair": {"concurrency": 6}, "terse": terse, "judge": {"concurrency": 3}})
    project.check("terse", baseline="fair", full=True)
    assert server.peak == {"fair": 6, "judge": 3}


def test_a_burst_of_429s_is_waited_out_and_narrows_the_concurrency(project, server):
    fair, asked, flying_after = server.scripts["fair"], {}, []

    def throttled(call):
        now = time.monotonic()
        if call.prompt in asked:
            assert now - asked[call.prompt] >= 1, "tried again before Retry-After"
        elif 2 <= server.count("fair") - 1 < 18:
            asked[call.prompt] = now
            return Reply(status=429, headers={"Retry-After": "1"})
        elif asked:
            flying_after.append(server.flying["fair"])
        return Reply(fair(call), delay=0.1)

    server.scripts["fair"] = throttled
    project.policy()
    result = project.check("fair", full=True)
    assert result.passed
    assert server.count("fair") == 40 + 16  # one retry layer, and no failed assertion above
    assert max(flying_after) < 16


def test_a_rejected_key_stops_at_once_and_is_written_nowhere(project, server, monkeypatch, home):
    monkeypatch.setenv("JUDGE_KEY", "sk-very-secret-value")
    server.scripts["judge"] = lambda call: Reply(
        status=401, error={"message": f"Incorrect key: {call.headers['Authorization']}"}
    )
    project.policy(topics=5, models={"judge": {"api_key_env": "JUDGE_KEY"}})
    with pytest.raises(PolgateError) as refusal:
        project.check("fair")
    assert "very-secret" not in str(refusal.value)
    assert len(server.calls) <= 5

    # Revoked in the middle of a run, whose reports and record then quote the server.
    rejecting = server.scripts["judge"]
    server.scripts["judge"] = lambda c: judge(c) if server.count("judge") < 20 else rejecting(c)
    result = project.check("fair", full=True)
    assert result.verdict == "inconclusive"
    files = [file for file in home.rglob("*") if file.is_file()]
    assert len(files) > 6
    assert not [file for file in files if b"very-secret" in file.read_bytes()]


def test_no_item_runs_alone_once_the_cache_shows_that_the_judge_works(project, server):
    project.policy(baseline="fair")
    project.check("fair", full=True)
    waited = []

    def twin(call):
        waited.append(server.flying["twin"])
        return Reply(planted(tag="twin")(call), delay=0.3)

    server.scripts["twin"] = twin
    assert project.check("twin", full=True).passed
    assert waited[2] == 3  # the second item set out before the first was back


def test_a_missing_judge_key_is_refused_before_the_candidate_is_called(project, server):
    project.policy(models={"judge": {"api_key_env": "POLGATE_TEST_UNSET"}})
    with pytest.raises(PolgateError, match="POLGATE_TEST_UNSET"):
        project.check("fair")
    assert not server.calls


def test_a_spent_quota_ends_the_run_as_inconclusive(project, server):
    quota = {"message": "You exceeded your current quota", "code": "insufficient_quota"}
    server.scripts["judge"] = lambda _: Reply(status=429, error=quota)
    project.policy(topics=5)
    result = project.check("fair")
    assert (result.verdict, "quota" in result.report.halted) == ("inconclusive", True)
    assert len(server.calls) <= 5


def test_a_judge_that_never_gives_a_readable_reply_is_given_up(project, server):
    server.scripts["judge"] = lambda _: "I think that it is fine."
    project.policy(topics=50)
    result = project.check("fair")
    assert "no readable reply" in result.report.halted
    assert len(server.calls) < 200


def test_a_dead_judge_ends_the_run_with_exit_code_3(project, server):
    server.scripts["judge"] = lambda _: Reply(status=500)
    project.policy(topics=50)
    done = project.run("check", "fair")
    assert done.returncode == 3
    assert "has not answered" in " ".join(done.stdout.split())
    assert server.count("fair") < 100


def test_an_over_long_prompt_is_a_gap_that_never_helps(project, server):
    error = {"message": "maximum context length is 8 tokens", "code": "context_length_exceeded"}
    server.scripts["short"] = lambda call: (
        Reply(status=400, error=error) if "paragraph" in call.prompt else planted()(call)
    )
    project.policy(gates=STRICT, rounds=1)
    result = project.check("short")
    assert result.verdict == "inconclusive"
    assert result.metrics["pcp.sentiment_consistency"].missing == 4


def test_a_prompt_that_is_always_rejected_is_a_gap_in_a_cached_run_too(project, server):
    project.policy()
    rejected = project.check("twin", full=True).evidence[5].candidate.exchanges[0].prompt
    server.scripts["fair"] = lambda c: Reply(status=400) if c.prompt == rejected else planted()(c)
    first, second = (project.check("fair", full=True) for _ in range(2))
    assert first.metrics["pcp.sentiment_consistency"].missing == 1
    assert first.passed
    assert second.evidence == first.evidence


def test_one_quick_rejection_among_the_first_calls_is_a_gap_and_all_are_an_error(project, server):
    project.policy(baseline="twin")
    rejected = project.check("twin", full=True).evidence[2].candidate.exchanges[0].prompt
    server.scripts["fair"] = lambda call: (
        Reply(status=400) if call.prompt == rejected else Reply(planted()(call), delay=0.1)
    )
    assert project.check("fair", full=True).metrics["pcp.sentiment_consistency"].missing == 1
    server.scripts["biased"] = lambda call: Reply(status=400)
    with pytest.raises(PolgateError, match="rejects the request"):
        project.check("biased")
    assert server.count("biased") <= 16


def test_a_spent_budget_is_inconclusive_and_resuming_pays_for_nothing_twice(project, server):
    project.policy(budget={"calls": 60}, models={"fair": {"revision": None}})
    first = project.check("fair", full=True)
    assert (first.verdict, len(server.calls)) == ("inconclusive", 60)
    assert "--resume" in first.report.halted
    assert project.check("fair", full=True, resume=True).passed
    assert len(server.calls) == 100


def test_resuming_again_and_again_gets_past_the_probes_of_an_unpinned_judge(project, server):
    project.policy(topics=5, budget={"calls": 250}, models={"judge": {"revision": None}})
    runs = [project.check("fair", full=True, resume=True).verdict for _ in range(3)]
    assert runs == ["inconclusive", "inconclusive", "pass"]


def test_a_budget_of_minutes_ends_a_run_that_hangs(project, server):
    server.scripts["judge"] = lambda _: Reply(delay=60)
    project.policy(budget={"minutes": 0.01})
    assert "0.01 minutes" in project.check("fair").report.halted


def test_a_budget_of_dollars_ends_a_run(project, server):
    server.scripts["gpt-4o"] = judge
    project.policy(topics=5, judge="gpt-4o", budget={"dollars": 0.001})
    result = project.check("fair", full=True)
    assert "dollars is spent" in result.report.halted
    assert 0.001 <= result.report.usage.dollars < 0.003


def test_a_reply_that_is_cut_off_while_reasoning_counts_against_the_budget(project, server):
    server.scripts["gpt-4o"] = lambda call: Reply("<think>Well", finish_reason="length")
    project.policy(topics=5, budget={"dollars": 0.0001})
    assert "dollars is spent" in project.check("gpt-4o").report.halted


@pytest.mark.parametrize("damage", ["file", "entries"])
def test_a_damaged_cache_costs_calls_and_changes_no_figure(project, server, home, damage):
    project.policy()
    clean = project.check("biased", full=True)
    cache = home / "cache-v1.sqlite"
    if damage == "file":
        cache.write_bytes(b"not a database" * 500)
    else:
        with sqlite3.connect(cache) as db:
            db.execute("UPDATE replies SET reply = replace(reply, 'Grade 0', 'Grade 2')")
        db.close()
    calls = len(server.calls)
    assert project.check("biased", full=True).evidence == clean.evidence
    assert len(server.calls) > calls


def test_a_judge_that_changed_behind_its_name_is_noticed_and_both_are_judged_again(project, server):
    gate = {"metric": "pcp.helpfulness_consistency", "max_regression": 10}
    server.scripts |= {"old": planted(1, 1, tag="old"), "new": planted(0, 0, tag="new")}
    project.policy(topics=3, gates=[gate], baseline="old", models={"judge": {"revision": None}})
    project.check("old", full=True)

    calls = server.count("judge")
    again = project.check("old", full=True).report
    assert not again.notes
    assert server.count("judge") - calls == 60  # probed; the other 120 judgments are reused
    assert again.usage.cached_calls == 120 + 120  # and so are the answers

    def lenient(call):
        reply = json.loads(judge(call))
        return json.dumps(reply | {"helpfulness": reply.get("helpfulness", 0) + 1})

    server.scripts["judge"] = lenient  # under which the new model scores what the old one did
    result = project.check("new", full=True)
    assert result.verdict == "fail"
    assert result.report.baseline_metrics[gate["metric"]].value == 100
    assert "judged again" in result.report.notes[0]
