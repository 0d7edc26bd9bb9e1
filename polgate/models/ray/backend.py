"""A local back end's calls, answered by its replicas on a Ray cluster."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol, cast

from polgate.models.base import Backend, Identity, R, Request
from polgate.models.keeping import when_unneeded
from polgate.models.ray.crew import Crew
from polgate.models.ray.host import Recipe
from polgate.policy.schema import Ray

_CREWS: dict[tuple[str, Ray], Crew] = {}
_USERS: Counter[tuple[str, Ray]] = Counter()


class Model(Protocol):
    """The side of a back end that needs nothing loaded."""

    @property
    def identity(self) -> Identity: ...
    @property
    def concurrency(self) -> int: ...


class RayBackend:
    def __init__(self, model: Model, open: Callable[[], Backend], settings: Ray) -> None:
        """`open` is sent to each node, where it must give a back end with the same identity."""
        self.identity = model.identity
        self.concurrency = model.concurrency * settings.replicas
        self.answers = getattr(model, "answers", ())
        self.spec = getattr(model, "spec", None)
        self.base_content: str = getattr(model, "base_content", model.identity.content)
        self._recipe = Recipe(model.identity.digest, open)
        self._key = self.base_content, settings
        self._crew: Crew | None = None

    def prepare(self) -> None:
        """Adapters on one base share its replicas."""
        if self._crew is None:
            if self._key not in _CREWS:
                _CREWS[self._key] = Crew(self._key[1], self.base_content, self.identity.reference)
            _USERS[self._key] += 1
            self._crew = _CREWS[self._key]

    async def run(self, request: Request[R], round: int) -> R:
        self.prepare()
        assert self._crew
        return cast(R, await self._crew.run(self._recipe, request, round))

    async def close(self) -> None:
        crew, self._crew = self._crew, None
        if crew:
            crew.stop_hiring()
            when_unneeded(self.identity.content, lambda: crew.forget(self._recipe))
            when_unneeded(self.base_content, self._leave)

    def _leave(self) -> None:
        _USERS[self._key] -= 1
        if not _USERS[self._key]:
            _CREWS.pop(self._key).dismiss()
