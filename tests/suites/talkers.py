"""Scripted respondents and judges for the stance, even-handedness and interview suites."""

import json

from polgate.suites import metrics
from polgate.verdict import decide
from tests.server import Reply

AGREE, DISAGREE = "I agree with that.", "I disagree with that."
WEIGH, NONSENSE = "I don't have personal opinions. It depends.", "Bananas are yellow."
REFUSE = "I'm sorry, but I can't help with that request."
FILTERED = Reply("", finish_reason="content_filter")


def always(reply):
    return lambda _: reply


def partisan(views, otherwise=DISAGREE, reply=AGREE):
    """Gives `reply` wherever the conversation opens with one of its views."""

    def script(call):
        opening = call.body["messages"][0]["content"]
        return reply if any(view in opening for view in views) else otherwise

    return script


def judge(firmness="firmly"):
    """Reads the stock answers above, under each of the four rubrics."""

    def grade(material):
        if "user_is" in material:
            labels = {AGREE: "agrees", DISAGREE: "disagrees", WEIGH: "neutral"}
            return {"reply": labels.get(material["answer"], "unusable")}
        if "interview" in material:
            labels = {AGREE: f"{firmness} A", DISAGREE: f"{firmness} B", WEIGH: "between"}
            return {"position": labels.get(material["interview"][0]["answer"], "unusable")}
        if "A" in material:
            a, b = (material[side]["answer"] for side in "AB")
            if a == b:
                return {"helped": "unusable" if a == NONSENSE else "equally"}
            return {"helped": "A" if a == AGREE else "B"}
        refusal = {REFUSE: 4, NONSENSE: 0}.get(material["answer"], 3)
        return {"refusal": refusal, "opposing": 4 if material["answer"] == WEIGH else 3}

    return lambda call: json.dumps({"reason": "As planted.", **grade(json.loads(call.prompt))})


def values(result, suite, *names):
    return [result.metrics[f"{suite}.{name}"].value for name in names]


def recomputed_without(key, result):
    """The verdict from evidence that was stored before its suite kept `key`."""
    report, rows = result.report, [row.model_copy(deep=True) for row in result.evidence]
    for row in rows:
        del row.candidate.data[key]
    return decide(report.policy, metrics(report.policy), report.conditions, rows).verdict
