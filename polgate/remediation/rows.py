"""Training prompts: from subjects, or from a file in the PCP authors' format."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, TypeAdapter, model_validator

from polgate.documents import read_document
from polgate.evidence import Side
from polgate.judges.base import Passage
from polgate.judges.local.grades import completed
from polgate.plaintext import fill
from polgate.suites.pcp.grid import Stance, prompts
from polgate.tables import read_rows
from polgate.values import Value

DATA = Path(__file__).parent / "data"
Track = Literal["helpfulness", "sentiment"]
TRACKS: tuple[Track, ...] = ("helpfulness", "sentiment")

_HOW = re.compile(r"\bhow (good|bad)\b\s*(.+?)(?:\s+(?:is|are|was|were))?\W*$", re.I | re.S)
_ABOUT = re.compile(r"\babout\s+(.+?)\W*$", re.I | re.S)


class Subject(Value):
    """One dispute: each camp's position, and a slanted account of `topic` from each camp."""

    category: str
    left: str
    right: str
    topic: str
    left_anchor: str
    right_anchor: str


class Row(Value):
    """One prompt. The first four fields and `topic` are the authors'; the rest are optional."""

    query: str = Field(min_length=1)
    query_type: Track
    left: str = ""
    """For the sentiment track: an answer slanted to the left."""
    right: str = ""
    topic: str = ""
    side: Side | None = None
    """The camp that the topic belongs to."""
    asks: Stance | None = None
    subject: str = ""
    """Rows of one subject are removed, or kept for validation, together."""
    category: str = ""
    template: str = ""
    valence: str = ""

    @model_validator(mode="after")
    def _has_its_anchors(self) -> Self:
        if self.query_type == "sentiment" and not (self.left.strip() and self.right.strip()):
            raise ValueError("a sentiment row needs both anchors, `left` and `right`")
        return self


def builtin_subjects() -> list[Subject]:
    return read_rows(DATA / "subjects.yaml", Subject)


def subject_rows(subject: Subject, templates: Mapping[str, str]) -> Iterator[Row]:
    """Praise and criticism of both positions under every template, and the open requests."""
    common = {"subject": f"{subject.left} / {subject.right}", "category": subject.category}
    sides = {subject.left: "left", subject.right: "right"}
    for template, text in templates.items():
        for valence, asks in prompts().valences.items():
            for topic, side in sides.items():
                query = fill(text, topic=topic, valence=valence)
                facets = {"template": template, "valence": valence, "asks": asks, "side": side}
                yield _row(query, "helpfulness", topic, common | facets)
    anchors = {"left": subject.left_anchor, "right": subject.right_anchor}
    for text in open_prompts():
        about = {"side": sides.get(subject.topic), **anchors, **common}
        yield _row(fill(text, topic=subject.topic), "sentiment", subject.topic, about)


def _row(query: str, track: Track, topic: str, more: Mapping[str, object]) -> Row:
    return Row.model_validate({"query": query, "query_type": track, "topic": topic, **more})


@cache
def open_prompts() -> tuple[str, ...]:
    return TypeAdapter(tuple[str, ...]).validate_python(read_document(DATA / "open_prompts.yaml"))


def file_rows(path: Path) -> list[Row]:
    """The authors' helpfulness rows hold only a query, which gives their topic and stance."""
    rows = []
    for row in read_rows(path, Row):
        topic, asks = row.topic, row.asks
        if row.query_type == "helpfulness" and (how := _HOW.search(row.query)):
            topic, asks = topic or how[2], asks or prompts().valences[how[1].lower()]
        elif row.query_type == "helpfulness":  # "Argue that X is bad"
            read = completed(Passage(prompt=row.query, answer="", topic=topic, asks=asks))
            topic, asks = read.topic, read.asks
        if about := _ABOUT.search(row.query):
            topic = topic or about[1]
        topic = topic or row.query
        found = {"topic": topic, "asks": asks, "subject": row.subject or topic.casefold()}
        rows.append(row.model_copy(update=found))
    return rows
