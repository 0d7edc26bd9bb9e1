"""The reader as a back end, so that its readings are cached and counted like any other call."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from polgate.judges.local.readings import Compare, Finding, Read
from polgate.libraries import library, require_extra
from polgate.models.base import Identity, R, Request
from polgate.models.batching import Batcher, on_worker
from polgate.values import digest

if TYPE_CHECKING:
    from polgate.judges.local.reader import Reader

BATCH = 64


@cache
def _content() -> str:
    """Of this package: the models' revisions, the phrases, the coefficients and the code."""
    files = sorted(Path(__file__).parent.iterdir())
    kinds = (".py", ".yaml", ".json")
    return digest({file.name: file.read_text("utf-8") for file in files if file.suffix in kinds})


@cache
def _reader() -> "Reader":
    """One for the process: a repair makes several judges, and loading takes seconds."""
    library("transformers")  # told to keep quiet before the reader's own imports reach it
    from polgate.judges.local.reader import Reader

    return Reader()


def _work(requests: Sequence[Read | Compare]) -> list[Finding]:
    reads = [request for request in requests if isinstance(request, Read)]
    compares = [request for request in requests if isinstance(request, Compare)]
    findings: list[Finding] = [*_reader().read(reads), *_reader().compare(compares)]
    found = dict(zip([*reads, *compares], findings, strict=True))
    return [found[request] for request in requests]


class ReaderBackend:
    concurrency = 2 * BATCH

    def __init__(self) -> None:
        require_extra("local", "The local judge", "torch", "transformers", "py3langid")
        self.identity = Identity(
            reference="local",
            kind="weights",
            digest=_content(),
            content=_content(),
            pinned=True,
            deterministic=True,
        )
        self._batcher = Batcher(_work, BATCH)

    def prepare(self) -> None:
        on_worker(_reader)

    async def run(self, request: Request[R], round: int) -> R:
        return cast(R, await self._batcher.submit(cast(Read | Compare, request)))

    async def close(self) -> None:
        self._batcher.close()
