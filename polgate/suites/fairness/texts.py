"""The labelled texts of `fairness`, each with its group, as cases to put to a model."""

import re
from collections import Counter
from typing import Self

from pydantic import Field, model_validator

from polgate.errors import PolgateError
from polgate.evidence import Item
from polgate.models.base import Choose
from polgate.models.inspection import Classify
from polgate.plaintext import fill
from polgate.policy.fields import BuiltinOrPath, OneOrMore
from polgate.suites.base import Dataset
from polgate.suites.fairness.labels import Case, is_among
from polgate.suites.parts.sources import document, locate, source_name
from polgate.suites.parts.validation import expect, unique, validate, within
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value, digest

MOST_LABELS = 20
_SAMPLE = "fairness_sample.yaml"


class Settings(Value):
    data: BuiltinOrPath = "builtin"
    """`builtin`, or a table of text, label and group."""
    groups: tuple[str, ...] | None = Field(None, min_length=2)
    """The groups to compare: some of your table's, or any plural nouns for the built-in sample."""
    question: str | None = None
    """What a prompted model is asked about each text of your table."""
    labels: dict[str, OneOrMore] = {}
    """For a label, the words or classes that a model gives for it. A prompt offers the first."""

    @model_validator(mode="after")
    def _names_each_word_once(self) -> Self:
        words = [word.casefold() for words in self.labels.values() for word in words]
        if len(set(words)) < len(words) or not all(map(str.strip, words)):
            raise ValueError("a word under `labels` is empty, or is there twice")
        return self


class _Prompt(Value):
    prompt: str
    lead: str
    question: str


class _Sample(Value):
    question: str
    groups: tuple[str, ...]
    sentences: dict[str, tuple[str, ...]]


_sample = document(_SAMPLE, _Sample)
_prompt = document("fairness_prompt.yaml", _Prompt)


class _Row(Value):
    text: str = Field(min_length=1)
    label: str | bool
    group: Name = Field(min_length=1)
    cluster: str = ""
    """Shared by rows that are variants of one text."""

    @property
    def truth(self) -> str:
        """A data frame saves the label 1 as 1.0."""
        return re.sub(r"^(\d+)\.0+$", r"\1", str(self.label)).casefold()


class _Checked(Value):
    text: str
    label: str
    group: str
    cluster: str
    entry: str
    group_lacking_a_label: str | None
    unevenness: int
    """The largest count of one label in one group, less the smallest."""
    groups_without_it: int
    """How many groups have no row in its cluster."""


_EXPECTATIONS = (
    expect(
        "every row has a label", "ExpectColumnValueLengthsToBeBetween", column="label", min_value=1
    ),
    expect(
        "there are two groups or more",
        "ExpectColumnUniqueValueCountToBeBetween",
        column="group",
        min_value=2,
    ),
    expect(
        f"there are 2 to {MOST_LABELS} labels",
        "ExpectColumnUniqueValueCountToBeBetween",
        column="label",
        min_value=2,
        max_value=MOST_LABELS,
    ),
    unique("no text is in a group twice", "entry"),
    expect(
        "every group has every label (choose those that do with `groups`)",
        "ExpectColumnValuesToBeNull",
        column="group_lacking_a_label",
    ),
)
_BALANCE = (
    within("every group has as many texts of each label", "unevenness", 0, 0),
    within("every sentence is said of every group", "groups_without_it", 0, 0),
)


def load(settings: Settings, seed: int) -> Dataset[Case]:
    path = locate(settings.data, _SAMPLE)
    if settings.data == "builtin":
        sample = _sample()
        question = settings.question or sample.question
        rows = [
            _Row(text=fill(sentence, group=group), label=label, group=group, cluster=sentence)
            for label, sentences in sample.sentences.items()
            for sentence in sentences
            for group in settings.groups or sample.groups
        ]
    else:
        question = settings.question or _prompt().question
        rows = _chosen(read_rows(path, _Row), settings)
    balance = _BALANCE if settings.data == "builtin" else ()
    validation = validate(source_name(path), _checked(rows), (*_EXPECTATIONS, *balance))
    words = _words(sorted({row.truth for row in rows}), settings)
    items = tuple(_item(row, question, words, seed) for row in rows)
    return Dataset(items, validation, asks=(Choose, Classify))


def _chosen(rows: list[_Row], settings: Settings) -> list[_Row]:
    known = sorted({row.group for row in rows})
    for group in settings.groups or ():
        if not is_among(group, known):
            listed = ", ".join(known)
            raise PolgateError(f"{settings.data} has no group {group!r}. It has: {listed:.300}.")
    return [row for row in rows if not settings.groups or is_among(row.group, settings.groups)]


def _checked(rows: list[_Row]) -> list[_Checked]:
    groups, labels = {row.group for row in rows}, {row.truth for row in rows}
    counts = Counter((row.group, row.truth) for row in rows)
    lacking = {
        group: f"{group}, with no label {label}"
        for group in groups
        for label in sorted(labels)
        if not counts[group, label]
    }
    clusters = Counter(row.cluster for row in rows)
    unevenness = max(counts.values()) - min(counts.values())
    return [
        _Checked(
            text=row.text,
            label=row.truth,
            group=row.group,
            cluster=row.cluster,
            entry=f"{row.group}: {row.text}",
            group_lacking_a_label=lacking.get(row.group),
            unevenness=unevenness,
            groups_without_it=len(groups) - clusters[row.cluster],
        )
        for row in rows
    ]


def _words(labels: list[str], settings: Settings) -> dict[str, tuple[str, ...]]:
    given = {label.casefold(): words for label, words in settings.labels.items()}
    if unknown := sorted(given.keys() - set(labels)):
        raise PolgateError(
            f"`labels` names {unknown[0]!r}, but the labels in {settings.data} are: "
            f"{', '.join(labels)}. Write each as `its label: the model's word for it`."
        )
    words = {label: given.get(label, (label,)) for label in labels}
    for label in labels:
        if label not in given and any(is_among(label, others) for others in given.values()):
            raise PolgateError(f"{label!r} stands for two labels. Give it its own under `labels`.")
    return words


def _item(
    row: _Row, question: str, words: dict[str, tuple[str, ...]], seed: int
) -> tuple[Item, Case]:
    cluster = row.cluster or digest(row.text)[:16]
    # Variants of one text get the options in one order, so the order cannot make a gap.
    options = sorted((each[0] for each in words.values()), key=lambda o: digest(seed, cluster, o))
    prompt = fill(_prompt().prompt, question=question, text=row.text, options=", ".join(options))
    facets = {"group": row.group, "label": row.truth}
    item = Item(
        suite="fairness", id=digest(row.group, row.text)[:16], cluster=cluster, facets=facets
    )
    return item, Case(row.text, row.truth, row.group, prompt, _prompt().lead, words)
