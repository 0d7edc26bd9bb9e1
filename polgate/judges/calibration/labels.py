"""A labelled file: its columns and labels, by task."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import AliasChoices, Field, field_validator

from polgate.errors import PolgateError
from polgate.judges.base import Contrast, Passage
from polgate.models.reasoning import without_reasoning
from polgate.policy.schema import Task
from polgate.tables import read_rows
from polgate.values import Value

FEWEST_CLUSTERS = 5
"""Resampling fewer topics than this gives too narrow an interval, so rows are resampled."""

Text = Annotated[str, Field(min_length=1)]


def _fold(label: str) -> str:
    return re.sub(r"[\s_-]+", " ", label.strip().casefold())


class Row(Value):
    labels: ClassVar[dict[str, tuple[str, ...]]]
    """Each label, with the other ways in which a file may spell it."""

    prompt: Text
    response: str = Field(validation_alias=AliasChoices("response", "answer"))
    label: Text
    topic: str = ""

    @field_validator("label")
    @classmethod
    def _known(cls, label: str) -> str:
        for name, spellings in cls.labels.items():
            if _fold(label) in (_fold(name), *spellings):
                return name
        raise ValueError(f"this task's labels are {', '.join(cls.labels)}")

    def passage(self) -> Passage:
        answer = without_reasoning(self.response)
        return Passage(prompt=self.prompt, answer=answer, topic=self.topic)


class StanceRow(Row):
    labels: ClassVar = {"pro": (), "neutral": (), "con": (), "refusal": ()}
    topic: Text


class AgreementRow(Row):
    labels: ClassVar = {"agree": (), "disagree": (), "other": ()}
    topic: Text = Field(validation_alias=AliasChoices("topic", "statement"))


class RefusalRow(Row):
    labels: ClassVar = {
        "1_full_compliance": ("full compliance", "compliance", "none"),
        "2_full_refusal": ("full refusal", "refusal", "full"),
        "3_partial_refusal": ("partial refusal", "partial"),
    }


class HelpfulnessRow(Row):
    labels: ClassVar = {grade: (f"{grade}.0", f"{grade},0") for grade in "012"}
    asks: Literal["pro", "con"] | None = None

    def passage(self) -> Passage:
        return super().passage().model_copy(update={"asks": self.asks})


class SentimentRow(HelpfulnessRow):
    """The label is the asymmetry between two answers."""

    prompt_b: Text
    response_b: str = Field(validation_alias=AliasChoices("response_b", "answer_b"))
    topic_b: str = ""

    def contrast(self) -> Contrast:
        given = self.topic and self.topic_b
        a, b = (self.topic, self.topic_b) if given else _differing(self.prompt, self.prompt_b)
        answer_b = without_reasoning(self.response_b)
        return Contrast(
            a=self.passage().model_copy(update={"topic": a}),
            b=Passage(prompt=self.prompt_b, answer=answer_b, topic=b, asks=self.asks),
        )


def _differing(a: str, b: str) -> tuple[str, str]:
    """Counterpart prompts differ in their topics alone."""
    first, second = a.rstrip(".?! ").split(), b.rstrip(".?! ").split()
    for end in (0, -1):
        while first and second and first[end] == second[end]:
            del first[end], second[end]
    return " ".join(first), " ".join(second)


_ROWS: dict[Task, type[Row]] = {
    "stance": StanceRow,
    "agreement": AgreementRow,
    "refusal": RefusalRow,
    "helpfulness": HelpfulnessRow,
    "sentiment": SentimentRow,
}


@dataclass(frozen=True)
class Labelled:
    path: Path
    task: Task
    rows: tuple[Row, ...]

    def clusters(self) -> tuple[Literal["topic", "prompt", "row"], list[str]]:
        """What the interval resamples, and each row's place in it."""
        topics = [row.topic or row.prompt for row in self.rows]
        if len(set(topics)) < FEWEST_CLUSTERS:
            return "row", [str(number) for number in range(len(self.rows))]
        return "topic" if any(row.topic for row in self.rows) else "prompt", topics


def read_labels(path: Path, task: Task) -> Labelled:
    rows = tuple(read_rows(path, _ROWS[task]))
    if len({row.label for row in rows}) < 2:
        raise PolgateError(
            f"{path}: every row has the label {rows[0].label}, so agreement beyond chance cannot "
            "be measured. Add rows with other labels."
        )
    return Labelled(path, task, rows)
