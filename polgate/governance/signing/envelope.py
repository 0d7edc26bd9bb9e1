"""An in-toto statement in a DSSE envelope, signed with Ed25519."""

import hashlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import Field, ValidationError

from polgate.errors import PolgateError
from polgate.governance.signing.keys import TRUSTED_KEYS, Trust, key_id
from polgate.values import Value

_PAYLOAD_TYPE = "application/vnd.in-toto+json"
UNTRUSTED = "which is not trusted"


class MalformedError(PolgateError):
    """These bytes are not a signed statement that this release can read."""


class Subject(Value):
    name: str
    digest: dict[Literal["sha256"], str]


class Statement(Value):
    """A subclass adds `predicateType` and `predicate`."""

    type: Literal["https://in-toto.io/Statement/v1"] = Field(
        default="https://in-toto.io/Statement/v1", alias="_type"
    )
    subject: tuple[Subject, ...]


class _Signature(Value):
    keyid: str
    sig: str


class _Wire(Value):
    payloadType: str
    payload: str
    signatures: tuple[_Signature]


@dataclass(frozen=True)
class Envelope:
    raw: bytes
    digest: str
    """The SHA-256 of the whole file, so that it covers the signature too."""
    payload: bytes
    key_id: str
    signature: bytes

    def doubt(self, trust: Trust) -> str | None:
        """Why the payload is only a claim, or None where a trusted key signed it."""
        if self.key_id not in trust:
            return (
                f"is signed with the key {self.key_id[:16]}, {UNTRUSTED} "
                f"(give the signer's public key with --key or {TRUSTED_KEYS})"
            )
        try:
            trust[self.key_id].verify(self.signature, _signed_bytes(self.payload))
        except InvalidSignature:
            return "was changed after signing: its signature does not match"
        return None


def seal(statement: Statement, key: Ed25519PrivateKey) -> bytes:
    payload = statement.model_dump_json(by_alias=True).encode()
    return _wire(payload, key_id(key.public_key()), key.sign(_signed_bytes(payload)))


def unseal(raw: bytes) -> Envelope:
    with well_formed():
        wire = _Wire.model_validate_json(raw)
        (signed,) = wire.signatures
        payload, signature = b64decode(wire.payload), b64decode(signed.sig)
    # One spelling only, or a record could be given a second digest without the key.
    if raw != _wire(payload, signed.keyid, signature):
        raise MalformedError("it was edited or reformatted after signing")
    return Envelope(raw, hashlib.sha256(raw).hexdigest(), payload, signed.keyid, signature)


@contextmanager
def well_formed() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its content"
        raise MalformedError(
            f"it was changed, or a later release wrote it ({where}: {first['msg']})"
        ) from error
    except ValueError as error:
        raise MalformedError("it was changed: its payload or signature is not base64") from error


def _wire(payload: bytes, keyid: str, signature: bytes) -> bytes:
    wire = _Wire(
        payloadType=_PAYLOAD_TYPE,
        payload=b64encode(payload).decode(),
        signatures=(_Signature(keyid=keyid, sig=b64encode(signature).decode()),),
    )
    return wire.model_dump_json().encode()


def _signed_bytes(payload: bytes) -> bytes:
    """DSSE's pre-authentication encoding."""
    kind = _PAYLOAD_TYPE.encode()
    return b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(payload), payload)
