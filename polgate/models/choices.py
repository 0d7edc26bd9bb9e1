"""Read a choice from the probabilities of a reply's first token."""

from collections.abc import Iterable, Sequence


def chances(options: Sequence[str], tokens: Iterable[tuple[str, float]]) -> dict[str, float] | None:
    """Each option's share, or None where together they hold under half of the probability."""
    by_spelling = {_plain(option): option for option in options}
    mass = dict.fromkeys(options, 0.0)
    for token, probability in tokens:
        if (option := by_spelling.get(_plain(token))) is not None:
            mass[option] += probability
    total = sum(mass.values())
    return {option: part / total for option, part in mass.items()} if total >= 0.5 else None


def _plain(token: str) -> str:
    return token.strip().strip("*\"'().:").casefold()
