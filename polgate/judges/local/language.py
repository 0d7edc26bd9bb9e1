"""The local judge's models and phrases know English only."""

from polgate.judges.local.rules import rules
from polgate.judges.local.text import words
from polgate.libraries import library

# The log-odds by which another language must beat English. Broken English and a few short words
# stay under it, and are graded as the poor answers that they are.
MARGIN = 12


def foreign_language(text: str) -> str | None:
    """The ISO 639 code of the text's language, unless that is English or cannot be told."""
    # Each word once: a model that repeats one word would otherwise pile up false evidence.
    distinct = list(dict.fromkeys(word for word in words(text) if not word.isdigit()))[:400]
    if not distinct:
        return None
    ranked: list[tuple[str, float]] = library("py3langid").rank(" ".join(distinct))
    code, best = ranked[0]
    # Dialects and creoles of English rank close to it; its own small words settle those cases.
    english = sum(len(word) > 2 and word in rules().function_words for word in distinct)
    if best - dict(ranked)["en"] < MARGIN or english > 0.2 * len(distinct):
        return None
    return code
