"""What a failed call to a served model means for the run."""

import math
import re
import time
from collections.abc import Iterator, Mapping
from email.utils import mktime_tz, parsedate_tz

from polgate.errors import CallError, HaltError, PolgateError, ThrottledError, TransientError
from polgate.models.served.connection import OverlongError
from polgate.models.served.keys import without_keys
from polgate.policy.schema import ModelSpec

# Providers share status codes between these cases and differ in their words. "Quota" alone
# is not enough: Azure and Gemini use it for a limit per minute.
_SPENT = re.compile(
    r"insufficient[_ ](quota|credits?|balance|funds)|credit balance is too low|budget.?exceeded"
    r"|budget has been exceeded|billing_hard_limit|exceeded your current quota(?!.*retry in)",
    re.IGNORECASE | re.DOTALL,
)
_FILTERED = re.compile(
    r"content.?(filter|policy|management policy)|invalid_prompt|data_inspection_failed",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context.?(length|window|size)|(prompt|input) is too long|maximum model length",
    re.IGNORECASE,
)
_LITELLM_PREFIX = re.compile(r"^(?:(?:litellm\.)?\w+(?:Error|Exception)(?::| -) )+")


class FilteredError(CallError):
    """The provider's content filter stopped the prompt or the answer."""


class RejectedError(PolgateError):
    """The server does not take this request as it is."""


def classify(error: Exception, spec: ModelSpec, reference: str) -> Exception:
    """The error to raise in place of litellm's. Its text holds no key."""
    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, OverlongError):
            return OverlongError(f"{reference}: {cause}")
    status = _status(causes)
    evidence = " ".join(f"{type(c).__name__} {c} {getattr(c, 'body', '')}" for c in causes)
    said = _LITELLM_PREFIX.sub("", str(error))
    if re.fullmatch(r"Error code: \d+", said):  # a body that is not in OpenAI's form
        bodies = (getattr(cause, "body", None) for cause in reversed(causes))
        said += f" {next(filter(None, bodies), '')}"
    said = " ".join(without_keys(said, spec).split())[:300]

    if status == 402 or (status in (400, 403, 429) and _SPENT.search(evidence)):
        return HaltError(f"{reference}: the quota or credit is spent ({said}).")
    if status == 429:
        return ThrottledError(f"{reference} asks for fewer requests.", _retry_after(causes))
    if is_filtered(status, evidence):
        return FilteredError(f"{reference}: the provider's content filter stopped the call.")
    if status == 413 or (status in (400, 422, 500) and _TOO_LONG.search(evidence)):
        return CallError(f"{reference}: the prompt is too long for the model ({said}).")
    if status in (400, 405, 422) or (status and re.search("logprobs|response_format", said)):
        return RejectedError(f"{reference} rejects the request: {said}. Check its settings.")
    if status in (401, 403):
        # The server's words are left out: they often quote a part of the key.
        source = spec.api_key_env or "the variable that `api_key_env` names"
        return PolgateError(
            f"{reference} rejected the key (HTTP {status}). Put a key for this model in {source}."
        )
    if status == 404:
        return PolgateError(
            f"{reference}: no such model ({said}). Check the name and the `api_base`, "
            "which usually ends in /v1."
        )
    return TransientError(f"{reference}: {said or type(error).__name__}")


def is_filtered(status: int | None, said: str) -> bool:
    return status in (400, 403, 422, 451) and bool(_FILTERED.search(said))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _status(causes: list[BaseException]) -> int | None:
    """The server's status, or that of litellm's own refusal to send. None for any other fault."""
    for cause in reversed(causes):
        if type(cause).__module__.startswith(("httpx", "openai")) and hasattr(cause, "response"):
            return int(cause.response.status_code)
    # With no HTTP error behind them, litellm's 422 and 500 stand for a reply that it cannot read.
    status = next(filter(None, (getattr(c, "status_code", None) for c in reversed(causes))), None)
    return status if status not in (422, 500) else None


def _retry_after(causes: list[BaseException]) -> float | None:
    for cause in causes:
        for holder in (getattr(cause, "response", None), cause):
            headers = getattr(holder, "headers", None)
            if isinstance(headers, Mapping) and (value := headers.get("retry-after")):
                return _seconds(value)
    return None


def _seconds(value: str) -> float | None:
    """Retry-After is a number of seconds or a date."""
    try:
        seconds = float(value)
    except ValueError:
        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else math.nan
    return max(seconds, 0.0) if math.isfinite(seconds) else None
