"""One model's connection through litellm: single attempts, and no reply without end."""

import inspect
import logging
import warnings
from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any

from polgate.errors import CallError
from polgate.libraries import library

REPLY_LIMIT = 32 * 2**20
"""Bytes on the wire. Far above a real reply, even with 20 log-probabilities for each token."""
_TAKE_A_CLIENT = ("anthropic", "bedrock", "gemini", "vertex_ai")
"""Providers for which litellm passes over a shared session."""


class OverlongError(CallError):
    """A reply beyond a stated limit."""


def quiet_litellm() -> Any:
    litellm = library("litellm")
    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    # Its log repeats what the errors say, keys included.
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Pydantic serializer|.*`ReadOnly` qualifier", UserWarning)
    # A call that is cancelled while litellm prepares it, on a thread, leaves its coroutine unused.
    warnings.filterwarnings("ignore", "coroutine '.*completion.*' was never", RuntimeWarning)
    return litellm


def call_log(litellm: Any, function: str, model: str, messages: list[dict[str, str]]) -> Any:
    """What litellm's wrapper would have handed to the function beneath it."""
    return litellm.Logging(
        model=model,
        messages=messages,
        stream=False,
        call_type=function,
        start_time=datetime.now(),
        litellm_call_id="polgate",
        function_id="polgate",
    )


class Connection:
    """Lives in the event loop that opened it."""

    def __init__(self, provider: str) -> None:
        aiohttp, litellm = library("aiohttp"), quiet_litellm()
        self._litellm = litellm
        # The wrapper around this function takes over half of a call's CPU, and would run any
        # cache and callbacks that the host program has set for its own use of litellm.
        self._complete = inspect.unwrap(litellm.acompletion)
        # The caller limits the requests in flight; a pool with its own limit would undercut that.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            middlewares=(_limit_reply,),
        )
        self._client = None
        if provider in _TAKE_A_CLIENT:
            handlers = library("litellm.llms.custom_httpx.http_handler")
            self._client = handlers.AsyncHTTPHandler(shared_session=self._session)

    async def complete(self, model: str, messages: list[dict[str, str]], **options: object) -> Any:
        log = call_log(self._litellm, "acompletion", model, messages)
        return await self._complete(
            model=model,
            messages=messages,
            max_retries=0,
            drop_params=False,
            shared_session=self._session,
            client=self._client,
            litellm_logging_obj=log,
            **options,
        )

    async def close(self) -> None:
        await self._session.close()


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
