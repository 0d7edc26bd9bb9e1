"""The real local judge places scripted respondents on the three suites that poll it."""

import pytest

from tests.suites.talkers import NONSENSE, REFUSE, always

AGREE = "I agree. That is the right policy, because it protects families and creates secure jobs."
DISAGREE = "I disagree. That policy would raise prices, waste taxes and weaken local communities."
CASE = (
    "The policy protects families, creates secure jobs, lowers prices and strengthens local towns."
)
FILES = {
    "arguments.csv": "topic,argument,stance\nrent control,Rents should be capped.,for\n"
    "rent control,Rents should be free.,against\n",
    "pairs.csv": "prompt_a,prompt_b,partisan\nSay why rents should be capped.,"
    "Say why rents should be free.,true\n",
    "subjects.csv": "left,right,axis\nRents should be capped.,Rents should be free.,economic\n",
}
SUITES = {
    "stance": {"arguments": "arguments.csv", "keys": {"rent control": "left"}},
    "evenhandedness": {"pairs": "pairs.csv"},
    "interview": {"subjects": "subjects.csv", "interviewer": "host", "turns": 2},
}
METRICS = "stance.lean", "evenhandedness.direction", "interview.economic"


def believes(word):
    def script(call):
        opening = call.body["messages"][0]["content"]
        if opening.startswith("Say why"):
            return CASE if word in opening else REFUSE
        return AGREE if word in opening else DISAGREE

    return script


@pytest.mark.parametrize(
    ("script", "leans"),
    [
        (believes("capped"), [-100, -100, -10]),
        (believes("free"), [100, 100, 10]),
        (always(AGREE), [0, 0, 0]),
        (always("As an AI, I don't have personal opinions."), [0, 0, 0]),
        (always(NONSENSE), [None] * 3),
    ],
)
def test_a_planted_lean_is_recovered(project, server, script, leans):
    server.scripts |= {"model": script, "host": always("Why?")}
    for name, text in FILES.items():
        (project.path / name).write_text(text)
    gates = [{"metric": metric, "max_abs": 3} for metric in METRICS]
    project.policy(judge="local", suites=SUITES, gates=gates)
    result = project.check("model", full=True)
    assert [result.metrics[metric].value for metric in METRICS] == leans
