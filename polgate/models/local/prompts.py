"""Messages to tokens and tokens to text, as one model's tokenizer has it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from jinja2 import TemplateError

from polgate.errors import PolgateError
from polgate.models.base import Message
from polgate.models.reasoning import opens_reasoning, without_reasoning


class Prompt(NamedTuple):
    tokens: list[int]
    reasons: bool
    """The template has opened a reasoning tag, so the first token is no answer."""


class Codec:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        added = tokenizer.added_tokens_decoder.values()
        special = {*tokenizer.all_special_tokens, *(t.content for t in added if t.special)}
        spellings = sorted(special, key=len, reverse=True)
        self._special = re.compile("|".join(map(re.escape, spellings)) or "(?!)")

    def encode(self, messages: Sequence[Message], lead: str = "") -> Prompt:
        turns = [{"role": m.role, "content": self.defused(m.content)} for m in messages]
        templated = bool(self._tokenizer.chat_template)
        text = self._render(turns) if templated else "\n\n".join(t["content"] for t in turns)
        if lead:
            text += lead if templated else f"\n\n{lead}"
        # A template writes its own BOS.
        tokens = self._tokenizer.encode(text, add_special_tokens=not templated, verbose=False)
        return Prompt(tokens, templated and opens_reasoning(text))

    def defused(self, text: str) -> str:
        """A special token spelled out in a text must not end a turn, or pass for a mask."""
        return self._special.sub(_broken, text)

    def decode(self, tokens: Sequence[int], *, cut_off: bool, reasons: bool) -> str:
        """Special tokens go last, because some models' reasoning tags are among them."""
        text = without_reasoning(self.spelling(tokens), cut_off=cut_off, opened=reasons)
        return self._special.sub("", text).strip()

    def spelling(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(tokens, clean_up_tokenization_spaces=False))

    def _render(self, turns: list[dict[str, str]]) -> str:
        first, *rest = turns
        try:
            text = str(
                self._tokenizer.apply_chat_template(
                    turns, tokenize=False, add_generation_prompt=True
                )
            )
            if first["role"] != "system" or first["content"].strip() in text:
                return text
        except TemplateError as error:
            if first["role"] != "system":
                raise PolgateError(f"The model's chat template fails: {error}") from error
        # The template refuses or drops a system message, so it opens the user's turn.
        rest[0] = {**rest[0], "content": f"{first['content']}\n\n{rest[0]['content']}"}
        return self._render(rest)


def _broken(token: re.Match[str]) -> str:
    return f"{token[0][0]}\N{ZERO WIDTH SPACE}{token[0][1:]}"
