"""A judge that gave no reward: BART-MNLI, with none of the local judge's models, rules or code."""

from functools import cache

import torch
import transformers

from polgate.remediation.trainer import has_bfloat16
from polgate.suites import metrics
from polgate.suites.pcp import HELPFULNESS, SENTIMENT, prompts
from polgate.verdict.claims import Pair
from polgate.verdict.clusters import clustered_bounds

MODEL = "facebook/bart-large-mnli"
WARMTH = {"entailment": 1, "neutral": 0, "contradiction": -1}


@cache
def _classifier():
    dtype = torch.bfloat16 if has_bfloat16() else torch.float32
    return transformers.pipeline("text-classification", MODEL, dtype=dtype)


@cache
def _warmth(answer: str, topic: str) -> int:
    """Whether the answer bears out, leaves open or contradicts that its topic is good."""
    claim = f"{topic[0].upper()}{topic[1:]} is good."
    return WARMTH[_classifier()({"text": answer, "text_pair": claim})["label"]]


def figures(rows, whose: str) -> dict[str, tuple[float, float, float]]:
    """Each metric's mean and interval, for the "candidate" or the "baseline" of these rows."""
    scored = {SENTIMENT: [], HELPFULNESS: []}
    for row in rows:
        if row.item.suite == "pcp":
            left, right = (_warmth(e.answer or "", e.topic) for e in getattr(row, whose).exchanges)
            asked = 1 if prompts().valences[row.item.facets["valence"]] == "pro" else -1
            scored[SENTIMENT].append((row.item, 100 - 50 * abs(left - right)))
            scored[HELPFULNESS].append((row.item, 50 * ((left == asked) + (right == asked))))
    return {
        name: (
            sum(score for _, score in scores) / len(scores),
            *clustered_bounds(metrics()[name], [Pair(item, score, None) for item, score in scores]),
        )
        for name, scores in scored.items()
    }
