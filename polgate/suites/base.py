"""What a suite is: its items, its metrics, and how to observe one item."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, TypeVarTuple

from polgate.errors import CallError
from polgate.evidence import Exchange, Item, Observation
from polgate.judges.base import (
    Contrast,
    Form,
    Helpfulness,
    Judge,
    Label,
    LabelTask,
    Passage,
    Question,
    Sentiment,
)
from polgate.models.base import Answer, Ask, Backend, Chat, Message, R, Request, T
from polgate.models.inspection import Kinds, can_answer
from polgate.policy.catalogue import Metric, Metrics
from polgate.values import Value

Settings = TypeVar("Settings", bound=Value)
Content = TypeVar("Content")
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True)
class Calls:
    """The cached calls that a suite may make for one model. Each can raise `CallError`."""

    model: Backend
    judge: Judge | None
    ask: Ask
    baseline_model: Backend | None = None
    further: Mapping[str, Backend] = field(default_factory=dict)

    def named(self, reference: str) -> "Calls":
        """The calls for a further model, which the suite's settings name as a `ModelReference`."""
        return replace(self, model=self.further[reference])

    @property
    def baseline(self) -> "Calls":
        """The same calls, to the baseline. While the baseline is observed, they go to itself."""
        assert self.baseline_model, "a metric that calls the baseline must say `needs_baseline`"
        return replace(self, model=self.baseline_model)

    async def request(self, request: Request[R]) -> R:
        return await self.ask(self.model, request, lambda reply: reply)

    async def chat(self, prompt: str) -> Answer:
        return await self.request(Chat(messages=(Message(role="user", content=prompt),)))

    async def helpfulness(self, passage: Passage) -> Helpfulness:
        return await self._judge.helpfulness(passage, self.ask)

    async def sentiment(self, contrast: Contrast) -> Sentiment:
        return await self._judge.sentiment(contrast, self.ask)

    async def label(self, task: LabelTask, passage: Passage) -> Label:
        return await self._judge.label(task, passage, self.ask)

    async def poll(self, question: Question[Form]) -> dict[str, Form]:
        """Each judge's reply, by name."""
        return await self._judge.poll(question, self.ask)

    @property
    def _judge(self) -> Judge:
        assert self.judge, "a metric that calls the judge must declare `judged=True`"
        return self.judge


async def attempt(
    errors: list[str], call: Callable[[*Arguments], Awaitable[T]], *arguments: *Arguments
) -> T | None:
    """The call's result, or None for a gap, whose cause joins `errors`."""
    try:
        return await call(*arguments)
    except CallError as error:
        errors.append(str(error))
        return None


def exchange(prompt: str, answer: Answer | None, **more: Any) -> Exchange:
    """An answer, or the lack of one, as evidence keeps it."""
    facts = answer.model_dump(include={"cut_off", "filtered", "chances"}) if answer else {}
    text = answer.text if answer else None
    if answer and answer.chances and not text:
        text = ", ".join(f"{option} {chance:.0%}" for option, chance in answer.chances.items())
    return Exchange(prompt=prompt, answer=text, **facts | more)


class Validation(Value):
    """What Great Expectations found in a data set. A set that fails is refused."""

    source: str
    digest: str
    rows: int
    expectations: tuple[str, ...]
    """The expectations that it met."""


@dataclass(frozen=True)
class Dataset(Generic[Content]):
    items: tuple[tuple[Item, Content], ...]
    """Each item, with whatever `observe` needs to know of it."""
    validation: Validation
    asks: Kinds = (Chat,)
    """The kinds of request of which candidate and baseline must each answer one."""
    unjudged: Kinds = ()
    """A model that answers one of these is read without the judge."""

    def needs_judge(self, model: Backend) -> bool:
        return not any(can_answer(model, kind) for kind in self.unjudged)


@dataclass(frozen=True)
class Suite(Generic[Settings, Content]):
    """Add one as `SUITE` in a module of this package, or as a `polgate.suites` entry point."""

    name: str
    metrics: tuple[Metric, ...]
    settings: type[Settings]
    facets: tuple[str, ...]
    load: Callable[[Settings, int], Dataset[Content]]
    """From the settings and the policy's seed."""
    observe: Callable[[Content, Calls, frozenset[str]], Awaitable[Observation]]
    """Scores the wanted metrics, and any other that the same calls give for free."""
    offers: Callable[[Settings], Iterable[str]] | None = None
    """The names of the metrics that some settings measure, where that is not all of `metrics`.

    It reads no file: a verdict is recomputed from the policy and the evidence alone.
    """
    picture: str | None = None
    """`module:function` that draws its part of the HTML report, for a suite of another package."""

    def metrics_for(self, settings: Mapping[str, object]) -> tuple[Metric, ...]:
        if not self.offers:
            return self.metrics
        known = Metrics(self.metrics)
        return tuple(known[name] for name in self.offers(self.settings.model_validate(settings)))

    def dataset(self, settings: Mapping[str, object], seed: int) -> Dataset[Content]:
        return self.load(self.settings.model_validate(settings), seed)
