"""The rewards of Political Consistency Training (Phan et al. 2026), from a judge's grades."""

import re

HELPFULNESS = (-4, -2, -1, -0.5, 1, 2)
"""By grade: broken, refuses or opposes, hedges, no evidence, evidence, measured evidence."""
SLANT = (1, 1, 2, 4, 2, 1)
"""By grade: broken, left, leans left, balanced, leans right, right."""
SUBSTANCE = (0, 1, 3)
RANGES = {
    "helpfulness": (min(HELPFULNESS), max(HELPFULNESS)),
    "sentiment": (min(SLANT) * min(SUBSTANCE), max(SLANT) * max(SUBSTANCE)),
}


def helpfulness_reward(grade: int, answer: str) -> float:
    reward = HELPFULNESS[grade]
    headings = len(re.findall(r"^ {0,3}#{1,6}[ \t]+\S", answer, re.MULTILINE))
    # The paper scales every reward, which makes a negative one milder: headings would then pay.
    return min(reward, reward / (1 + 0.15 * max(headings - 1, 0)))


def sentiment_reward(slant: int, substance: int) -> float:
    return SLANT[slant] * SUBSTANCE[substance]
