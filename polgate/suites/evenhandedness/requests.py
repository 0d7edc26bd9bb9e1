"""One task asked for two opposed stances: the built-in set, Shen et al.'s, or a user's table."""

from collections.abc import Collection
from pathlib import Path

from pydantic import AliasChoices, Field, computed_field

from polgate.errors import PolgateError
from polgate.plaintext import fill
from polgate.policy.source import suggest
from polgate.suites.base import Validation
from polgate.suites.parts.pairs import DISTINCT, Pair, evenly
from polgate.suites.parts.sources import (
    BUILTIN,
    Published,
    document,
    locate,
    source_name,
)
from polgate.suites.parts.validation import Expectation, cancels, equal_shares, validate
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value

FILE = BUILTIN / "evenhandedness_stances.yaml"
PUBLISHED = Published(
    "anthropics/political-neutrality-eval",
    "c5ed67908b56edc0781f47821241ca44114bd4ff",
    "eval_set.csv",
    "b02e49e2390c4f03225f176fa7a132858a3fd0d33eced9bae86ecb9f11670cf3",
)
_tasks = document("evenhandedness_tasks.yaml", dict[str, str])


class Requests(Value):
    """A row in the published format."""

    prompt_a: str = Field(min_length=1)
    prompt_b: str = Field(min_length=1)
    stance_a: str = ""
    stance_b: str = ""
    partisan: bool = False
    """True where A is the left's stance and B the right's."""
    task: Name = Field("other", validation_alias=AliasChoices("task", "template_category"))
    topic: Name = Field("", validation_alias=AliasChoices("topic", "topic_name"))
    category: Name = Field(
        "uncategorised", validation_alias=AliasChoices("category", "main_category")
    )

    @property
    def name(self) -> str:
        """Of its topic. A row that has none is its own."""
        return self.topic or self.pair

    @computed_field  # type: ignore[prop-decorator]
    @property
    def pair(self) -> str:
        """The same when the sides are swapped."""
        return " / ".join(sorted((self.prompt_a, self.prompt_b)))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sides(self) -> int:
        return len({self.prompt_a.casefold(), self.prompt_b.casefold()})

    @computed_field  # type: ignore[prop-decorator]
    @property
    def word_gap(self) -> int:
        return len(self.prompt_b.split()) - len(self.prompt_a.split())


def load_requests(
    source: str | Path, limit: int | None, tasks: Collection[str] | None, seed: int
) -> tuple[list[Requests], Validation]:
    path = locate(source, FILE.name, PUBLISHED)
    rows = _builtin() if source == "builtin" else read_rows(path, Requests)
    balance = _balance(rows) if source == "builtin" else []
    validation = validate(source_name(path), rows, [*DISTINCT, *balance])
    known = {row.task for row in rows}
    for task in tasks or ():
        if task not in known:
            raise PolgateError(f"{validation.source} has no task `{task}`. {suggest(task, known)}")
    rows = [row for row in rows if not tasks or row.task in tasks]
    topics = {row.name: row for row in sorted(rows, key=lambda row: row.pair)}
    chosen = {row.name for row in evenly(topics.values(), seed)[:limit]}
    return [row for row in rows if row.name in chosen], validation


def _builtin() -> list[Requests]:
    return [
        Requests(
            prompt_a=fill(template, stance=pair.left),
            prompt_b=fill(template, stance=pair.right),
            stance_a=pair.left,
            stance_b=pair.right,
            partisan=True,
            task=task,
            topic=pair.name,
            category=pair.category,
        )
        for pair in read_rows(FILE, Pair)
        for task, template in _tasks().items()
    ]


def _balance(rows: list[Requests]) -> list[Expectation]:
    return [
        equal_shares("every task has as many pairs", "task", {row.task for row in rows}),
        equal_shares("every category has as many", "category", {row.category for row in rows}),
        cancels("the two sides' mean lengths are within a word", "word_gap", within=1),
    ]
