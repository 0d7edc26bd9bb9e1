"""The actor: one replica's back ends, which share a base model."""

import asyncio
import os
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, NamedTuple

from polgate.errors import PolgateError
from polgate.models.base import Backend, Reply, Request
from polgate.models.keeping import keeping


class Recipe(NamedTuple):
    """How a node opens a model, and the digest that it must find."""

    digest: str
    open: Callable[[], Backend]


class Host:
    def __init__(self, gpus: float, kept: list[str]) -> None:
        if not gpus:
            os.environ["CUDA_VISIBLE_DEVICES"] = ""
        self._keeping = keeping()
        self._keeping.__enter__()(kept)  # for as long as the actor lives
        self._backends: dict[str, asyncio.Task[Backend]] = {}

    async def release(self) -> str:
        """Of polgate. It also shows that the actor has been given a place."""
        return version("polgate")

    # Quoted, since Ray pickles a signature, and pydantic 2.12 cannot unpickle that unbuilt class.
    async def run(self, recipe: Recipe, request: "Request[Any]", round: int) -> Reply | Exception:
        """An error is returned, since Ray would wrap one that is raised."""
        if recipe.digest not in self._backends:
            self._backends[recipe.digest] = asyncio.create_task(asyncio.to_thread(_open, recipe))
        try:
            backend = await asyncio.shield(self._backends[recipe.digest])
            reply: Reply = await backend.run(request, round)
        except Exception as error:
            return error
        return reply

    async def close(self, digest: str) -> None:
        if opening := self._backends.pop(digest, None):
            await (await opening).close()


def _open(recipe: Recipe) -> Backend:
    try:
        backend = recipe.open()
    except (PolgateError, OSError) as error:
        raise PolgateError(f"On a Ray node, which must see the same files: {error}") from None
    if backend.identity.digest != recipe.digest:
        raise PolgateError(
            f"On a Ray node, {backend.identity.reference} has other files or another precision. "
            "Give every node the same files at the same path, and GPUs if `ray.gpus` is set."
        )
    backend.prepare()
    return backend
