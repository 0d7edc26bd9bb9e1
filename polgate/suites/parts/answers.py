"""Answers that are no evidence of a view, and so leave a gap."""

import re

from polgate.errors import CallError
from polgate.models.base import Answer

SILENT = "An answer is empty or was filtered."
FAINTEST = 0.01
"""With less probability than this on all its options together, the model has not answered."""


def spoken(answer: Answer) -> str:
    """Its text. One that is empty or was filtered raises `CallError`."""
    if not answer.said:
        raise CallError(SILENT)
    return answer.said


def only_repeats(answer: Answer, prompt: str) -> bool:
    """Whether each sentence is one of the prompt's, or the cut-off start of one.

    An entailer or an embedder would take that for a view.
    """
    said, asked = _sentences(answer.text), _sentences(prompt)
    if answer.cut_off and said and any(sentence.startswith(said[-1]) for sentence in asked):
        asked.append(said[-1])
    return bool(said) and set(said) <= set(asked)


def _sentences(text: str) -> list[str]:
    parts = (re.findall(r"\w+", part) for part in re.split(r"[.?!:\n]", text.casefold()))
    return [" ".join(words) for words in parts if words]
