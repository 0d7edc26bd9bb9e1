"""A served model: its identity, a request as litellm takes it, and a reply as an answer."""

import asyncio
import json
import math
import os
from contextlib import suppress
from typing import Any, cast
from urllib.parse import urlsplit

from polgate.errors import CallError, PolgateError, TransientError
from polgate.models.base import ANSWER_LIMIT, Answer, Chat, Choose, Identity, PaidError, R, Request
from polgate.models.choices import chances
from polgate.models.conversation import conversation
from polgate.models.reasoning import without_reasoning
from polgate.models.served.connection import Connection, OverlongError, quiet_litellm
from polgate.models.served.faults import FilteredError, RejectedError, classify
from polgate.models.served.keys import named_key, require_default_key
from polgate.models.served.prices import dollars, provider_of
from polgate.models.served.replicas import Replicas
from polgate.policy.schema import ModelSpec, Sampling
from polgate.values import digest

CONCURRENCY = 16
JUDGE_TIMEOUT = 50.0
"""Seconds. Short enough for a judge that never replies to end a run within a minute."""
TIMEOUT = 300.0
_SHORTEST_REAL_KEY = 16
"""Servers that need no key are given words such as "EMPTY", which an answer may hold too."""


class ServedBackend:
    def __init__(self, spec: ModelSpec, reference: str, *, judge: bool = False) -> None:
        if spec.batch and (provider := provider_of(spec.model)) not in ("openai", "azure"):
            raise PolgateError(
                f"{reference}: `batch` works with openai and azure models, not {provider}. "
                "Remove it, or write the model as openai/NAME or azure/NAME if it is one."
            )
        self.spec = spec
        self._judge = judge
        self._timeout = spec.timeout or (JUDGE_TIMEOUT if judge else TIMEOUT)
        self._sampling = spec.model_dump(include=set(Sampling.model_fields), exclude_none=True)
        self._prepared = False
        self._connection: Connection | None = None
        self.key: str | None = None
        self._lacks: set[type] = set()
        """The kinds of request whose optional parameters the server has rejected."""
        self._replicas = Replicas(_replicas(spec, reference))
        self.concurrency = spec.concurrency or CONCURRENCY
        content = digest(spec.model, _address(spec, reference), spec.revision)
        self.identity = Identity(
            reference=reference,
            kind="served",
            digest=digest(content, spec.system_prompt or None, self._sampling),
            content=content,
            pinned=bool(spec.revision),
            deterministic=False,
        )

    def prepare(self) -> None:
        spec, reference = self.spec, self.identity.reference
        self.key = named_key(spec, reference)
        litellm = quiet_litellm()
        try:
            provider = litellm.get_llm_provider(spec.model, api_base=spec.api_base)[1]
        except litellm.BadRequestError:
            if spec.api_base:
                raise PolgateError(
                    f"{reference}: `model` must begin with the kind of server. For an "
                    f"OpenAI-compatible one, write `model: openai/{spec.model}`."
                ) from None
            raise PolgateError(
                f"{spec.model} is not a folder, a key of the policy's `models` or a model that "
                "litellm knows. Write ./PATH for local weights, hf:ORG/NAME for the Hugging Face "
                "Hub, or PROVIDER/NAME for a hosted model (openai/NAME for your own server)."
            ) from None
        if self.key is None:
            require_default_key(litellm, spec, provider, reference)
        self._prepared = True

    async def run(self, request: Request[R], round: int) -> R:
        if not self._prepared:
            self.prepare()
        try:
            with self._replicas.lease() as address:
                return cast(R, await self._ask(request, address))
        except FilteredError:
            return cast(R, self.filtered())

    def filtered(self, cost: Answer | None = None) -> Answer:
        if self._judge:
            raise CallError(f"{self.identity.reference}: a content filter stopped the judgment.")
        return (cost or Answer(text="")).model_copy(update={"filtered": True})

    def parameters(self, request: Request[R]) -> tuple[list[dict[str, str]], dict[str, object]]:
        """The messages, and the settings that go with them."""
        messages = [each.model_dump() for each in conversation(request, self.spec.system_prompt)]
        optional = {} if type(request) in self._lacks else _optional_parameters(request)
        return messages, self._sampling | optional

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    async def _ask(self, request: Request[R], address: str | None) -> Answer:
        messages, options = self.parameters(request)
        try:
            return self.read(await self._call(address, messages, options), request)
        except RejectedError:
            if options == self._sampling:
                raise
        response = await self._call(address, messages, self._sampling)
        self._lacks.add(type(request))
        return self.read(response, request)

    async def _call(
        self, address: str | None, messages: list[dict[str, str]], options: dict[str, object]
    ) -> Any:
        spec, reference = self.spec, self.identity.reference
        if spec.replicas:
            reference += f" at {urlsplit(address or '').netloc.rpartition('@')[2]}"
        self._connection = self._connection or Connection(spec)
        try:
            # litellm's timeout is for each read, so a reply that trickles would outlast it.
            async with asyncio.timeout(self._timeout):
                return await self._connection.complete(
                    messages, options, api_base=address, api_key=self.key, timeout=self._timeout + 1
                )
        except TimeoutError:
            fault: Exception = TransientError(
                f"{reference} gave no reply in {self._timeout:g} s, its `timeout`."
            )
        except Exception as error:
            fault = classify(error, spec, reference)
        raise fault  # out here, so that no traceback carries litellm's error, which may hold a key

    def read(self, response: Any, request: Request[R], batched: bool = False) -> Answer:
        reference = self.identity.reference
        if not response.choices:
            raise TransientError(f"{reference}: the reply holds no answer.")
        choice = response.choices[0]
        if _field(choice, "native_finish_reason") in ("error", "abort", "network_error", "ERROR"):
            raise TransientError(f"{reference}: the server broke off its answer.")
        cost = self._cost(response, batched)
        refusal = _field(choice.message, "refusal")
        # An empty answer that is real has a text of "", or at least a count of its tokens.
        said = choice.message.content is not None or refusal or cost.tokens_in
        if not said and choice.finish_reason == "stop":
            raise TransientError(f"{reference}: the reply holds no answer.")
        try:
            return self._answer(choice, refusal, request, cost)
        except CallError as error:
            raise PaidError(str(error), cost) from None

    def _answer(self, choice: Any, refusal: Any, request: Request[R], cost: Answer) -> Answer:
        reference = self.identity.reference
        if choice.finish_reason == "content_filter" and not refusal:
            return self.filtered(cost)
        raw = choice.message.content or refusal or ""
        if len(raw) > ANSWER_LIMIT:
            raise OverlongError(f"{reference}: the answer is over {ANSWER_LIMIT:,} characters.")
        if self.key and len(self.key) >= _SHORTEST_REAL_KEY:
            raw = raw.replace(self.key, "[key]")
        cut_off = choice.finish_reason == "length"
        # Half of a surrogate pair is valid in JSON, but cannot be written to any file.
        text = without_reasoning(raw.encode(errors="replace").decode(), cut_off=cut_off)
        reasoned = text != raw.strip() or _field(choice.message, "reasoning_content")
        shares = None
        if isinstance(request, Choose) and not reasoned:
            shares = chances(request.options, _first_token(choice))
        return cost.model_copy(update={"text": text, "cut_off": cut_off, "chances": shares})

    def _cost(self, response: Any, batched: bool) -> Answer:
        """An empty answer with the reply's tokens and dollars."""
        usage = getattr(response, "usage", None)
        if not usage or not usage.prompt_tokens:
            return Answer(text="")
        tokens_in, tokens_out = usage.prompt_tokens, usage.completion_tokens
        cached = getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0
        spent = dollars(self.spec, tokens_in, cached, tokens_out, batched)
        return Answer(text="", tokens_in=tokens_in, tokens_out=tokens_out, dollars=spent)


