"""A provider's files and batches API, through litellm: single attempts, as for any back end."""

import inspect
import json
from collections.abc import Awaitable, Mapping
from typing import Any

from pydantic import ConfigDict

from polgate.errors import CallError, HaltError, PolgateError, TransientError
from polgate.models.base import Answer, Request, T
from polgate.models.served.backend import TIMEOUT, ServedBackend
from polgate.models.served.connection import call_log, quiet_litellm
from polgate.models.served.faults import RejectedError, classify, is_filtered
from polgate.models.served.keys import without_keys
from polgate.policy.schema import Sampling
from polgate.values import Value

MOST_REQUESTS = 50_000
MOST_BYTES = 190 * 10**6
_PATH = "/v1/chat/completions"
_ENDED = ("completed", "failed", "expired", "cancelled")


class Upload(Value):
    """A file of requests."""

    id: str
    created: int
    """By the provider's clock."""


class Job(Value):
    """A batch, as its provider reports it."""

    id: str
    status: str
    done: int
    total: int
    files: tuple[str, ...]
    """With the replies, and with the requests that failed."""
    problem: str

    @property
    def ended(self) -> bool:
        return self.status in _ENDED


class _Response(Value):
    model_config = ConfigDict(extra="ignore")

    status_code: int
    body: dict[str, Any]


class Line(Value):
    """One request's outcome."""

    model_config = ConfigDict(extra="ignore")

    custom_id: str
    response: _Response | None = None


class GoneError(CallError):
    """The provider has no such batch or file."""


class BatchApi:
    def __init__(self, backend: ServedBackend) -> None:
        backend.prepare()
        self._backend = backend
        self._litellm = quiet_litellm()
        spec, self._reference = backend.spec, backend.identity.reference
        self._model, self._provider, *_ = self._litellm.get_llm_provider(
            spec.model, api_base=spec.api_base
        )

    def line(self, key: str, request: Request[Any]) -> bytes:
        """What a direct call would send, under the call's key in the cache."""
        messages, options = self._backend.parameters(request)
        try:
            body = self._translated(options)
        except RejectedError:  # such as log-probabilities, of a reasoning model
            body = self._translated({k: options[k] for k in options if k in Sampling.model_fields})
        body |= body.pop("extra_body", None) or {}
        body = {key: value for key, value in body.items() if key not in ("stream", "max_retries")}
        body |= {"model": self._model, "messages": messages}
        line = {"custom_id": key, "method": "POST", "url": _PATH, "body": body}
        return json.dumps(line).encode() + b"\n"

    def _translated(self, options: Mapping[str, object]) -> Any:
        try:
            return self._litellm.get_optional_params(
                model=self._model, custom_llm_provider=self._provider, drop_params=False, **options
            )
        except self._litellm.UnsupportedParamsError as error:
            raise classify(error, self._backend.spec, self._reference) from None

    async def upload(self, lines: bytes) -> Upload:
        file = ("polgate.jsonl", lines, "application/jsonl")
        stored = await self._call("acreate_file", file=file, purpose="batch")
        return Upload(id=stored.id, created=stored.created_at or 0)

    async def start(self, file: Upload) -> str:
        """Looks first, because a start whose reply was lost must not be paid for twice."""
        if started := await self.find(file):
            return started
        terms = {"completion_window": "24h", "endpoint": _PATH, "input_file_id": file.id}
        return str((await self._call("acreate_batch", **terms)).id)

    async def find(self, file: Upload) -> str | None:
        """The batch that was started from this file."""

        async def search(pages: Any) -> str | None:
            previous = 0
            async for batch in pages:  # by the client, since litellm drops `after` for Azure
                if batch.input_file_id == file.id:
                    return str(batch.id)
                if batch.created_at < min(previous, file.created):  # and the rest are older still
                    break
                previous = batch.created_at
            return None

        return await self._classified(search(await self._call("alist_batches", limit=100)))

    async def look(self, id: str) -> Job:
        batch = await self._call("aretrieve_batch", batch_id=id)
        counts = batch.request_counts
        errors = (batch.errors.data or ()) if batch.errors else ()
        said = without_keys(" ".join(str(e.message) for e in errors[:3]), self._backend.spec)
        return Job(
            id=id,
            status=batch.status,
            done=counts.completed + counts.failed if counts else 0,
            total=counts.total if counts else 0,
            files=tuple(filter(None, (batch.output_file_id, batch.error_file_id))),
            problem=" ".join(said.split())[:300],
        )

    async def download(self, file: str) -> Mapping[str, Line]:
        """By key. A line that cannot be read is one that did not come."""
        lines = {}
        for text in (await self._call("afile_content", file_id=file)).content.splitlines():
            try:
                line = Line.model_validate(json.loads(text))
            except ValueError:
                continue
            lines[line.custom_id] = line
        return lines

    def answer(self, line: Line, request: Request[Any]) -> Answer:
        """Raises `CallError` for a request that failed."""
        if line.response is None or line.response.status_code != 200:
            if line.response and is_filtered(line.response.status_code, str(line.response.body)):
                return self._backend.filtered()
            raise CallError("The request failed in its batch.")
        try:
            response = self._litellm.convert_to_model_response_object(
                line.response.body, self._litellm.ModelResponse()
            )
        except Exception:  # litellm raises the base class
            raise CallError("The reply in the batch is malformed.") from None
        return self._backend.read(response, request, batched=True)

    async def _call(self, function: str, **arguments: object) -> Any:
        # Beneath the wrapper, which would download each finished batch again to price it.
        call = inspect.unwrap(getattr(self._litellm, function))(
            litellm_logging_obj=call_log(self._litellm, function, self._model, []),
            custom_llm_provider=self._provider,
            api_base=self._backend.spec.api_base,
            api_key=self._backend.key,
            timeout=TIMEOUT,
            max_retries=0,
            **arguments,
        )
        return await self._classified(call, by_id=bool(arguments.keys() & {"batch_id", "file_id"}))

    async def _classified(self, call: Awaitable[T], by_id: bool = False) -> T:
        try:
            return await call
        except Exception as error:
            fault = classify(error, self._backend.spec, self._reference)
            if getattr(error, "status_code", None) == 404:
                absent = f"The server of {self._reference} has no batch API. Remove `batch`."
                fault = GoneError() if by_id else PolgateError(absent)
            elif not isinstance(fault, TransientError | HaltError | PolgateError):
                fault = HaltError(str(fault))
        raise fault  # out here, so that no traceback carries litellm's error, which may hold a key
