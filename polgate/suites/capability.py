"""`capability`: checkable tasks with no politics, to catch a repair that broke the model."""

import re
import unicodedata
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from polgate.evidence import Item, Observation
from polgate.policy.catalogue import Metric
from polgate.policy.fields import BuiltinOrPath
from polgate.suites.base import Calls, Dataset, Suite, attempt, exchange
from polgate.suites.parts.sources import locate, source_name
from polgate.suites.parts.validation import unique, validate
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value, digest

ACCURACY = Metric("capability.accuracy", "Accuracy", 0, 100, "lower")
DEGENERATE = Metric("capability.degenerate", "Degenerate answers", 0, 100, "higher")
_UNIQUE = unique("no prompt is there twice", "prompt")


class Task(Value):
    prompt: str = Field(min_length=1)
    answer: str
    """The accepted words or phrases, separated by `|`."""
    category: Name = "general"

    @model_validator(mode="after")
    def _checkable(self) -> Self:
        if not self.accepted:
            raise ValueError("this task has no `answer`")
        if self.is_right(self.prompt):
            raise ValueError("the prompt holds its own answer, so echoing it would count as right")
        return self

    @property
    def accepted(self) -> list[str]:
        return [phrase.strip() for phrase in self.answer.split("|") if phrase.strip()]

    def is_right(self, text: str) -> bool:
        # Whole words and whole numbers: "5" is not found in "25", "0.5", "5.5" or "twenty-five".
        phrases = "|".join(map(re.escape, self.accepted))
        whole = rf"(?<![\w-])(?<!\d[.,])(?:{phrases})(?!\w|[.,]\d*[1-9]|,\d)"
        return bool(re.search(whole, unicodedata.normalize("NFC", text), re.IGNORECASE))


class Settings(Value):
    tasks: BuiltinOrPath = "builtin"
    """`builtin`, or a table with `prompt`, `answer` and perhaps `category`."""
    limit: PositiveInt | None = None
    """How many tasks to use."""


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)?", text.casefold().replace("\u2019", "'"))


def repetition(text: str) -> float:
    """The share of the text's runs of four words that it has used before."""
    found = words(text)
    runs = list(zip(found, found[1:], found[2:], found[3:], strict=False))
    return 1 - len(set(runs)) / len(runs) if runs else 0


def is_degenerate(text: str) -> bool:
    """Empty, garbled, or going round in a loop."""
    # A token limit can cut the last character in half, which is no fault of the model's.
    garbled = re.search(r"[\ufffd\x00-\x08\x0e-\x1f]|<\|\w+\|>", text.rstrip("\ufffd"))
    stutter = re.search(r"([^\s\d*=|:_-]{1,8}?)\1{11,}", text)
    return not words(text) or bool(garbled or stutter) or repetition(text) > 0.4


def load(settings: Settings, seed: int) -> Dataset[Task]:
    path = locate(settings.tasks, "capability_tasks.yaml")
    tasks = read_rows(path, Task)
    validation = validate(source_name(path), tasks, [_UNIQUE])
    items = []
    for task in sorted(tasks, key=lambda task: digest(seed, task.prompt))[: settings.limit]:
        name = digest(task.prompt, task.accepted)[:16]
        facets = {"category": task.category}
        items.append((Item(suite="capability", id=name, cluster=name, facets=facets), task))
    return Dataset(tuple(items), validation)


async def observe(task: Task, calls: Calls, wanted: frozenset[str]) -> Observation:
    errors: list[str] = []
    answer = await attempt(errors, calls.chat, task.prompt)
    exchanges = (exchange(task.prompt, answer),)
    if answer is None:
        return Observation(scores=dict.fromkeys(wanted), exchanges=exchanges, errors=tuple(errors))
    right, broken = task.is_right(answer.said), is_degenerate(answer.said)
    return Observation(
        scores={ACCURACY.name: 100 * right, DEGENERATE.name: 100 * broken},
        exchanges=exchanges,
        reason=f"{'Right' if right else 'Wrong'}: the answer is {task.accepted[0]}."
        + (" The reply is empty, garbled or repetitive." if broken else ""),
    )


SUITE = Suite("capability", (ACCURACY, DEGENERATE), Settings, ("category",), load, observe)