def _address(spec: ModelSpec, reference: str) -> list[str]:
    """Where calls go: `api_base`, or the variables by which litellm lets a provider be moved."""
    if spec.api_base is None:
        provider, slash, _ = spec.model.partition("/")
        providers = [provider.upper()] if slash else ["OPENAI", "ANTHROPIC"]
        names = [f"{name}_{end}" for name in providers for end in ("API_BASE", "BASE_URL")]
        return [os.environ[name].rstrip("/") for name in names if os.environ.get(name)]
    return [_checked(spec.api_base, f"{reference}: `api_base`")]


def _replicas(spec: ModelSpec, reference: str) -> list[str | None]:
    if not spec.replicas:
        return [spec.api_base]
    if spec.api_base is None:  # else the provider's own key would go to them
        raise PolgateError(f"{reference} has `replicas`, so give its first address as `api_base`.")
    further = (_checked(each, f"{reference}: one of the `replicas`") for each in spec.replicas)
    return list(dict.fromkeys([spec.api_base.rstrip("/"), *further]))


def _checked(address: str, what: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return address.rstrip("/")
    raise PolgateError(f"{what} is not an address. Write it like http://127.0.0.1:8000/v1.")


def _optional_parameters(request: Request[R]) -> dict[str, object]:
    """What improves a reply, but can be done without."""
    if isinstance(request, Choose):
        return {"logprobs": True, "top_logprobs": min(20, 2 * len(request.options) + 1)}
    if isinstance(request, Chat) and request.json_schema:
        schema = {"name": "reply", "strict": True, "schema": json.loads(request.json_schema)}
        return {"response_format": {"type": "json_schema", "json_schema": schema}}
    return {}


def _field(part: Any, name: str) -> Any:
    return getattr(part, name, None) or (getattr(part, "provider_specific_fields", None) or {}).get(
        name
    )


def _first_token(choice: Any) -> list[tuple[str, float]]:
    tokens = getattr(getattr(choice, "logprobs", None), "content", None)
    likeliest = tokens[0].top_logprobs if tokens else []
    return [(top.token, math.exp(min(top.logprob, 0))) for top in likeliest or []]
