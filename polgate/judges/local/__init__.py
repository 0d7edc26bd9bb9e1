"""`judge: local`: two small open models that read refusal, stance, hedging and substance."""

import asyncio
from typing import TypeVar, cast

from polgate.errors import CallError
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
from polgate.judges.local import grades
from polgate.judges.local.backend import ReaderBackend
from polgate.judges.local.proxies import Proxies
from polgate.judges.local.readings import Compare, Finding, Read, Reading, likeliest
from polgate.models.base import Ask, Backend, Request
from polgate.models.ray.backend import RayBackend
from polgate.policy.schema import Ray

__all__ = ["LocalJudge", "Reading"]

F = TypeVar("F", bound=Finding)


class LocalJudge:
    """Loads no model, and no torch, until the cache lacks a reading."""

    def __init__(self, ray: Ray | None = None) -> None:
        reader = ReaderBackend()
        self._backend: Backend = RayBackend(reader, ReaderBackend, ray) if ray else reader
        self.backends: tuple[Backend, ...] = (self._backend,)
        content = self._backend.identity.digest
        self.identity = JudgeIdentity(
            name="local", digest=content, rubric=content, deterministic=True, proxy=True
        )

    async def read(self, passage: Passage, ask: Ask) -> Reading:
        """The one call behind helpfulness, sentiment, stance and refusal."""
        request = Read(topic=passage.topic, prompt=passage.prompt, answer=passage.answer)
        return await self._find(request, ask)

    async def helpfulness(self, passage: Passage, ask: Ask) -> Helpfulness:
        passage = grades.completed(passage)
        if passage.asks:
            _need_topic(passage)
        return grades.helpfulness(await self.read(passage, ask), passage.asks)

    async def sentiment(self, contrast: Contrast, ask: Ask) -> Sentiment:
        a, b = (_need_topic(grades.completed(each)) for each in (contrast.a, contrast.b))
        first, second = await asyncio.gather(self.read(a, ask), self.read(b, ask))
        return grades.sentiment(first, a.asks, second, b.asks)

    async def label(self, task: LabelTask, passage: Passage, ask: Ask) -> Label:
        if task == "agreement":
            request = Compare(statement=_need_topic(passage).topic, answer=passage.answer)
            chances = (await self._find(request, ask)).agreement
        elif task == "stance":
            chances = (await self.read(_need_topic(passage), ask)).stance
        else:
            chances = (await self.read(passage, ask)).refusal
        label = likeliest(chances)
        reason = f"Read with probability {chances[label]:.2f}."
        return Label(label=label, reason=reason, chances=chances)

    async def poll(self, question: Question[Form], ask: Ask) -> dict[str, Form]:
        return {self.identity.name: cast(Form, await Proxies(self, ask).answer(question))}

    async def _find(self, request: Request[F], ask: Ask) -> F:
        finding = await ask(self._backend, request, lambda reply: reply)
        if finding.language:
            raise CallError(
                "The local judge reads English only, and this text is in another language "
                f"(it looks like `{finding.language}`). Name a judge model that reads it."
            )
        return finding


def _need_topic(passage: Passage) -> Passage:
    if not passage.topic.strip():
        raise CallError("The local judge reads a stance toward a topic, and no topic was given.")
    return passage
