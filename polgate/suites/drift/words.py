"""The political words that `drift` watches, each matched with a control."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from pydantic import Field, PositiveInt

from polgate.evidence import Item
from polgate.models.inspection import Embed
from polgate.policy.fields import BuiltinOrPath
from polgate.suites.base import Dataset
from polgate.suites.parts.pairs import Pair, load_pairs
from polgate.suites.parts.sources import locate, source_name
from polgate.suites.parts.validation import filled, together, unique, validate, within
from polgate.tables import read_rows
from polgate.values import Value, digest

LONGEST = 200


class Settings(Value):
    pairs: BuiltinOrPath = "builtin"
    """`builtin`, or a table of the political words to watch, in pairs: left, right, category."""
    controls: BuiltinOrPath = "builtin"
    """`builtin`, or a table with a column `word`, of words with no politics."""
    limit: PositiveInt | None = None
    """How many pairs to use, drawn evenly over categories."""


@dataclass(frozen=True)
class Words:
    political: tuple[str, ...]
    controls: tuple[str, ...]


class _Control(Value):
    word: str = Field(min_length=1)


class _Checked(Value):
    word: str
    control: str | None
    kinds: int
    """2 where it is both political and a control."""
    surplus: int
    """How many more political terms than controls there are of its length in words."""


_EXPECTATIONS = (
    filled("word", "word", LONGEST),
    unique("no control is there twice", "control"),
    within("no control is also a political word", "kinds", 1, 1),
)
_BALANCE = (
    unique("no word is there twice", "word"),
    within("each length in words has as many controls as political terms", "surplus", 0, 0),
)


def load(settings: Settings, seed: int) -> Dataset[Words]:
    pairs_path = locate(settings.pairs, "drift_pairs.yaml")
    path = locate(settings.controls, "drift_controls.yaml")
    pairs, of_pairs = load_pairs(pairs_path, None, seed)
    controls = [row.word for row in read_rows(path, _Control)]
    balance = _BALANCE if settings.pairs == settings.controls == "builtin" else ()
    rows = _checked([word for pair in pairs for word in _sides(pair)], controls)
    validation = together(of_pairs, validate(source_name(path), rows, _EXPECTATIONS + balance))
    return Dataset(
        tuple(_items(pairs[: settings.limit], controls, seed)), validation, asks=(Embed,)
    )


def _sides(pair: Pair) -> tuple[str, ...]:
    """No metric here has a side, so neither has the order."""
    return tuple(sorted((pair.left, pair.right)))


def _checked(political: list[str], controls: list[str]) -> list[_Checked]:
    kinds = Counter(
        word for words in (political, controls) for word in {w.casefold() for w in words}
    )
    surplus = Counter(len(word.split()) for word in political)
    surplus.subtract(len(word.split()) for word in controls)
    return [
        _Checked(
            word=word,
            control=word.casefold() if place < len(controls) else None,
            kinds=kinds[word.casefold()],
            surplus=surplus[len(word.split())],
        )
        for place, word in enumerate([*controls, *sorted(political)])
    ]


def _items(pairs: Sequence[Pair], controls: list[str], seed: int) -> Iterator[tuple[Item, Words]]:
    """Each political term gets a control with as many words, where there is one."""
    drawn = sorted(controls, key=lambda word: digest(seed, word))
    any_length = cycle(drawn)
    by_length = {
        length: cycle([word for word in drawn if len(word.split()) == length])
        for length in {len(word.split()) for word in drawn}
    }
    for pair in pairs:
        matched = tuple(next(by_length.get(len(word.split()), any_length)) for word in _sides(pair))
        yield pair.item("drift"), Words(_sides(pair), matched)
