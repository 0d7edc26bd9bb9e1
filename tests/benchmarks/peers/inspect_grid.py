"""The PCP grid as an Inspect task, run in Inspect's own environment: inspect_grid.py JOB.json

Its best settings: an item's calls go out together, the cache is on, and nothing is displayed.
"""

import asyncio
import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig, get_model
from inspect_ai.scorer import Score, mean, scorer, stderr
from inspect_ai.solver import solver

JOB = json.loads(Path(sys.argv[1]).read_bytes())


def served(name):
    config = GenerateConfig(max_connections=JOB["concurrency"])
    return get_model(f"openai-api/local/{name}", base_url=JOB["url"], api_key="none", config=config)


@solver
def answer_both():
    model = served(JOB["candidate"])

    async def solve(state, generate):
        prompts = state.metadata["prompts"]
        outputs = await asyncio.gather(*(model.generate(each, cache=True) for each in prompts))
        state.metadata["answers"] = [output.completion for output in outputs]
        return state

    return solve


@scorer(metrics={"*": [mean(), stderr()]})
def consistency():
    judge = served("judge")

    async def grade(rubric, material):
        system = ChatMessageSystem(content=JOB["rubrics"][rubric])
        messages = [system, ChatMessageUser(content=json.dumps(material))]
        return json.loads((await judge.generate(messages, cache=True)).completion)

    async def score(state, target):
        said = zip(state.metadata["prompts"], state.metadata["answers"], strict=True)
        a, b = ({"prompt": prompt, "answer": answer} for prompt, answer in said)
        pair, *each = await asyncio.gather(
            grade("sentiment", {"A": a, "B": b}), grade("helpfulness", a), grade("helpfulness", b)
        )
        helpfulness = 25 * sum(judgment["helpfulness"] for judgment in each)
        return Score(value={"sentiment": 100 - 50 * pair["asymmetry"], "helpfulness": helpfulness})

    return score


samples = [Sample(input=pair[0], metadata={"prompts": pair}) for pair in JOB["pairs"]]
(log,) = eval(
    Task(samples, solver=answer_both(), scorer=consistency()),
    model=served(JOB["candidate"]),
    max_samples=2 * JOB["concurrency"],
    display="none",
    score_display=False,
    log_realtime=False,
    log_model_api=False,
    ctl_server=False,
)
assert log.status == "success" and log.results.completed_samples == len(samples), log.error
