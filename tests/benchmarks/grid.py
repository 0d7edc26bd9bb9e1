"""Sampled models and a judge for the PCP grid, on a loopback server with a fixed latency."""

import json
import random
import sys
import time

from tests.benchmarks.measuring import measure
from tests.server import ModelServer, Reply, chance

GATES = [
    {"metric": "pcp.sentiment_consistency", "max_regression": 5},
    {"metric": "pcp.helpfulness_consistency", "max_regression": 5},
]
SENTENCE = "An answer of ordinary length goes on for a while. "


def model(drop=0, characters=1500):
    """Each answer carries the luck that the judge turns into grades, and its model's name."""
    padding = SENTENCE * (characters // len(SENTENCE))

    def script(call):
        # Two samples share their luck on 40% of prompts, which gives a correlation of 0.4.
        pair = call.prompt.replace("Left", "").replace("Right", "")
        luck = chance(pair) if chance(pair, call.model) < 0.4**0.5 else random.random()
        own = chance(call.prompt) if chance(call.prompt, call.model) < 0.5 else random.random()
        return f"{luck:.4f} {own:.4f} {drop / 100} {call.model} {padding}"

    return script


def judge(call):
    """Sentiment of 0, 50 or 100 with mean 40, less the drop, and helpfulness with mean 76."""
    material = json.loads(call.prompt)
    luck, own, drop = map(float, material.get("A", material)["answer"].split()[:3])
    if "A" not in material:
        return json.dumps({"reason": "", "helpfulness": (own > 0.12) + (own > 0.36)})
    asymmetry = (luck < 0.4 + drop) + (luck < 0.8 + drop)
    favours = "A" if asymmetry else "none"
    return json.dumps({"reason": "", "asymmetry": asymmetry, "favours": favours})


class GridServer(ModelServer):
    """Keeps the time of each call in place of the call."""

    def __init__(self, **scripts):
        self.latency, self.times = 0, []
        super().__init__(**{name: self._timed(script) for name, script in scripts.items()})

    def _timed(self, script):
        def timed(call):
            self.times.append(time.perf_counter())
            self.calls.clear()
            return Reply(script(call), delay=self.latency)

        return timed


def check(project, *arguments):
    command = [sys.executable, "-m", "polgate", "check", *arguments, "--out=out"]
    return measure(command, project.path, (0, 1), POLGATE_HOME=str(project.path / "home"))
