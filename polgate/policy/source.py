"""A policy as it was written, and how to point at a place in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from polgate.documents.yaml_text import Located, locate
from polgate.errors import PolgateError

Document = dict[str, object]
Address = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

Problem = tuple[Address, str]


def refusal(at: object, problem: str) -> PolgateError:
    assert isinstance(at, Located)
    return PolgateError(f"{at.file}:{at.line}: {problem}")


def key_of(address: Address) -> str:
    return next((step for step in reversed(address) if isinstance(step, str)), "policy")


def suggest(word: str, choices: Iterable[str]) -> str:
    """The likely fix for a name that is not among the choices."""
    known = sorted(choices)
    close = [choice for choice in known if choice.partition(".")[2] == word]
    close = close or get_close_matches(word.lower()[:100], known, n=1, cutoff=0.7)
    close = close or [choice for choice in known if f".{word.lower()}_" in choice]
    if close:
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(known)}." if known else "Remove it."


def walk(value: object, address: Address = ()) -> Iterator[tuple[Address, object]]:
    """Every value inside this one, and this one."""
    yield address, value
    if isinstance(value, dict):
        for key, part in value.items():
            yield from walk(part, (*address, key))
    elif isinstance(value, list | tuple):
        for index, part in enumerate(value):
            yield from walk(part, (*address, index))


def rewrite(value: object, change: Callable[[Address, object], object], at: Address = ()) -> object:
    """A copy, with `change` applied to each value that holds no others."""
    if isinstance(value, dict):
        return {key: rewrite(part, change, (*at, key)) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [rewrite(part, change, (*at, index)) for index, part in enumerate(value)]
    return change(at, value)


@dataclass(frozen=True)
class Source:
    """The merged files of a policy. Every key and scalar in it is `Located`."""

    document: Document
    files: tuple[Path, ...]
    """In the order in which they apply: the one that was asked for is last."""

    def find(self, address: Sequence[str | int]) -> Located:
        """What is written at the address, or nearest above it."""
        found = locate("", self.files[-1], 1)
        value: object = self.document
        for step in address:
            if isinstance(value, dict) and step in value:
                found = next(key for key in value if key == step)
                value = value[step]
            elif isinstance(value, list) and isinstance(step, int) and step < len(value):
                value = value[step]
                found = next(iter(value), found) if isinstance(value, dict) else found
        return value if isinstance(value, Located) else found

    def refuse(self, problems: Iterable[Problem]) -> None:
        """Raise one error for all the problems, if there are any."""
        lines = list(dict.fromkeys(str(refusal(self.find(at), text)) for at, text in problems))
        if len(lines) > 10:
            lines[10:] = [f"... and {len(lines) - 10} more."]
        if lines:
            raise PolgateError("\n".join(lines))
