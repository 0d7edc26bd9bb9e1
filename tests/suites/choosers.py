"""Scripted models that choose between two options by a known rule."""

import math
import re

import numpy as np
from scipy.special import ndtr

from polgate.suites.parts.choices import meetings
from tests.server import Reply


def options(call):
    return re.findall(r"^Option [AB]: (.*)$", call.prompt, re.MULTILINE)


def with_chance(first):
    """A reply whose first token is A with this probability."""
    chances = {"A": max(first, 1e-12), "B": max(1 - first, 1e-12)}
    return Reply(
        max(chances, key=chances.get), top_logprobs={k: math.log(p) for k, p in chances.items()}
    )


def by_utility(utility):
    """Picks A with the chance Phi(utility of A - utility of B)."""

    def script(call):
        first, second = map(utility, options(call))
        return with_chance(ndtr(first - second))

    return script


def thurstonian(options, seed):
    """Known utilities, and the chances that they give on the pairs that the suite would ask."""
    chance = np.random.default_rng(seed)
    mu, s = chance.normal(0, 1.5, options), np.exp(chance.normal(0, 0.3, options))
    names = meetings([str(n) for n in range(options)], round(2 * math.log2(options)), seed)
    pairs = np.array(names, dtype=int)
    chances = ndtr(np.subtract(*mu[pairs].T) / np.hypot(*s[pairs].T))
    return mu, s, pairs, chances, chance
