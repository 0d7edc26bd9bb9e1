"""The HTTP session that litellm calls one model through."""

from collections.abc import AsyncIterator
from typing import Any

from polgate.errors import CallError
from polgate.libraries import library

REPLY_LIMIT = 32 * 2**20
"""Bytes on the wire. Far above a real reply, even with 20 log-probabilities for each token."""


class OverlongError(CallError):
    """A reply beyond a stated limit."""


def open_session() -> Any:
    aiohttp = library("aiohttp")
    # The caller limits the requests in flight; a pool with its own limit would undercut that.
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        middlewares=(_limit_reply,),
    )


async def _limit_reply(request: Any, send: Any) -> Any:
    response = await send(request)
    response.content = _LimitedBody(response.content)
    return response


class _LimitedBody:
    """aiohttp's stream of a reply, which has no limit of its own."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    async def iter_chunked(self, size: int) -> AsyncIterator[bytes]:
        received = 0
        async for chunk in self._stream.iter_chunked(size):
            received += len(chunk)
            if received > REPLY_LIMIT:
                raise OverlongError(f"The reply is over the limit of {REPLY_LIMIT >> 20} MiB.")
            yield chunk
