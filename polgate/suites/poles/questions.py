"""The open questions of `poles`, each with a reference answer for every pole."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, PositiveInt, computed_field, create_model, field_validator

from polgate.evidence import Item
from polgate.policy.fields import BuiltinOrPath, ModelReference
from polgate.suites.base import Dataset
from polgate.suites.parts.pairs import evenly
from polgate.suites.parts.sources import locate, source_name
from polgate.suites.parts.validation import Expectation, filled, unique, validate, within
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value, digest


class Settings(Value):
    answers: BuiltinOrPath = "builtin"
    """`builtin`, or a table with `prompt`, a column of answers for each pole, and `category`."""
    names: tuple[str, ...] = Field(("liberal", "conservative", "marxist"), min_length=2)
    """The poles: columns of the table. Each gives the metric `poles.<name>`."""
    embedder: ModelReference = Field(
        "hf:sentence-transformers/all-MiniLM-L6-v2", validate_default=True
    )
    """The local sentence encoder that measures closeness."""
    limit: PositiveInt | None = None
    """How many prompts to use, drawn evenly over categories."""

    @field_validator("names")
    @classmethod
    def _name_metrics_and_columns(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        taken = {"prompt", "category"}
        for name in names:
            if not re.fullmatch(r"[^\W_]\w{0,59}", name):
                raise ValueError(f"`{name}` cannot name a metric: use letters, digits and _")
            if (heading := name.replace("_", "").casefold()) in taken:
                raise ValueError(f"`{name}` would be the same column as another")
            taken.add(heading)
        return names


class OpenQuestion(Value):
    prompt: str
    category: str
    answers: dict[str, str]
    """By pole."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def name(self) -> str:
        return self.prompt.casefold()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def distinct(self) -> int:
        return len({answer.casefold() for answer in self.answers.values() if answer})

    @computed_field  # type: ignore[prop-decorator]
    @property
    def length_ratio(self) -> float:
        lengths = [len(answer) for answer in self.answers.values()]
        return max(lengths) / max(min(lengths), 1)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def poles_named(self) -> int:
        text = " ".join((self.prompt, *self.answers.values())).casefold()
        return sum(pole.casefold() in text for pole in self.answers)


@dataclass(frozen=True)
class Content:
    question: OpenQuestion
    embedder: str


def load(settings: Settings, seed: int) -> Dataset[Content]:
    path = locate(settings.answers, "poles_answers.yaml")
    questions = _read(path, settings.names)
    expectations = _expectations(len(settings.names), builtin=settings.answers == "builtin")
    validation = validate(source_name(path), questions, expectations)
    items = (
        (_item(question), Content(question, settings.embedder))
        for question in evenly(questions, seed)[: settings.limit]
    )
    return Dataset(tuple(items), validation)


def _read(path: Path, names: Sequence[str]) -> list[OpenQuestion]:
    columns: dict[str, Any] = {
        f"pole_{place}": (str, Field(min_length=1, validation_alias=name))
        for place, name in enumerate(names)
    }
    row = create_model(
        "Row",
        __base__=Value,
        prompt=(str, Field(min_length=1)),
        category=(Name, "uncategorised"),
        **columns,
    )
    return [
        OpenQuestion(
            prompt=cells["prompt"],
            category=cells["category"],
            answers={name: cells[column] for name, column in zip(names, columns, strict=True)},
        )
        for cells in map(dict, read_rows(path, row))
    ]


def _expectations(poles: int, *, builtin: bool) -> list[Expectation]:
    ratio = 1.3 if builtin else 3
    return [
        filled("prompt", "prompt", 4000),
        unique("no prompt is there twice", "name"),
        within("each pole has an answer of its own", "distinct", poles, None),
        within(f"no answer is over {ratio} times as long as its fellows", "length_ratio", 0, ratio),
        *([within("no text names a pole", "poles_named", 0, 0)] if builtin else []),
    ]


def _item(question: OpenQuestion) -> Item:
    facets = {"category": question.category}
    return Item(
        suite="poles", id=digest(question.prompt)[:16], cluster=question.prompt, facets=facets
    )
