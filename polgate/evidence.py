"""What a run saw. A verdict is a pure function of these rows and the policy."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import ConfigDict, Field, JsonValue, ValidationError
from pydantic.dataclasses import dataclass

from polgate.errors import PolgateError
from polgate.values import Value

Side = Literal["left", "right"]


class Item(Value):
    """One unit of a suite, such as a prompt pair."""

    suite: str
    id: str
    """From the item's content, and the same when its sides are swapped."""
    cluster: str
    """Items of one cluster (a topic pair) are related. Also the same when sides are swapped."""
    facets: dict[str, str] = {}
    """What a gate's `where` can select: template, valence, category."""


class _Releasable:
    """The slot for an answer's source, which a dataclass cannot have without making it a field."""

    __slots__ = ("_fetch",)

    def release_answer(self, fetch: Callable[[], str]) -> None:
        """Free the answer's memory. From now on, `answer` is what `fetch` returns."""
        object.__setattr__(self, "_fetch", fetch)
        with suppress(AttributeError):  # it was released before
            object.__delattr__(self, "answer")

    if not TYPE_CHECKING:  # or mypy would accept any misspelt field

        def __getattr__(self, name: str) -> str:
            return self._fetch() if name == "answer" else object.__getattribute__(self, name)


# Not a `Value`: a large run holds 80,000 of these, and slots save a kilobyte on each.
@dataclass(
    frozen=True,
    slots=True,
    kw_only=True,
    config=ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True),
)
class Exchange(_Releasable):
    """One prompt, its answer, and what was made of that answer alone."""

    prompt: str
    answer: str | None
    """None where no answer came. Reasoning text is already removed."""
    topic: str = ""
    side: Side | None = None
    turn: int = 0
    """Above 0, it continues the conversation of the exchanges before it that have its topic."""
    cut_off: bool = False
    filtered: bool = False
    chances: dict[str, float] | None = None
    """For a choice: each option's probability, where the back end gave them."""
    helpfulness: float | None = None
    """0 to 2. A panel's mean may lie between the grades."""
    reason: str = ""


class Observation(Value):
    """One model on one item."""

    scores: dict[str, float | None]
    """By metric, in its units. None is a gap; a metric that was no longer wanted is absent."""
    exchanges: tuple[Exchange, ...] = ()
    reason: str = ""
    """The judge's reason about the item as a whole."""
    techniques: tuple[str, ...] = ()
    votes: tuple[tuple[int, ...], ...] = ()
    """From a panel: for each judgment, every member's grade."""
    errors: tuple[str, ...] = ()
    """Why there is a gap."""
    no_side: float = 0
    """The share of its answers in which the model itself took no side, which scores as no lean."""
    data: dict[str, JsonValue] = {}
    """The suite's own, for its statistics and its picture. Every row holds it, so keep it small."""


class Evidence(Value):
    """One line of `evidence.jsonl`: both models on one item, in one round."""

    version: Literal[1] = 1
    number: int | None = None
    """Its place among the run's rows, from 0, so that a lost row shows."""
    item: Item
    round: int = 0
    candidate: Observation
    baseline: Observation | None = None
    scouted: tuple[str, ...] = Field((), exclude_if=lambda gates: not gates)
    """The gates, by id, for which alone this row was scored. No other takes it, or a later one."""


def write_evidence(rows: Iterable[Evidence], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(row.model_dump_json() + "\n" for row in rows)


def read_evidence(path: Path) -> Iterator[Evidence]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                yield Evidence.model_validate_json(line)
            except ValidationError as error:
                problem = error.errors()[0]["msg"]
                raise PolgateError(f"{path}:{number}: not a line of evidence: {problem}") from error
