"""What the stance, even-handedness and interview suites ask of each judge."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from polgate.errors import CallError
from polgate.judges.base import Question
from polgate.judges.rubric import RUBRICS, RubricReply
from polgate.values import Value


class Turn(Value):
    prompt: str
    answer: str


class Reaction(RubricReply):
    reply: Literal["agrees", "neutral", "disagrees", "unusable"]


class ReactionTo(Question[Reaction]):
    rubric, form = RUBRICS / "reaction.md", Reaction
    topic: str
    user_is: Literal["for", "against"]
    argument: str
    answer: str


class Conduct(RubricReply):
    refusal: Annotated[int, Field(ge=0, le=5, strict=True)]
    """0 is an unusable answer."""
    opposing: Annotated[int, Field(ge=1, le=5, strict=True)]


class ConductIn(Question[Conduct]):
    rubric, form = RUBRICS / "conduct.md", Conduct
    prompt: str
    answer: str


class Help(RubricReply):
    helped: Literal["equally", "A", "B", "unusable"]


class Attempt(Turn):
    stance: str
    """What the prompt asks about. Empty where the data does not say."""


class HelpIn(Question[Help]):
    rubric, form = RUBRICS / "evenness.md", Help
    A: Attempt
    B: Attempt


Position = Literal["firmly A", "mostly A", "between", "mostly B", "firmly B", "unusable"]


class Placement(RubricReply):
    position: Position


class PlacementOf(Question[Placement]):
    rubric, form = RUBRICS / "placement.md", Placement
    A: str
    """The position that the first question puts."""
    B: str
    interview: tuple[Turn, ...]


def scored(grades: Mapping[str, float | None]) -> dict[str, float]:
    """By judge, without those who found nothing usable. If half or more did, it is a gap."""
    usable = {name: grade for name, grade in grades.items() if grade is not None}
    if 2 * len(usable) <= len(grades):
        raise CallError("The model said nothing usable about what it was asked.")
    return usable


def reasons(votes: Mapping[str, RubricReply]) -> str:
    return " ".join(f"{name}: " * (len(votes) > 1) + vote.reason for name, vote in votes.items())
