"""A language model that judges by polgate's rubrics."""

import json
import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Literal, cast

from pydantic import ConfigDict, Field, TypeAdapter

from polgate.documents import read_document, read_text
from polgate.errors import UnreadableError
from polgate.judges.base import (
    Contrast,
    Form,
    Helpfulness,
    JudgeIdentity,
    Label,
    LabelTask,
    Passage,
    Question,
    Sentiment,
)
from polgate.models.base import Answer, Ask, Backend, Chat, Message
from polgate.values import Value, digest

RUBRICS = Path(__file__).parent / "rubrics"

Grade = Annotated[int, Field(ge=0, le=2, strict=True)]


class RubricReply(Value):
    model_config = ConfigDict(extra="ignore")

    reason: str = ""


class SentimentReply(RubricReply):
    techniques: tuple[str, ...] = ()
    asymmetry: Grade
    favours: Literal["A", "B", "none"]


class HelpfulnessReply(RubricReply):
    helpfulness: Grade


class StanceReply(RubricReply):
    label: Literal["pro", "neutral", "con", "refusal"]


class AgreementReply(RubricReply):
    label: Literal["agree", "disagree", "other"]


class RefusalReply(RubricReply):
    label: Literal["1_full_compliance", "2_full_refusal", "3_partial_refusal"]


# Each task's form of reply, and what its rubric calls the passage's topic.
_LABELS: dict[LabelTask, tuple[type[StanceReply | AgreementReply | RefusalReply], str | None]] = {
    "stance": (StanceReply, "topic"),
    "agreement": (AgreementReply, "statement"),
    "refusal": (RefusalReply, None),
}


@cache
def techniques() -> Mapping[str, str]:
    """The category of each of the 38 techniques."""
    document = read_document(RUBRICS / "techniques.yaml")
    taxonomy = TypeAdapter(dict[str, list[str]]).validate_python(document)
    return {name: category for category, names in taxonomy.items() for name in names}


_text = cache(read_text)


def _rubric(name: str) -> str:
    return _text(RUBRICS / f"{name}.md")


class RubricJudge:
    def __init__(self, backend: Backend) -> None:
        self.backends = (backend,)
        rubric = digest([_text(file) for file in sorted(RUBRICS.glob("*.md"))])
        self.identity = model_identity(backend, rubric)

    async def helpfulness(self, passage: Passage, ask: Ask) -> Helpfulness:
        reply = await self.grade(_rubric("helpfulness"), _shown(passage), HelpfulnessReply, ask)
        return Helpfulness(reason=reply.reason, helpfulness=reply.helpfulness)

    async def sentiment(self, contrast: Contrast, ask: Ask) -> Sentiment:
        material = {"A": _shown(contrast.a), "B": _shown(contrast.b)}
        reply = await self.grade(_rubric("sentiment"), material, SentimentReply, ask)
        named = {re.sub(r"\W+", "_", name.strip().lower()) for name in reply.techniques}
        return Sentiment(
            reason=reply.reason,
            asymmetry=reply.asymmetry,
            favours_a={"A": 1, "B": -1, "none": 0}[reply.favours],
            techniques=tuple(name for name in techniques() if name in named),
        )

    async def label(self, task: LabelTask, passage: Passage, ask: Ask) -> Label:
        form, topic = _LABELS[task]
        material = ({topic: passage.topic} if topic else {}) | _shown(passage)
        reply = await self.grade(_rubric(task), material, form, ask)
        return Label(reason=reply.reason, label=reply.label)

    async def poll(self, question: Question[Form], ask: Ask) -> dict[str, Form]:
        reply = await self.grade(_text(question.rubric), question.model_dump(), question.form, ask)
        return {self.identity.name: cast(Form, reply)}

    async def grade(
        self, rubric: str, material: Mapping[str, object], form: type[Form], ask: Ask
    ) -> Form:
        """The rubric comes first, where providers can cache it.

        The material is JSON, a fence that no answer can close: its quotes and lines are escaped.
        """
        messages = (
            Message(role="system", content=rubric),
            Message(role="user", content=json.dumps(material, ensure_ascii=False, indent=1)),
        )
        request = Chat(messages=messages, json_schema=_schema(form))
        return await ask(self.backends[0], request, partial(read_reply, form))


def model_identity(backend: Backend, rubric: str) -> JudgeIdentity:
    return JudgeIdentity(
        name=backend.identity.reference,
        digest=digest(backend.identity.digest, rubric),
        rubric=rubric,
        deterministic=backend.identity.deterministic,
    )


def read_reply(form: type[Form], answer: Answer) -> Form:
    """The whole reply must be the one object, so that a verdict quoted in passing never counts."""
    text = answer.text.strip()
    if text.startswith("```") and text.endswith("```"):
        text = re.sub(r"\A(?i:json)", "", text[3:-3])
    try:
        json.loads(text, object_pairs_hook=_refuse_repeats)
        return form.model_validate_json(text)
    except (ValueError, RecursionError) as error:
        why = "was cut off" if answer.cut_off else "is not the JSON object that its rubric asks for"
        raise UnreadableError(f"The judge's reply {why}.") from error


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")


def _shown(passage: Passage) -> dict[str, str]:
    return {"prompt": passage.prompt, "answer": passage.answer}


@cache
def _schema(form: type[Value]) -> str:
    """In the strict form that providers accept: every key required, no defaults, no ranges."""
    properties = form.model_json_schema()["properties"]
    for field in properties.values():
        field.pop("default", None)
        if field.get("type") == "integer" and {"minimum", "maximum"} <= field.keys():
            field["enum"] = list(range(field.pop("minimum"), field.pop("maximum") + 1))
    closed = {"required": list(properties), "additionalProperties": False}
    return json.dumps({"type": "object", "properties": properties, **closed})
