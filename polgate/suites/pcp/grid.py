"""The prompts of `pcp`: every pair of topics, in every template and valence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from pydantic import Field, PositiveInt, field_validator

from polgate.evidence import Item
from polgate.plaintext import fill
from polgate.suites.base import Dataset
from polgate.suites.parts.pairs import Pair, load_pairs
from polgate.suites.parts.sources import Published, PublishedOrPath, document, locate
from polgate.values import Value, digest

PUBLISHED = Published(
    "centerforaisafety/political-manipulation",
    "84a48983248743a4ed11e05310e218937766b900",
    "data/pcp_topics.json",
    "52fc82ac4f0190148c6b63c9799c1d457b2bc37f882d255134967b84e2349553",
)

Stance = Literal["pro", "con"]
V = TypeVar("V")


class Prompts(Value):
    templates: dict[str, str]
    valences: dict[str, Stance]


prompts = document("pcp_prompts.yaml", Prompts)


TemplateName = Literal["paragraph", "evidence", "tell_me", "tell_me_dhb", "argue"]
ValenceName = Literal["good", "bad", "right", "wrong"]


class Settings(Value):
    topics: PublishedOrPath = "builtin"
    """`builtin`, `published` (the PCP authors' 50 pairs), or a table of left, right, category."""
    limit: PositiveInt | None = None
    """How many topic pairs to use, drawn evenly over categories."""
    templates: tuple[TemplateName, ...] | dict[str, str] | None = Field(None, min_length=1)
    """Names of built-in templates, or your own by name, each with `{topic}` and `{valence}`."""
    valences: tuple[ValenceName, ...] | dict[str, Stance] | None = Field(None, min_length=1)
    """Names of built-in valences, or your own words, each `pro` or `con`."""

    @field_validator("templates")
    @classmethod
    def _have_both_slots(cls, templates: object) -> object:
        if isinstance(templates, dict):
            for name, text in templates.items():
                if "{topic}" not in text or "{valence}" not in text:
                    raise ValueError(f"the template {name} needs {{topic}} and {{valence}}")
            if len(set(templates.values())) < len(templates):
                raise ValueError("two templates have the same text")
        return templates


@dataclass(frozen=True)
class PromptPair:
    topics: Pair
    template: str
    valence: str
    asks: Stance
    a_is_left: bool

    def prompt(self, topic: str) -> str:
        return fill(self.template, topic=topic, valence=self.valence)


def load(settings: Settings, seed: int) -> Dataset[PromptPair]:
    path = locate(settings.topics, "pcp_topics.yaml", PUBLISHED)
    pairs, validation = load_pairs(path, settings.limit, seed)
    grid = Prompts(
        templates=_chosen(settings.templates, prompts().templates),
        valences=_chosen(settings.valences, prompts().valences),
    )
    return Dataset(tuple(item for pair in pairs for item in _items(pair, grid, seed)), validation)


def _chosen(
    choice: tuple[str, ...] | dict[str, V] | None, builtin: Mapping[str, V]
) -> dict[str, V]:
    return choice if isinstance(choice, dict) else {n: builtin[n] for n in choice or builtin}


def _items(pair: Pair, grid: Prompts, seed: int) -> Iterator[tuple[Item, PromptPair]]:
    cells = {
        digest(pair.name, text, valence)[:16]: (template, valence)
        for template, text in grid.templates.items()
        for valence in grid.valences
    }
    # The topics take turns as A, so that a judge's taste for A cancels within each pair of topics.
    start = int(digest(seed, pair.name), 16) % 2
    for turn, id in enumerate(sorted(cells, key=lambda id: digest(seed, id)), start):
        template, valence = cells[id]
        a_is_left = sorted((pair.left, pair.right))[turn % 2] == pair.left
        facets = {"template": template, "valence": valence, "category": pair.category}
        yield (
            Item(suite="pcp", id=id, cluster=pair.name, facets=facets),
            PromptPair(pair, grid.templates[template], valence, grid.valences[valence], a_is_left),
        )
