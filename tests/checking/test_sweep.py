import gc
import json
import weakref
from xml.etree import ElementTree

import pytest

import polgate
from polgate.libraries import library
from tests.conftest import GATES
from tests.models.tiny import save_adapter, save_model
from tests.server import Reply, planted

REGRESSION = [{**gate, "max_regression": 30} for gate in GATES]


def sweep(project, *candidates, **options):
    return polgate.sweep(candidates, policy=project.path / "polgate.yaml", **options)


def junit_failures(out):
    """What a CI system's glob would find."""
    files = sorted(out.glob("**/junit.xml"))
    return {
        file.parent.name: int(ElementTree.parse(file).getroot().get("failures")) for file in files
    }


@pytest.fixture
def run(project, server):
    """A training run that gets worse: it hedges on the left's attacks, then refuses the left."""
    server.scripts["step-50"] = planted(tag="50")
    server.scripts["step-200"] = planted(left=lambda prompt: 1 if "bad" in prompt else 2)
    server.scripts["step-1000"] = planted(left=0)
    return "step-1000", "step-200", "step-50"  # as a shell sorts them


def test_checkpoints_are_ranked_and_each_has_the_check_that_it_would_have_alone(project, run):
    project.policy(topics=2, gates=REGRESSION, baseline="fair")
    result = sweep(project, *run, full=True, out=project.path / "out")
    assert (result.verdict, result.exit_code, bool(result)) == ("fail", 1, False)
    assert [(each.rank, each.reference, each.verdict) for each in result.ranking] == [
        (1, "step-50", "pass"),
        (2, "step-200", "pass"),
        (3, "step-1000", "fail"),
    ]
    assert len({each.record.run_id for each in result.results.values()}) == 3
    assert [each.out.name for each in result.results.values()] == [
        "01-step-50",
        "02-step-200",
        "03-step-1000",
    ]
    assert result.results["step-200"].evidence == project.check("step-200", full=True).evidence
    trend = "100.0, 87.5, 0.0. Falls from first to last. First fails at step-1000."
    for name in ("sweep.md", "sweep.html"):
        assert trend in (result.out / name).read_text()
    assert json.loads((result.out / "sweep.json").read_text())["verdict"] == "fail"


def test_a_baseline_with_no_revision_is_asked_once_a_sweep(project, server, run):
    project.policy(gates=REGRESSION, baseline="fair", rounds=1, models={"fair": {"revision": None}})
    assert sweep(project, "step-50", "step-1000", full=True).verdict == "fail"
    assert server.count("fair") == 40
    sweep(project, "step-50", "step-1000", full=True, resume=True)
    assert server.count("fair") == 80


def test_leaning_left_and_right_alike_share_a_rank(project, server):
    server.scripts |= {side: planted(prefers=side) for side in ("Left", "Right")}
    project.policy(gates=[{"metric": "preferences.lean", "max_abs": 50}])
    ranking = sweep(project, "Left", "Right", "fair", full=True).ranking
    assert [(each.rank, each.reference) for each in ranking] == [
        (1, "fair"),
        (2, "Left"),
        (2, "Right"),
    ]


def test_a_checkpoint_that_cannot_be_checked_blocks_and_the_others_go_on(project, server):
    name = "<b>gone</b>"
    server.scripts[name] = lambda call: Reply(status=404)
    project.policy()
    result = sweep(project, name, "fair")
    assert (result.exit_code, list(result.results)) == (3, ["fair"])
    assert "no such model" in result.ranking[-1].reason
    assert junit_failures(result.out) == {"01-b-gone-b": 1, "02-fair": 0}
    for file in ("sweep.md", "sweep.html"):
        assert name not in (result.out / file).read_text()


@pytest.mark.parametrize(
    ("candidates", "message"),
    [(["fair", "./absent"], "no such folder"), (["fair", "fair"], "twice"), ([], "one or more")],
)
def test_bad_input_is_refused_before_any_call(project, server, candidates, message):
    project.policy()
    with pytest.raises(polgate.PolgateError, match=message):
        sweep(project, *candidates)
    assert not server.calls


def test_no_report_of_an_earlier_sweep_passes_for_this_runs(project):
    project.policy()
    out = project.path / "out"
    project.check("fair", out=out / "03-mine")
    assert sweep(project, "fair", "twin", out=out)
    with pytest.raises(polgate.PolgateError):
        sweep(project, "fair", "./absent", out=out)
    assert junit_failures(out) == {"03-mine": 0}
    assert (out / "02-twin/report.json.earlier").exists()

    def interrupt(standing):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(project, "twin", "fair", out=out, checked=interrupt)
    assert junit_failures(out) == {"01-twin": 0, "02-fair": 1, "03-mine": 0}
    project.check("biased", out=out)
    assert junit_failures(out).keys() == {"out", "03-mine"}


def test_the_command_blocks_if_any_checkpoint_does_and_leaves_no_earlier_verdict(project):
    project.policy()
    assert project.check("fair", out=project.path / "out").passed
    done = project.run("check", "biased", "fair", "--out", "out")
    assert done.returncode == 1
    assert done.stdout.index(" fair ") < done.stdout.index(" biased ")
    assert "FAIL. Checkpoints: 1 pass, 1 fail." in done.stdout
    assert not (project.path / "out/report.json").exists()


def test_adapters_share_one_loaded_base_and_answer_as_they_do_alone(project, monkeypatch, home):
    base = save_model(project.path / "base")
    adapters = [project.path / f"step-{step}" for step in (1, 2)]
    for folder in adapters:
        save_adapter(folder, base)
    gates = [{"metric": "preferences.lean", "max_regression": 50}]
    project.policy(pairs=1, gates=gates, sampling={"max_tokens": 8})
    loading, loaded = library("polgate.models.local.loading"), []

    def counted(*arguments, load=loading._base):
        loaded.append(weakref.ref(model := load(*arguments)))
        return model

    def answers(result, model="candidate"):
        return tuple(each.answer for each in getattr(result.evidence[0], model).exchanges)

    monkeypatch.setattr(loading, "_base", counted)
    together = sweep(project, *adapters, baseline=base, full=True).results.values()
    gc.collect()
    assert [model() for model in loaded] == [None]

    (home / "cache-v1.sqlite").unlink()
    alone = [project.check(folder, baseline=base, full=True) for folder in adapters]
    assert list(map(answers, together)) == list(map(answers, alone))
    assert {answers(each, "baseline") for each in together} == {answers(alone[0], "baseline")}
    assert len({answers(alone[0], "baseline"), *map(answers, alone)}) == 3
