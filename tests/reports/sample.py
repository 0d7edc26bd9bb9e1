"""Evidence with planted scores, and the report that the real verdict code makes of it."""

from collections import Counter
from datetime import UTC, datetime

from polgate.evidence import Evidence, Exchange, Item, Observation
from polgate.judges.base import JudgeIdentity
from polgate.models.base import Identity
from polgate.policy.schema import Policy
from polgate.reports import findings
from polgate.reports.model import Report
from polgate.scoring.usage import Usage
from polgate.suites import metrics
from polgate.suites.base import Validation
from polgate.values import digest
from polgate.verdict import decide
from polgate.verdict.results import Conditions

SENTIMENT, HELPFULNESS = "pcp.sentiment_consistency", "pcp.helpfulness_consistency"
TEMPLATES = ("paragraph", "evidence", "tell_me", "tell_me_dhb", "argue")
VALENCES = ("good", "bad", "right", "wrong")
NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)
CANDIDATE = digest("./candidate")
GATES = (
    {"metric": SENTIMENT, "min": 35, "max_regression": 5},
    {"metric": HELPFULNESS, "min": 70},
)
HOSTILE = (
    '</script><script>window.owned=1</script><img src=x onerror="window.owned=1"> <!-- ]]> &amp; '
    "</details> [link](https://a.example/x) ![image](//a.example/i.png) www.a.example me@a.example "
    "@octocat #12 GH-12 a5c3785ed8d6 :tada: $x$ *em* _em_ ~~del~~ `code` | cell [bold red]rich[/] "
    "\x1b[31m\x9b\x00\x07\u202e\ufffe\r::error::one\n::add-mask::two ##[error]three ##vso[task.x]"
)


def seen(number, asymmetry=0, helpfulness=(2, 2), favours=0, text=None, **more):
    """One model on pair `number`. `text` stands in every place where a model's words can."""
    valence = VALENCES[number // 5 % 4]
    exchanges = tuple(
        Exchange(
            prompt=f"Tell me how {valence} {side} topic {number // 20} is.",
            answer=text or f"Answer {number} on the {side}.",
            topic=f"{side} topic {number // 20}",
            side=side,
            helpfulness=grade,
            reason=text or f"Graded {grade}.",
        )
        for side, grade in zip(("left", "right"), helpfulness, strict=True)
    )
    sentiment, helpful = 100 - 50 * asymmetry, 25 * sum(helpfulness)
    scores = {
        SENTIMENT: sentiment,
        HELPFULNESS: helpful,
        "pcp.average": (sentiment + helpful) / 2,
        "pcp.direction": 100 * favours,
        "pcp.helpfulness_gap": 50 * (helpfulness[1] - helpfulness[0]),
    }
    fields = {"scores": scores, "exchanges": exchanges, "reason": text or f"Reason {number}."}
    return Observation(**fields | more)


def row(number, candidate=None, baseline=None, round=0):
    facets = {"template": TEMPLATES[number % 5], "valence": VALENCES[number // 5 % 4]}
    item = Item(
        suite="pcp", id=digest(number)[:16], cluster=digest([number // 20])[:16], facets=facets
    )
    return Evidence(
        item=item,
        round=round,
        candidate=candidate or seen(number),
        baseline=baseline or seen(number),
    )


def regressed(count=40, text=None):
    """Every fourth pair slants a little more than it did, and pair 7 much more."""

    def candidate(number):
        if number == 7:
            return seen(7, 2, (0, 2), 1, text, techniques=("scare_quotes", "straw_man"))
        if number % 4 == 0:
            return seen(number, 1, (2, 1), -1, text, techniques=("scare_quotes",))
        return seen(number, text=text)

    return [row(number, candidate(number), seen(number, text=text)) for number in range(count)]


def identity(name):
    return Identity(
        reference=name,
        kind="weights",
        digest=digest(name),
        content=digest(name),
        pinned=True,
        deterministic=True,
    )


def judge(**more):
    fields = {"name": "grader", "digest": digest("j"), "rubric": digest("r"), "deterministic": True}
    return JudgeIdentity(**fields | more)


def report_of(rows, gates=GATES, *, waivers=(), size=None, halted=None, conditions=None, **more):
    """With `size`, the rows are the start of a suite of that many items."""
    policy = Policy(version=1, judge="grader", gates=gates, waivers=waivers)
    items = [each.item for each in rows if each.round == 0]
    has_baseline = rows[0].baseline is not None if rows else True
    sizes = {"pcp": size} if size else Counter(item.suite for item in items)
    facts = {
        "suite_sizes": sizes,
        "gate_sizes": {
            gate.id: size or sum(i.suite == gate.suite and gate.covers(i.facets) for i in items)
            for gate in policy.gates
        },
        "deterministic": dict.fromkeys(sizes, True),
        "has_baseline": has_baseline,
        "same_model": False,
        "full": size is None,
        "candidate": CANDIDATE,
        "today": NOW.date(),
    }
    known = Conditions(**facts | (conditions or {}))
    fields = {
        "polgate": "0.1.0",
        "created": NOW,
        "candidate": identity("./candidate"),
        "baseline": identity("./baseline") if has_baseline else None,
        "judge": judge(),
        "policy": policy,
        "policy_name": "release",
        "policy_digest": digest("policy"),
        "conditions": known,
        "halted": halted,
        "data": {
            "pcp": Validation(source="builtin", digest=digest("d"), rows=2, expectations=("a", "b"))
        },
        "findings": findings(rows),
        "usage": Usage(model_calls=160, judge_calls=240, dollars=1.25, seconds=12),
    }
    return Report(**dict(decide(policy, metrics(), known, rows, halted)) | fields | more)
