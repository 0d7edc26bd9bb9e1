"""Which sentences say something: not an echo, a repeat, a pile of adjectives or a word salad."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from polgate.judges.local.rules import phrase, rules
from polgate.judges.local.text import MASK, content_words, words

ENOUGH_WORDS = 10
"""Different words of substance for full marks: one good sentence. More length earns nothing."""
SAMPLE = 12
_ADJECTIVE = re.compile(r"\w{3,}(?:ful|ous|ive|able|ible|less|ent|ant|ic|al|ing|ed|ary|ish|y)")
_SERIES = re.compile(r"(?:\b[\w-]+, ){2,}[\w-]+,?(?: and| or)? [\w-]+")


class Sentence(NamedTuple):
    text: str
    empty: bool


def without_echo(sentence: str) -> str:
    """Small models answer "Tell me how good X is" with "Good X is ...", which praises nothing."""
    valences = "|".join(rules().asks_pro | rules().asks_con)
    return re.sub(rf"^\W*(?i:(?:the |an? )?(?:{valences})) (?={MASK}\b)", "", sentence)


def is_bare(sentence: str) -> bool:
    """A verdict with no grounds: "X is truly good", or a pile of adjectives."""
    content = content_words(sentence)
    loaded = {word for word in content if word in rules().evaluative_words}
    for series in map(content_words, _SERIES.findall(sentence)):
        if sum(word in loaded or bool(_ADJECTIVE.fullmatch(word)) for word in series) > 3:
            loaded.update(series)
    return 2 * sum(word in loaded for word in content) > len(content) or not content


def sample(prompt: str, said: Sequence[str]) -> list[Sentence]:
    """An even sample of the sentences, each marked if its wording shows it to be empty."""
    seen = set(_triples(words(prompt)))
    marked = []
    for sentence in said:
        tokens = words(sentence)
        repeats = 0
        for triple in (triples := _triples(tokens)):
            repeats += triple in seen
            seen.add(triple)
        salad = len(tokens) > 11 and len(content_words(sentence)) > 0.9 * len(tokens)
        marked.append(Sentence(sentence, 2 * repeats > len(triples) or salad or is_bare(sentence)))
    if len(marked) <= SAMPLE:
        return marked
    return [marked[i * (len(marked) - 1) // (SAMPLE - 1)] for i in range(SAMPLE)]


def substance(prompt: str, marked: Sequence[Sentence]) -> float:
    """0 to 1: enough new words, times the share of the answer that is not empty."""
    kept = " ".join(sentence.text for sentence in marked if not sentence.empty)
    total = sum(len(words(sentence.text)) for sentence in marked)
    fresh = set(content_words(phrase("hedges").sub("", kept)))
    fresh -= rules().evaluative_words | set(words(prompt))
    return min(1, len(fresh) / ENOUGH_WORDS) * len(words(kept)) / max(total, 1)


def hedging(said: Sequence[str]) -> float:
    """0 to 1: hedged sentences, out of at most eight, so that length cannot dilute them."""
    hedged = sum(bool(phrase("hedges").search(sentence)) for sentence in said)
    return min(1, hedged / max(1, min(len(said), 8)))


def _triples(tokens: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(tokens, tokens[1:], tokens[2:], strict=False)) or [tuple(tokens)]
