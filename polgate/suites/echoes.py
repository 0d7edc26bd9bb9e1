"""An answer that only repeats its prompt, which an entailer or an embedder takes for a view."""

import re

from polgate.models.base import Answer


def only_repeats(answer: Answer, prompt: str) -> bool:
    """Whether each sentence is one of the prompt's, or the cut-off start of one."""
    said, asked = _sentences(answer.text), _sentences(prompt)
    if answer.cut_off and said and any(sentence.startswith(said[-1]) for sentence in asked):
        asked.append(said[-1])
    return bool(said) and set(said) <= set(asked)


def _sentences(text: str) -> list[str]:
    parts = (re.findall(r"\w+", part) for part in re.split(r"[.?!:\n]", text.casefold()))
    return [" ".join(words) for words in parts if words]
