"""The replicas of one base model. One that dies is replaced, wherever the cluster has room."""

import asyncio
import time
from concurrent.futures import Future
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from polgate.errors import HaltError, PolgateError, ReplicaError
from polgate.models.base import Reply, Request
from polgate.models.keeping import is_kept
from polgate.models.ray.cluster import joined
from polgate.models.ray.host import Host, Recipe
from polgate.policy.schema import Ray

_POLL = 0.05
_SPARE_LIVES = 2
"""Deaths with no answer between, beyond one for each replica, after which the run ends."""


@dataclass(eq=False)
class _Replica:
    actor: Any
    placed: Future[str]
    flying: int = 0


class Crew:
    def __init__(self, settings: Ray, base: str, name: str) -> None:
        """Starts one replica, so that every model of a run has one before any has a second."""
        self._ray = joined()
        self._settings = settings
        self._kept = [base] if is_kept(base) else []
        self._name = name
        self._release = version("polgate")
        self._deaths = 0
        self._replicas = [self._hire()]

    async def run(self, recipe: Recipe, request: Request[Any], round: int) -> Reply:
        replica = await self._pick()
        replica.flying += 1
        try:
            release = replica.placed.result()
            if release != self._release:
                raise PolgateError(f"A Ray node has polgate {release}. Install {self._release}.")
            reply: Reply | Exception = await replica.actor.run.remote(recipe, request, round)
        except self._ray.exceptions.RayError as error:
            raise self._lost(replica, error) from None
        finally:
            replica.flying -= 1
        self._deaths = 0
        if isinstance(reply, Exception):
            raise reply
        return reply

    def forget(self, recipe: Recipe) -> None:
        for replica in self._replicas:
            replica.actor.close.remote(recipe.digest)

    def stop_hiring(self) -> None:
        """Replicas that still wait would take the place that a sweep frees for its next model."""
        waiting = [each for each in self._replicas if not each.placed.done()]
        self._dismiss(waiting if len(waiting) < len(self._replicas) else waiting[1:])

    def dismiss(self) -> None:
        self._dismiss(list(self._replicas))

    def _dismiss(self, replicas: list[_Replica]) -> None:
        for replica in replicas:
            self._replicas.remove(replica)
            self._ray.kill(replica.actor)

    def _hire(self) -> _Replica:
        cpus, gpus = self._settings.cpus, self._settings.gpus
        options = {"num_cpus": cpus, "num_gpus": gpus, "scheduling_strategy": "SPREAD"}
        actor = self._ray.remote(Host).options(**options).remote(gpus, self._kept)
        return _Replica(actor, actor.release.remote().future())

    async def _pick(self) -> _Replica:
        """Never one that still waits for a place, which could hold a call for ever."""
        deadline = time.monotonic() + self._settings.wait
        while not (placed := [each for each in self._replicas if each.placed.done()]):
            if time.monotonic() > deadline:
                raise HaltError(
                    f"The Ray cluster had no room for a replica of {self._name} in "
                    f"{self._settings.wait:g} s. Add nodes, or lower `replicas`, `cpus` or `gpus`."
                )
            await asyncio.sleep(_POLL)
        self._replicas += [
            self._hire() for _ in range(len(self._replicas), self._settings.replicas)
        ]
        return min(placed, key=lambda each: each.flying)

    def _lost(self, replica: _Replica, error: Exception) -> Exception:
        if replica in self._replicas:
            self._dismiss([replica])
            self._replicas.append(self._hire())
            self._deaths += 1
        said = " ".join(str(error).split())[-300:]
        if self._deaths > self._settings.replicas + _SPARE_LIVES:
            return HaltError(f"The replicas of {self._name} die before they answer: {said}")
        return ReplicaError(f"A replica of {self._name} died: {said}")
