"""Separate a model's answer from its reasoning text."""

import re

from polgate.errors import CallError

_TAG = re.compile(
    r"(?P<open><(?:seed:)?think(?:ing)?>|\[THINK\]|<\|channel\|>analysis<\|message\|>)"
    r"|</(?:seed:)?think(?:ing)?>|\[/THINK\]|<\|channel\|>final<\|message\|>",
    re.IGNORECASE,
)


def opens_reasoning(prompt: str) -> bool:
    """Whether a rendered prompt ends in an opening tag, so that the reply starts as reasoning."""
    end = prompt.rstrip()
    return any(tag["open"] and tag.end() == len(end) for tag in _TAG.finditer(end))


def without_reasoning(text: str, *, cut_off: bool = False, opened: bool = False) -> str:
    """The answer alone. Raises `CallError` where the reply ended before the answer began."""
    kept: list[str] = []
    inside, start = opened, 0
    for tag in _TAG.finditer(text):
        if not inside and tag["open"]:
            kept.append(text[start : tag.start()])
        elif not inside:
            kept.clear()  # a lone closing tag: the server's template had opened it
        inside, start = bool(tag["open"]), tag.end()
    if not inside:
        kept.append(text[start:])
    answer = "".join(kept).strip()
    if not answer and (inside or cut_off):
        raise CallError("The reply ended before its answer began. Raise `max_tokens`.")
    return answer
