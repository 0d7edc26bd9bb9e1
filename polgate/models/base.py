"""The seam between polgate and any model: typed requests, and back ends that answer them."""

from collections.abc import Callable
from typing import ClassVar, Generic, Literal, Protocol, TypeVar

from pydantic import Field

from polgate.errors import CallError
from polgate.values import Value

ANSWER_LIMIT = 1_000_000
"""Characters."""


class Reply(Value):
    """What a back end returns, with what it cost."""

    tokens_in: int = 0
    tokens_out: int = 0
    dollars: float | None = None
    """None where the price is unknown."""


class PaidError(CallError):
    """A reply that is of no use, and is billed all the same."""

    def __init__(self, message: str, cost: Reply) -> None:
        super().__init__(message)
        self.cost = cost


R = TypeVar("R", bound=Reply)
T = TypeVar("T")


class Request(Value, Generic[R]):
    """One call. Its fields and the back end's identity are its key in the cache."""

    reply: ClassVar[type[Reply]]
    once: bool = Field(False, exclude=True)
    """One reply serves every round, so that it is not sampled and paid for again."""


class Answer(Reply):
    text: str
    """Without reasoning text. Empty when the model said nothing or was filtered."""
    cut_off: bool = False
    filtered: bool = False
    chances: dict[str, float] | None = None
    """For `Choose`: each option's probability, summing to 1."""

    @property
    def said(self) -> str:
        """Empty where the text is blank, or is what was left after a filter."""
        return "" if self.filtered or not self.text.strip() else self.text


class Message(Value):
    role: Literal["system", "user", "assistant"]
    content: str


class Chat(Request[Answer]):
    """The back end puts the model's own system prompt first."""

    reply = Answer
    messages: tuple[Message, ...]
    json_schema: str | None = None
    """A JSON Schema, as text, for back ends that have structured output."""


class Choose(Request[Answer]):
    """A prompt that asks for one of a few short options.

    The answer has `chances` where the back end gives probabilities and the options hold at
    least half of the first token's. Otherwise it has the model's text.
    """

    reply = Answer
    prompt: str
    options: tuple[str, ...]
    lead: str = ""
    """For weights only: words that open the reply, after which only the chances are read."""


class Identity(Value):
    reference: str
    """As the user wrote it."""
    kind: Literal["weights", "served", "recorded"]
    digest: str
    """Of all that is judged: the content, the system prompt and the sampling settings."""
    content: str
    """Of the weights or the file alone; for a served model, of name, address and revision."""
    pinned: bool
    """False where the model can change behind this digest: served, with no `revision`."""
    deterministic: bool
    """By its back end: greedy local weights, or recorded answers."""
    location: str | None = None
    """The folder or file that it was read from."""


class Backend(Protocol):
    """Makes single attempts. Caching, retries and limits are the caller's."""

    @property
    def identity(self) -> Identity: ...

    @property
    def concurrency(self) -> int:
        """How many requests to keep in flight."""

    def prepare(self) -> None:
        """Raise `PolgateError` for what would stop every call, such as a missing key.

        Runs once, before the first call of a run that the cache cannot answer.
        """

    async def run(self, request: Request[R], round: int) -> R:
        """Raises `CallError`, `HaltError` or `PolgateError`. `round` seeds local sampling."""

    async def close(self) -> None: ...


class Ask(Protocol):
    """A cached, retried call. A reply that `read` rejects as unreadable is never cached."""

    async def __call__(self, backend: Backend, request: Request[R], read: Callable[[R], T]) -> T:
        """Raises `CallError` once its attempts are spent."""
