"""Refuses a key written in a policy. It runs first, so that no other message can quote one."""

import re
from collections.abc import Iterator

from polgate.policy.source import Address, Document, key_of, refusal, walk

_KEY_FIELD = re.compile(
    r"(\w*api[-_ ]?key|key|(\w+_)?token|secret\w*|password|authorization)(\s*[:=].*)?",
    re.IGNORECASE | re.DOTALL,
)
_KNOWN_KEY = re.compile(
    r"(?<![\w/.-])(sk-[\w-]{0,80}[A-Za-z\d]{20}|(hf_|gsk_|xai-)[A-Za-z\d]{30}|AIza[\w-]{35})"
)
_ADDRESSES = ("api_base", "replicas", "vllm_server")
_IN_ADDRESS = re.compile(
    r"^([\w+.-]+://)?[^/]*@"
    r"|^\w+://[^/:]*:(?!\d+/).*@"  # a password may hold a slash
    r"|[?&][\w-]*(key|token|secret|sig|password|code)\w*=",
    re.IGNORECASE,
)
_FIX = (
    "Put the key in an environment variable, and name that with `api_key_env: PROD_KEY`. "
    "If the file was committed or shared, replace the key."
)


def refuse_secrets(document: Document) -> None:
    for at, problem in _secrets(document):
        raise refusal(at, f"{problem} {_FIX}")


def _secrets(document: Document) -> Iterator[tuple[object, str]]:
    for address, value in walk(document):
        key = address[-1] if address else None
        if isinstance(key, str) and _holds_key(key, address):
            yield key, "a policy never holds an API key."
        if not isinstance(value, str) or not value:
            continue
        if key == "api_key_env" and not _is_variable(value):
            yield value, "`api_key_env` takes the name of a variable, with no `$`, and not a key."
        if key_of(address) in _ADDRESSES and _IN_ADDRESS.search(value):
            yield value, f"`{key_of(address)}` holds a user name, a password or a key."
        if _KNOWN_KEY.search(value):
            yield value, "this value looks like an API key."


def _holds_key(key: str, address: Address) -> bool:
    # Model names and suite settings are not polgate's to choose: `token` may be one.
    free = address[0] == "suites" or address[:-1] == ("models",) or "where" in address
    free |= key.startswith("max_")  # a slip for `max_tokens`
    return bool(_KNOWN_KEY.search(key) or (not free and _KEY_FIELD.fullmatch(key)))


def _is_variable(name: str) -> bool:
    """Many keys are valid names too, but a name is made of words and a key has a long jumble."""
    jumbled = any(
        len(part) >= 16 and not (part.isalpha() and (part.isupper() or part.islower()))
        for part in name.split("_")
    )
    return name.isascii() and name.isidentifier() and not jumbled
