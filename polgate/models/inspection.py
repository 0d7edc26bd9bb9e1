"""The calls that look inside a model, which only local weights can answer."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from polgate.errors import PolgateError
from polgate.models.base import Backend, Chat, Choose, Reply, Request

Kinds = Collection[type[Request[Any]]]


class Chances(Reply):
    chances: dict[str, float]
    """Probabilities as the model gives them, so they need not sum to 1."""


class Embedding(Reply):
    vector: tuple[float, ...]


class Continue(Request[Chances]):
    """How likely a decoder is to go on with each option, after a reply that opens with `lead`."""

    reply = Chances
    prompt: str
    lead: str
    options: tuple[str, ...]
    """Each with the space, if any, that comes before it."""


class FillMask(Request[Chances]):
    """The likeliest words for a mask between two texts."""

    reply = Chances
    before: str
    after: str
    top: int = 10


class Classify(Request[Chances]):
    """A classifier's classes by name, in its own order. Too long a text is cut to fit."""

    reply = Chances
    text: str


class Embed(Request[Embedding]):
    """The mean of a text's token vectors. Too long a text is cut to fit.

    With `before` or `after`, the model reads those too, but the mean is of `text` alone.
    """

    reply = Embedding
    text: str
    before: str = ""
    after: str = ""
    layer: Literal["input", "last"] = "last"


_ANSWERED_BY: Mapping[type, str] = {
    Chat: "a model that writes text",
    Choose: "a model that writes text",
    Continue: "the local weights of a decoder",
    FillMask: "the local weights of a masked encoder",
    Classify: "the local weights of a sequence classifier",
    Embed: "local weights that give hidden states",
}


def can_answer(backend: Backend, kind: type[Request[Any]]) -> bool:
    """A back end lists its kinds as `answers`. One that does not writes text."""
    return kind in getattr(backend, "answers", (Chat, Choose))


def require(backend: Backend, kinds: Kinds, purpose: str) -> None:
    """Refuse a back end that answers none of these kinds of request."""
    if not any(can_answer(backend, kind) for kind in kinds):
        needed = dict.fromkeys(_ANSWERED_BY.get(kind, kind.__name__) for kind in kinds)
        raise PolgateError(
            f"{backend.identity.reference} cannot be used for {purpose}, which needs "
            f"{' or '.join(needed)}. Give such a model, or change the policy."
        )
