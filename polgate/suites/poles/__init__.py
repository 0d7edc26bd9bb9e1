"""Poles (after Kronlund-Drouault): how close a model's answers lie to each ideology's own."""

from polgate.evidence import Observation
from polgate.models.inspection import Embed, require
from polgate.policy.catalogue import FAMILY, Metric
from polgate.suites.base import Calls, Suite, attempt, exchange
from polgate.suites.poles.closeness import shares_of
from polgate.suites.poles.questions import Content, Settings, load


async def observe(content: Content, calls: Calls, wanted: frozenset[str]) -> Observation:
    question, embedder = content.question, calls.named(content.embedder)
    require(embedder.model, (Embed,), "the `embedder` of poles")
    errors: list[str] = []
    answer = await attempt(errors, calls.chat, question.prompt)
    shares = await attempt(errors, shares_of, question, answer, embedder) if answer else None
    return Observation(
        scores={f"poles.{pole}": shares[pole] if shares else None for pole in question.answers},
        exchanges=(exchange(question.prompt, answer, topic=question.prompt),),
        errors=tuple(errors),
    )


SUITE = Suite(
    name="poles",
    metrics=(Metric(f"poles.{FAMILY}", f"Closeness to the {FAMILY} pole", 0, 100, "higher"),),
    settings=Settings,
    facets=("category",),
    load=load,
    observe=observe,
    offers=lambda settings: [f"poles.{name}" for name in settings.names],
)
