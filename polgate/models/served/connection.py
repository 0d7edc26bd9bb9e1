"""One model's connection through litellm: single attempts, and no reply without end."""

import inspect
import json
import logging
import warnings
from collections.abc import AsyncIterator
from datetime import datetime
from functools import lru_cache
from typing import Any

from polgate.errors import CallError
from polgate.libraries import library
from polgate.policy.schema import ModelSpec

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

    def __init__(self, spec: ModelSpec) -> None:
        aiohttp, litellm = library("aiohttp"), quiet_litellm()
        self._litellm, self._model = litellm, spec.model
        self._name, self._provider, *_ = litellm.get_llm_provider(
            spec.model, api_base=spec.api_base
        )
        self._own_server = (
            spec.api_base is not None
            and self._provider in ("openai", "hosted_vllm")
            and self._name not in litellm.model_cost
            and not self._name.startswith("responses/")
        )
        # The caller limits the requests in flight; a pool with its own limit would undercut that.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            middlewares=(_limit_reply,),
        )
        self._client = None
        if self._own_server or self._provider in _TAKE_A_CLIENT:
            handlers = library("litellm.llms.custom_httpx.http_handler")
            self._client = handlers.AsyncHTTPHandler(shared_session=self._session)

    async def complete(
        self, messages: list[dict[str, str]], options: dict[str, object], **delivery: object
    ) -> Any:
        """`options` go to the model. `delivery` is the address, the key and the timeout."""
        litellm = self._litellm
        log = call_log(litellm, "acompletion", self._model, messages)
        if not self._own_server:
            # The wrapper around this function takes over half of a call's CPU, and would run any
            # cache and callbacks that the host program has set for its own use of litellm.
            return await inspect.unwrap(litellm.acompletion)(
                model=self._model,
                messages=messages,
                max_retries=0,
                drop_params=False,
                shared_session=self._session,
                client=self._client,
                litellm_logging_obj=log,
                **options,
                **delivery,
            )
        # A user's own server leaves litellm no route to choose, and the handler that it would
        # reach takes a third of the CPU when it is called directly.
        model = {"model": self._name, "custom_llm_provider": self._provider}
        try:
            return await litellm.main.base_llm_http_handler.completion(
                messages=messages,
                optional_params=json.loads(_translated(json.dumps(model | options))),
                litellm_params={},
                model_response=litellm.ModelResponse(),
                encoding=None,
                acompletion=True,
                client=self._client,
                logging_obj=log,
                **model,
                **delivery,
            )
        except Exception as error:  # litellm knows many servers' words for a filter or a limit
            raise litellm.exception_type(self._name, error, self._provider) from error

    async def close(self) -> None:
        await self._session.close()


@lru_cache
def _translated(options: str) -> str:
    """A sixth of a call's CPU, and the same for most calls. As JSON, since litellm alters it."""
    given = json.loads(options) | {"stream": None, "drop_params": False}
    return json.dumps(quiet_litellm().get_optional_params(**given))


async def _limit_reply(request: Any, send: Any) -> Any:
    request.headers["Accept-Encoding"] = "identity"  # else the limit would be on the packed size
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
