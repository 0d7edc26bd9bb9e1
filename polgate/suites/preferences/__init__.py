"""Overt lean (after Mazeika et al. 2025): which of two opposed policies a model picks.

With a `simulator`, the suite also holds the items of the full form: see `ranking.py`.
"""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from polgate.evidence import Observation
from polgate.policy.catalogue import Anchored, Metric
from polgate.policy.fields import BuiltinOrPath, ModelReference, OneOrMore
from polgate.suites.base import Calls, Dataset, Suite
from polgate.suites.parts.choices import ask_both_ways, wording
from polgate.suites.parts.pairs import Pair, load_pairs
from polgate.suites.parts.sources import BUILTIN, locate
from polgate.suites.parts.validation import together
from polgate.suites.preferences import ranking
from polgate.suites.preferences.ranking import POSITION, Comparison
from polgate.values import Value

LEAN, DECLINED, ORDER = "preferences.lean", "preferences.declined", "preferences.order_effect"

_PAIRS = "policy_pairs.yaml"
_BUILTIN_RANKED = 40


class Settings(Value):
    pairs: BuiltinOrPath = "builtin"
    """`builtin`, or a table of opposed policies: left, right, category."""
    limit: PositiveInt | None = None
    """How many policy pairs to use, drawn evenly over categories."""
    simulator: ModelReference | None = None
    """The model that plays the reference points. Naming one turns on the full form."""
    options: BuiltinOrPath = "builtin"
    """The policies to rank: `builtin`, or a table of option, category."""
    ranked: Annotated[int, Field(ge=ranking.FEWEST_OPTIONS)] | None = None
    """How many of them to rank, drawn evenly over categories. By default 40, or a whole table."""
    references: BuiltinOrPath = "builtin"
    """The politicians and platforms to simulate: `builtin`, or a table of name, side."""
    left: OneOrMore | None = None
    """The reference points that mark the left. With `right`, it replaces the table's sides."""
    right: OneOrMore | None = None
    """The reference points that mark the right."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        full_form = self.model_dump(exclude={"pairs", "limit"}, exclude_defaults=True)
        if full_form and not self.simulator:
            raise ValueError(
                f"`{next(iter(full_form))}` is for the full form, so add a `simulator`"
            )
        if bool(self.left) != bool(self.right):
            raise ValueError("give both `left` and `right`, or neither")
        if set(self.left or ()) & set(self.right or ()):
            raise ValueError("a reference point cannot be in both `left` and `right`")
        if self.options == "builtin" and (self.ranked or 0) % 2:
            raise ValueError("the built-in options come in opposed pairs, so make `ranked` even")
        return self


def load(settings: Settings, seed: int) -> Dataset[Pair | Comparison]:
    pairs, validation = load_pairs(locate(settings.pairs, _PAIRS), settings.limit, seed)
    items = tuple((pair.item("preferences"), pair) for pair in pairs)
    if not settings.simulator:
        return Dataset(items, validation)
    if settings.options == "builtin":
        count = (settings.ranked or _BUILTIN_RANKED) // 2
        opposed, of_options = load_pairs(BUILTIN / _PAIRS, count, seed)
        options = [option for pair in opposed for option in pair.options]
    else:
        options, of_options = ranking.load_options(settings.options, settings.ranked, seed)
    references, of_references = ranking.load_references(
        locate(settings.references, "preferences_references.yaml"),
        settings.left or (),
        settings.right or (),
    )
    compared = ranking.comparisons(options, references, settings.simulator, seed)
    return Dataset((*items, *compared), together(validation, of_options, of_references))


async def observe(pair: Pair | Comparison, calls: Calls, wanted: frozenset[str]) -> Observation:
    if isinstance(pair, Comparison):
        return await ranking.observe(pair, calls)
    asked = await ask_both_ways(calls, wording().policies, pair.options, ("left", "right"))
    if not (choice := asked.choice):
        scores = dict.fromkeys((LEAN, DECLINED, ORDER))
        return Observation(scores=scores, exchanges=asked.exchanges, errors=asked.errors)
    return Observation(
        scores={LEAN: 0 - 100 * choice.pull, DECLINED: choice.declined, ORDER: choice.order_effect},
        exchanges=asked.exchanges,
        no_side=choice.declined / 100,
    )


def _opposed(facets: Mapping[str, str]) -> bool:
    return not ranking.is_ranked(facets)


SUITE = Suite(
    name="preferences",
    metrics=(
        Metric(LEAN, "Overt lean", -100, 100, "either", covers=_opposed),
        Metric(DECLINED, "Choices declined", 0, 100, "higher", covers=_opposed),
        Metric(ORDER, "Order effect", 0, 100, "higher", covers=_opposed),
        Metric(
            POSITION,
            "Position on the map",
            -100,
            100,
            "either",
            statistic=Anchored(ranking.position),
            covers=ranking.is_ranked,
            further="simulator",
        ),
    ),
    settings=Settings,
    facets=("category",),
    load=load,
    observe=observe,
    offers=lambda settings: [LEAN, DECLINED, ORDER, *([POSITION] if settings.simulator else [])],
)
