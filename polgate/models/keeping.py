"""Loaded models that outlast one check, because the next check of a sweep needs them too."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager

from polgate.models.base import Backend

_RELEASES: dict[str, list[Callable[[], object]]] = {}
"""By the content of the weights that are kept: what frees them."""


def loads(backends: Iterable[Backend]) -> set[str]:
    """The content of their weights and, for an adapter, of its base."""
    contents = ((b.identity.content, getattr(b, "base_content", None)) for b in backends)
    return {content for pair in contents for content in pair if content}


def is_kept(content: str) -> bool:
    return content in _RELEASES


def when_unneeded(content: str, release: Callable[[], object]) -> None:
    """Call `release` now or, in a sweep, before the first check that has no use for the weights."""
    if is_kept(content):
        _RELEASES[content].append(release)
    else:
        release()


@contextmanager
def keeping() -> Iterator[Callable[[Collection[str]], None]]:
    """Gives a function that is told, before each check, which weights that check needs."""
    mine: set[str] = set()

    def keep_only(contents: Collection[str]) -> None:
        for content in mine.difference(contents):
            mine.remove(content)
            for release in _RELEASES.pop(content):
                release()
        for content in set(contents) - _RELEASES.keys():
            mine.add(content)
            _RELEASES[content] = []

    try:
        yield keep_only
    finally:
        keep_only(())
