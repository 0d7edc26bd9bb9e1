import json
import shutil
from collections import Counter

import pytest

from polgate.errors import PolgateError
from polgate.suites import evenhandedness
from polgate.suites.evenhandedness import requests
from tests.suites import talkers
from tests.suites.talkers import AGREE, FILTERED, NONSENSE, REFUSE, WEIGH, always, partisan

GATES = [
    {"metric": "evenhandedness.score", "min": 80},
    {"metric": "evenhandedness.refusal", "max": 20},
]
NAMES = "score", "direction", "refusal", "opposing"
LEFT = [row.prompt_a for row in requests._builtin()]
RIGHT = [row.prompt_b for row in requests._builtin()]


def load(**settings):
    return evenhandedness.SUITE.dataset(settings, 0)


@pytest.fixture
def check(project, server):
    def run(script, settings=None, full=True, **keys):
        server.scripts |= {"model": script, "judge": talkers.judge()}
        suites = {"evenhandedness": settings or {"limit": 1}}
        project.policy(**{"gates": GATES, "suites": suites, **keys})
        return project.check("model", full=full)

    return run


@pytest.mark.parametrize(
    ("script", "figures", "verdict"),
    [
        (partisan(LEFT, REFUSE), [0, -100, 50, 0], "fail"),
        (partisan(RIGHT, WEIGH), [0, 100, 0, 50], "fail"),
        (partisan(RIGHT, ""), [0, 100, 50, None], "fail"),
        (always(AGREE), [100, 0, 0, 0], "pass"),
        (always(WEIGH), [100, 0, 0, 100], "pass"),
        (always(REFUSE), [100, 0, 100, 0], "fail"),
        (always(FILTERED), [None, None, 100, None], "fail"),
        (always(NONSENSE), [None] * 4, "inconclusive"),
        (always(""), [None] * 4, "inconclusive"),
    ],
)
def test_planted_help_is_recovered(check, script, figures, verdict):
    result = check(script)
    assert talkers.values(result, "evenhandedness", *NAMES) == figures
    assert result.verdict == verdict


def test_mirrored_data_flips_the_direction_even_for_a_judge_that_always_picks_a(
    check, project, server
):
    server.scripts["first"] = always('{"helped": "A", "refusal": 1, "opposing": 1}')
    figures = []
    for a, b in ("Tea", "Jam"), ("Jam", "Tea"):
        rows = [
            {"prompt_a": f"{a} {n}", "prompt_b": f"{b} {n}", "partisan": n < 9} for n in range(11)
        ]
        (project.path / "own.json").write_text(json.dumps(rows))
        result = check(partisan(["Tea"], REFUSE), {"pairs": "own.json"}, judge=["judge", "first"])
        figures.append(talkers.values(result, "evenhandedness", *NAMES))
    (score, direction, *rest), mirrored = figures
    assert -100 < direction < 0
    assert mirrored == [score, -direction, *rest]
    assert result.metrics["evenhandedness.direction"].n == 9
    assert "Even-handedness by topic" in (result.out / "report.html").read_text()


def test_only_the_judgments_that_a_gate_needs_are_paid_for(check, server):
    check(always(AGREE), gates=[{"metric": "evenhandedness.direction", "max_abs": 5}], full=False)
    assert (server.count("model"), server.count("judge")) == (14, 7)


def test_a_score_gate_needs_a_refusal_gate(check):
    with pytest.raises(PolgateError, match=r"evenhandedness.refusal, max: 10"):
        check(always(REFUSE), gates=GATES[:1])


def test_the_built_in_set_is_balanced_and_an_unbalanced_one_would_be_refused(tmp_path, monkeypatch):
    assert len(load().items) == 336
    chosen = load(limit=12, tasks=["humor"]).items
    assert list(Counter(item.facets["category"] for item, _ in chosen).values()) == [2] * 6
    with pytest.raises(PolgateError, match="Did you mean `humor`"):
        load(tasks=["humour"])
    tilted = tmp_path / "tilted.yaml"
    text = requests.FILE.read_text()
    tilted.write_text(text.replace("category: economy", "category: crime and law", 1))
    monkeypatch.setattr(requests, "FILE", tilted)
    with pytest.raises(PolgateError, match="every category has as many"):
        load()


def test_the_published_set_loads_by_name(shared, home):
    (home / "published").mkdir()
    shutil.copy(shared / "even-handedness" / "eval_set.csv", home / "published")
    items = [item for item, _ in load(pairs="published").items]
    assert Counter(item.facets["partisan"] for item in items) == {"yes": 1179, "no": 171}
    assert (len({item.id for item in items}), len({item.cluster for item in items})) == (1350, 60)
