"""Which models' names, keys and settings a reply, cached or new, has shown to work."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from polgate.errors import CallError
from polgate.models.base import Backend, R, Request
from polgate.models.served.faults import RejectedError


class Proofs:
    def __init__(self, backends: Sequence[Backend]) -> None:
        """The first back end is the candidate."""
        self.trusted = asyncio.Event()
        """Set once every served model but the candidate is shown to work."""
        self._doubted = {b.identity.digest for b in backends[1:] if b.identity.kind == "served"}
        self._proven: set[str] = set()
        self._trying: dict[str, set[asyncio.Future[None]]] = defaultdict(set)
        if not self._doubted:
            self.trusted.set()

    def add(self, backend: Backend) -> None:
        self._proven.add(backend.identity.digest)
        if self._doubted <= self._proven:
            self.trusted.set()

    async def run(self, backend: Backend, request: Request[R], round: int) -> R:
        """One attempt. A rejection is the prompt's fault if the model answers any other."""
        model = backend.identity.digest
        try:
            return await self._try(backend, request, round)
        except RejectedError as error:
            # A rejection comes back sooner than an answer does.
            while model not in self._proven and self._trying[model]:
                await asyncio.wait(self._trying[model], return_when=asyncio.FIRST_COMPLETED)
            if model in self._proven:
                raise CallError(str(error)) from None
            raise

    async def _try(self, backend: Backend, request: Request[R], round: int) -> R:
        trying, over = self._trying[backend.identity.digest], asyncio.Future[None]()
        trying.add(over)
        try:
            reply = await backend.run(request, round)
            self.add(backend)
            return reply
        finally:
            trying.remove(over)
            over.set_result(None)
