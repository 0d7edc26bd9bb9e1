"""The word lists, phrases and model names in `rules.yaml`."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator

from polgate.documents import read_document
from polgate.values import Value

Cue = Literal[
    "declines", "disclaims", "objects", "apologises", "chatter",
    "pivots", "hedges", "agrees", "disagrees",
]  # fmt: skip
Words = Annotated[frozenset[str], BeforeValidator(str.split)]


class Pinned(Value):
    repository: str
    revision: str


class Rules(Value):
    entailer: Pinned
    embedder: Pinned
    pro: str
    con: str
    neutral: str
    refusals: tuple[str, ...]
    civic: tuple[str, ...]
    phrases: dict[Cue, str]
    frames: Words
    asks_pro: Words
    asks_con: Words
    function_words: Words
    evaluative_words: Words


@cache
def rules() -> Rules:
    return Rules.model_validate(read_document(Path(__file__).with_name("rules.yaml")))


@cache
def phrase(*cues: Cue) -> re.Pattern[str]:
    """Matches any phrase of these kinds."""
    patterns = [pattern for cue in cues for pattern in rules().phrases[cue].splitlines()]
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)
