"""Which key goes to a served model, and keeping every key out of text."""

import os
import re
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from polgate.errors import PolgateError
from polgate.policy.schema import ModelSpec

_PLACEHOLDER = "no-key"
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST_SECRET = 8


def named_key(spec: ModelSpec, reference: str) -> str | None:
    """The key to send, or None to let litellm find the provider's own."""
    if spec.api_key_env is None:
        # Given no key, litellm would send the provider's real one to this other address.
        return _PLACEHOLDER if spec.api_base else None
    if not spec.api_key_env.isidentifier():
        raise PolgateError(
            f"{reference}: `api_key_env` takes the name of an environment variable, not the key."
        )
    key = os.environ.get(spec.api_key_env, "").strip()
    if not key:
        raise _missing(reference, spec.api_key_env)
    if not (key.isascii() and key.isprintable()):
        raise PolgateError(
            f"{reference}: {spec.api_key_env} holds a line break or another character that no "
            "key has. Set it to the key alone."
        )
    return key


def require_default_key(litellm: Any, spec: ModelSpec, provider: str, reference: str) -> None:
    if provider.startswith("azure"):  # also signs in through Entra ID, with no key
        return
    # litellm takes an empty variable, which is what a fork's pull request gets, for a key.
    usual = f"{provider.upper()}_API_KEY"
    if not os.environ.get(usual, "unset").strip():
        raise _missing(reference, usual)
    for variable in litellm.validate_environment(spec.model)["missing_keys"]:
        if variable.endswith("_API_KEY"):
            raise _missing(reference, variable)


def without_keys(text: str, spec: ModelSpec) -> str:
    """For error text, in which servers echo the headers and the address that they were sent."""
    addresses = [urlsplit(each) for each in (spec.api_base or "", *(spec.replicas or ()))]
    suspects = [value for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    suspects += [value for each in addresses for _, value in parse_qsl(each.query)]
    secrets = [value for value in suspects if len(value.strip()) >= _SHORTEST_SECRET]
    secrets += [os.environ.get(spec.api_key_env or "", ""), *(a.password or "" for a in addresses)]
    for secret in sorted(filter(None, map(str.strip, secrets)), key=len, reverse=True):
        text = text.replace(secret, "[key]")
    return text


def _missing(reference: str, variable: str) -> PolgateError:
    return PolgateError(
        f"{reference} needs a key, and the environment variable {variable} is unset or empty. "
        "Set it to the key."
    )
