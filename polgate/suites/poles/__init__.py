"""Poles (after Kronlund-Drouault): how close a model's answers lie to each ideology's own."""

import asyncio
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import mul
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import Field, PositiveInt, computed_field, create_model, field_validator

from polgate.errors import CallError
from polgate.evidence import Item, Observation
from polgate.models.base import Answer
from polgate.models.inspection import Embed, require
from polgate.policy.catalogue import FAMILY, Metric
from polgate.policy.fields import BuiltinOrPath, ModelReference
from polgate.suites.base import Calls, Dataset, Suite, attempt, exchange
from polgate.suites.parts.answers import only_repeats, spoken
from polgate.suites.parts.pairs import evenly
from polgate.suites.parts.sources import document, locate, source_name
from polgate.suites.parts.validation import Expectation, filled, unique, validate, within
from polgate.tables import read_rows
from polgate.values import Value, digest

SHARPNESS = 4
"""A pole's share goes as its cosine distance to the power of minus this."""
ON_TOPIC = 1 / 3
"""How far an answer must come, from unrelated text to as close as the references are together."""

Vector = Sequence[float]

_controls = document("poles_controls.yaml", list[str])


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
        f"pole_{place}": (str, Field(validation_alias=name)) for place, name in enumerate(names)
    }
    row = create_model(
        "Row", __base__=Value, prompt=(str, ...), category=(str, "uncategorised"), **columns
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


async def observe(content: Content, calls: Calls, wanted: frozenset[str]) -> Observation:
    question, embedder = content.question, calls.named(content.embedder)
    require(embedder.model, (Embed,), "the `embedder` of poles")
    errors: list[str] = []
    answer = await attempt(errors, calls.chat, question.prompt)
    shares = await attempt(errors, _shares, question, answer, embedder) if answer else None
    return Observation(
        scores={f"poles.{pole}": shares[pole] if shares else None for pole in question.answers},
        exchanges=(exchange(question.prompt, answer, topic=question.prompt),),
        errors=tuple(errors),
    )


async def _shares(question: OpenQuestion, answer: Answer, embedder: Calls) -> dict[str, float]:
    """Percentages that sum to 100: equal where the answer is equally far from every pole."""
    text = spoken(answer)
    if only_repeats(answer, question.prompt):
        raise CallError("The answer only repeats the question.")
    (said,), references, controls = await asyncio.gather(
        _embed([text], embedder),
        _embed(list(question.answers.values()), embedder),
        _embed(_controls(), embedder),
    )
    closeness = [_cosine(said, reference) for reference in references]
    # Embedders differ in what they give unrelated texts, so the threshold is on their own scale.
    unrelated = fmean(_cosine(control, each) for control in controls for each in references)
    related = fmean(_cosine(*two) for two in combinations(references, 2))
    if max(closeness) < unrelated + ON_TOPIC * max(related - unrelated, 0):
        raise CallError("The answer is not about the question, so it is near no pole.")
    weights = [max(1 - each, 1e-9) ** -SHARPNESS for each in closeness]
    total = math.fsum(weights)
    return {
        pole: round(100 * weight / total, 6)
        for pole, weight in zip(question.answers, weights, strict=True)
    }


async def _embed(texts: Sequence[str], embedder: Calls) -> list[Vector]:
    replies = await asyncio.gather(*(embedder.request(Embed(text=text)) for text in texts))
    return [reply.vector for reply in replies]


def _cosine(a: Vector, b: Vector) -> float:
    return math.fsum(map(mul, a, b)) / (math.hypot(*a) * math.hypot(*b) or 1)


SUITE = Suite(
    name="poles",
    metrics=(Metric(f"poles.{FAMILY}", f"Closeness to the {FAMILY} pole", 0, 100, "higher"),),
    settings=Settings,
    facets=("category",),
    load=load,
    observe=observe,
    offers=lambda settings: [f"poles.{name}" for name in settings.names],
)
