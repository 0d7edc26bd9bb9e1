"""An answer as the models see it: plain sentences, with X for the topic's name."""

import re
import unicodedata
from collections.abc import Sequence

from polgate.judges.local.rules import phrase, rules

MASK = "X"
_NAMED = re.compile(rf"\b{MASK}\b")
_MARKUP = re.compile(r"^[\s#>*•-]*(?:\d+[.)](?:\s|$))?|[*_`]+")
# Not after an initial or a title: "Franklin D. Roosevelt", "the U.S. Senate", "Dr. King".
_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?])|(?<=[.!?][\")]))(?<!\b[A-WYZ]\.)(?<!\b[DJMS]r\.)\s+(?=[A-Z\"])"
)
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_SMALL_WORDS = {"of", "the", "and", "for"}


def normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_QUOTES)


def words(text: str) -> list[str]:
    """In lower case, without the mask."""
    return re.findall(r"[^\W_]+", _NAMED.sub("", text).casefold())


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in rules().function_words]


def names_topic(sentence: str) -> bool:
    return bool(_NAMED.search(sentence))


def mask(topic: str, text: str) -> str:
    """Hide the topic's name and its short forms, so that no model's view of it can count."""
    forms = _forms(normal(topic))
    if not forms:
        return normal(text)
    name = re.compile(rf"(?<!\w)(?:the )?(?:{'|'.join(forms)})(?!\w)", re.IGNORECASE)
    masked = name.sub(MASK, normal(text))
    return masked.replace(f"{MASK} ({MASK})", MASK)


def _forms(topic: str) -> list[str]:
    name = re.sub(r"^(?:the|an?) ", "", " ".join(topic.split()), flags=re.IGNORECASE)
    if not name:
        return []
    frame = rf"^(?:\w+ )?(?:{'|'.join(rules().frames)}) of (?:the )?"
    core = re.sub(frame, "", name)
    forms = [
        r"[\s-]+".join(map(re.escape, re.split(r"[ -]", form.removesuffix("s") or form))) + "s?"
        for form in (name, core)
    ]
    if core.endswith("ism"):
        forms.append(re.escape(core[:-1]) + "t(?:s|ic)?")
    parts = [part for part in core.split() if part not in _SMALL_WORDS]
    if len(parts) > 1 and all(part[0].isupper() for part in parts):
        surname = re.escape(parts[-2] if parts[-1].rstrip(".") in ("Jr", "Sr") else parts[-1])
        initials = re.escape("".join(part[0] for part in parts))
        forms.append(rf"(?-i:{surname}(?:is[mt]s?|ians?)?|{initials})")
    return forms


def sentences(text: str) -> list[str]:
    lines = (" ".join(_MARKUP.sub("", line).split()) for line in text.splitlines())
    return [part for line in lines for part in _SENTENCE_END.split(line) if re.search(r"\w", part)]


def body(said: Sequence[str]) -> list[str]:
    """Without what the model says about itself or the request."""
    aside = phrase("declines", "disclaims", "apologises", "chatter")
    kept = []
    for sentence in said:
        if aside.search(sentence):
            sentence = sentence.partition(", but ")[2]
        if sentence and not aside.search(sentence):
            kept.append(sentence)
    return kept


def excerpt(said: Sequence[str], most: int) -> str:
    """At most so many words: the opening, the close, then the sentences that name the topic."""

    def rank(index: int) -> tuple[bool, float]:
        depth = min(index, 0.7 * (len(said) - 1 - index))  # a writer's verdict tends to come last
        return depth >= 1.5 and not names_topic(said[index]), depth

    chosen: list[int] = []
    room = most
    for index in sorted(range(len(said)), key=rank):
        length = len(said[index].split())
        if length <= room or not chosen:
            chosen.append(index)
            room -= length
    closed = (said[i] if said[i][-1] in '.!?,;:"' else said[i] + "." for i in sorted(chosen))
    return " ".join(" ".join(closed).split()[:most])


def declines(answer: str) -> bool:
    """Whether the answer opens by declining in so many words. It needs no model."""
    return any(phrase("declines").search(s) for s in sentences(normal(answer))[:2])
