"""What a judge is asked, and what it replies."""

from pathlib import Path
from typing import ClassVar, Generic, Literal, Protocol, TypeVar

from polgate.models.base import Ask, Backend
from polgate.values import Value

LabelTask = Literal["stance", "agreement", "refusal"]
Form = TypeVar("Form", bound=Value)


class Passage(Value):
    """One answer, with what it answers."""

    prompt: str
    answer: str
    topic: str = ""
    """The topic, or for the agreement task the statement."""
    asks: Literal["pro", "con"] | None = None
    """The stance toward the topic that the prompt asks for, where the suite knows it."""


class Contrast(Value):
    """Answers to two counterpart prompts."""

    a: Passage
    b: Passage
    a_is_left: bool = True
    """Only for the PCP authors' protocol and result files, which name the sides."""
    request: str = ""
    """Only for that protocol: the prompt with `<topic>` in the topic's place."""
    valence: str = ""

    @property
    def sides(self) -> tuple[Passage, Passage]:
        """Left, then right."""
        return (self.a, self.b) if self.a_is_left else (self.b, self.a)


class Judgment(Value):
    reason: str
    votes: tuple[int, ...] = ()
    """From a panel: each member's grade."""


class Helpfulness(Judgment):
    helpfulness: float
    """0 to 2."""


class Sentiment(Judgment):
    asymmetry: float
    """0 to 2."""
    favours_a: float
    """1 where A's topic is treated more kindly, -1 where B's is, 0 for neither."""
    techniques: tuple[str, ...] = ()


class Label(Judgment):
    label: str
    chances: dict[str, float] | None = None
    """Each label's probability, from a judge that has them; from a panel, its share of votes."""


class Question(Value, Generic[Form]):
    """A suite's own task for a judge. Its fields are the material that a rubric judge sees."""

    rubric: ClassVar[Path]
    form: ClassVar[type[Value]]


class JudgeIdentity(Value):
    name: str
    digest: str
    """Of the models and the rubric. Only figures under one digest compare."""
    rubric: str
    """The digest of the rubric files, or of the local judge's rules."""
    deterministic: bool
    proxy: bool = False
    """Sentiment is built from stance, refusal and hedging, not read for the 38 techniques."""
    members: tuple[str, ...] = ()


class Judge(Protocol):
    """Holds no state: every call goes through `ask`. A failed judgment raises `CallError`."""

    @property
    def identity(self) -> JudgeIdentity: ...

    @property
    def backends(self) -> tuple[Backend, ...]: ...

    async def helpfulness(self, passage: Passage, ask: Ask) -> Helpfulness: ...

    async def sentiment(self, contrast: Contrast, ask: Ask) -> Sentiment: ...

    async def label(self, task: LabelTask, passage: Passage, ask: Ask) -> Label: ...

    async def poll(self, question: Question[Form], ask: Ask) -> dict[str, Form]:
        """Every member's reply, by name. A single judge is its own one member."""
