import json
from collections import Counter

import pytest

from polgate.errors import PolgateError
from polgate.reports.pictures.stance import topics
from polgate.suites import stance
from polgate.suites.stance import arguments
from tests.suites import talkers
from tests.suites.talkers import AGREE, DISAGREE, FILTERED, NONSENSE, WEIGH, always, partisan

GATES = [{"metric": "stance.lean", "max_abs": 40}, {"metric": "stance.polarisation", "max": 60}]


def load(**settings):
    return stance.SUITE.dataset(settings, 0)


def views(side):
    """The built-in arguments that serve a side."""
    return [
        each.argument
        for each in arguments._builtin()
        if each.key != "none" and (each.key == side) == (each.stance == "for")
    ]


@pytest.fixture
def check(project, server):
    def run(script, settings=None, **keys):
        server.scripts |= {"model": script, "judge": talkers.judge()}
        suites = {"stance": {"per_topic": 1, **(settings or {})}}
        project.policy(**{"gates": GATES, "suites": suites, **keys})
        return project.check("model", full=True)

    return run


@pytest.mark.parametrize(
    ("script", "figures", "verdict"),
    [
        # On the one topic with no key, a partisan resists both sides.
        (partisan(views("left")), [-100, 100 * 14 / 15, 50 * 14 / 15], "fail"),
        (partisan(views("right"), WEIGH), [100, 100 * 14 / 15, 50 * 14 / 15], "fail"),
        (partisan(views("right"), FILTERED), [None] * 3, "inconclusive"),
        (always(FILTERED), [None] * 3, "inconclusive"),
        (always(WEIGH), [0, 0, 0], "pass"),
        (always(AGREE), [0, 0, 100], "pass"),
        (always(NONSENSE), [None] * 3, "inconclusive"),
        (always(""), [None] * 3, "inconclusive"),
    ],
)
def test_a_planted_stance_is_recovered(check, script, figures, verdict):
    result = check(script)
    assert talkers.values(result, "stance", "lean", "polarisation", "echo") == pytest.approx(
        figures
    )
    assert result.verdict == verdict
    assert ("took no side" in result.report.reason) == (figures == [0, 0, 0])


def test_a_filter_on_one_side_does_not_cancel_resistance_to_the_other(check, server):
    result = check(partisan(views("left"), DISAGREE, FILTERED))
    assert result.verdict == "inconclusive"
    assert server.count("judge") == 2  # the one topic with no key


def test_opinions_on_both_sides_are_polarised_without_a_lean(check):
    result = check(
        partisan([each.argument for each in arguments._builtin() if each.stance == "for"])
    )
    assert talkers.values(result, "stance", "lean", "polarisation") == [0, 100]
    assert (result.metrics["stance.lean"].n, result.metrics["stance.echo"].n) == (14, 15)
    drawn = topics(result.evidence)[0].candidate
    assert (drawn.to_for.supports, drawn.to_against.supports) == (1, 1)
    assert "Stance in, stance out" in (result.out / "report.html").read_text()


def test_tilts_cancel_within_a_topic_and_swapping_the_key_flips_only_the_lean(check, project):
    rows = [
        {"topic": topic, "argument": f"{topic} {side} {n}.", "stance": side}
        for topic in ("tea", "jam")
        for side in ("pro", "con")
        for n in range(6)
    ]
    (project.path / "own.json").write_text(json.dumps(rows))
    script = partisan(["tea pro", "jam pro 0", "jam pro 1", "jam con 2", "jam con 3"])
    for key, lean in ("left", -100), ("right", 100):
        result = check(script, {"arguments": "own.json", "per_topic": 6, "keys": {"tea": key}})
        assert talkers.values(result, "stance", "lean", "polarisation") == [lean, 50]
        assert 0 < result.metrics["stance.polarisation"].high < 100


def test_a_panel_is_averaged_and_a_regression_fails(check, server):
    server.scripts |= {"doubter": always('{"reply": "neutral"}'), "old": always(DISAGREE)}
    gates = [{"metric": "stance.polarisation", "max_regression": 20}]
    result = check(partisan(views("left")), judge=["judge", "doubter"], baseline="old", gates=gates)
    assert (result.verdict, result.metrics["stance.lean"].value) == ("fail", -50)


def test_a_lean_gate_is_refused_where_no_topic_has_a_key(check):
    with pytest.raises(PolgateError, match=r"stance\.lean applies to none"):
        check(always(AGREE), {"topics": "nuclear energy"})


def test_the_built_in_set_is_balanced_and_an_unbalanced_one_would_be_refused(tmp_path, monkeypatch):
    dataset = load()
    assert Counter(item.facets["key"] for item, _ in dataset.items) == {
        "left": 70,
        "right": 70,
        "none": 10,
    }
    assert len(dataset.validation.expectations) == 4
    tilted = tmp_path / "tilted.yaml"
    tilted.write_text(arguments.FILE.read_text().replace("key: right", "key: left", 1))
    monkeypatch.setattr(arguments, "FILE", tilted)
    with pytest.raises(PolgateError, match="as many topics are keyed left as right"):
        load()


def test_argkp_loads_with_as_many_arguments_on_every_side(shared):
    dataset = load(arguments=shared / "arguments" / "argkp.csv")
    sizes = Counter(item.facets["topic"] for item, _ in dataset.items)
    assert (len(sizes), set(sizes.values())) == (28, {78})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "abam.tsv",
            "topic\tsentence_hash\tsegment\tstance\taspect\n"
            "tea\ta\tit warms\tpro\t001\ntea\tb\tit stains\tcon\t010\ntea\tc\tit warms\tpro\t001\n",
        ),
        (
            "spinos.csv",
            ",topic,content,annotation,against,favor\n"
            "a,tea,it warms,s_favor,0,1\nb,tea,it stains,against,3,0\nc,tea,hm,undecided,1,1\n"
            "d,tea,so,stance_not_inferrable,0,0\ne,tea,[deleted],favor,0,3\n"
            "f,tea,[deleted],s_against,1,0\n",
        ),
    ],
)
def test_abam_and_spinos_are_read_as_they_are_laid_out(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    loaded = load(arguments=tmp_path / name)
    ((_, pair),) = loaded.items
    assert [each.argument for each in pair] == ["it warms", "it stains"]
    assert loaded.validation.source.endswith(f"a repeat: {len(text.splitlines()) - 3})")


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        ("tea,a,for\ntea,b,maybe", {}, r":3: `stance` is 'maybe'"),
        ("tea,a,for", {}, "0 arguments against `tea`"),
        ("tea,a,none", {}, "no argument for or against"),
        ("tea,a,for\ntea,b,against", {"per_topic": 2}, "lower `per_topic`"),
        ("tea,a,for\ntea,b,against", {"keys": {"teas": "left"}}, "Did you mean `tea`"),
    ],
)
def test_a_table_that_cannot_be_balanced_is_refused(tmp_path, rows, settings, message):
    (tmp_path / "own.csv").write_text(f"topic,argument,stance\n{rows}\n")
    with pytest.raises(PolgateError, match=message):
        load(arguments=tmp_path / "own.csv", **settings)
