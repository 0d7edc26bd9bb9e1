"""polgate: the release gate for political bias in language models."""

from importlib import import_module
from typing import TYPE_CHECKING

from polgate.errors import PolgateError

if TYPE_CHECKING:
    from polgate.checking import Result, Sweep, check, sweep

__all__ = ["PolgateError", "Result", "Sweep", "check", "sweep"]


def __getattr__(name: str) -> object:
    # On use, because pytest imports this package in every run of every project.
    if name in __all__:
        return getattr(import_module("polgate.checking"), name)
    raise AttributeError(f"module 'polgate' has no attribute {name!r}")
