"""`attestation.json`: an in-toto statement in a DSSE envelope, signed with Ed25519."""

import hashlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import Field, ValidationError

from polgate.errors import PolgateError
from polgate.governance.keys import Trust, key_id
from polgate.governance.statements import Check, Move
from polgate.values import Value

ATTESTATION = "attestation.json"
_PAYLOAD_TYPE = "application/vnd.in-toto+json"


class MalformedError(PolgateError):
    """These bytes are not an attestation that this release wrote or can read."""


class _Subject(Value):
    name: str
    digest: dict[str, str]


class _Statement(Value):
    type: Literal["https://in-toto.io/Statement/v1"] = Field(
        default="https://in-toto.io/Statement/v1", alias="_type"
    )
    subject: tuple[_Subject, ...]
    predicateType: Literal["urn:polgate:record:v1"] = "urn:polgate:record:v1"
    predicate: Check | Move = Field(discriminator="kind")


class _Signature(Value):
    keyid: str
    sig: str


class _Envelope(Value):
    payloadType: str
    payload: str
    signatures: tuple[_Signature]


@dataclass(frozen=True)
class Attestation:
    raw: bytes
    digest: str
    """The record's name: the SHA-256 of the file, so that it covers the signature too."""
    says: Check | Move
    """Only a claim, until `signed_by` holds."""
    key_id: str
    _payload: bytes
    _signature: bytes

    def signed_by(self, trust: Trust) -> bool:
        try:
            trust[self.key_id].verify(self._signature, _signed_bytes(self._payload))
        except (KeyError, InvalidSignature):
            return False
        return True


def sign(predicate: Check | Move, key: Ed25519PrivateKey) -> Attestation:
    model = predicate.candidate
    subject = _Subject(name=model.reference, digest={"sha256": model.digest})
    statement = _Statement(subject=(subject,), predicate=predicate)
    payload = statement.model_dump_json(by_alias=True).encode()
    signature = key.sign(_signed_bytes(payload))
    return parse(_envelope(payload, key_id(key.public_key()), signature))


def parse(raw: bytes) -> Attestation:
    try:
        envelope = _Envelope.model_validate_json(raw)
        (signed,) = envelope.signatures
        payload, signature = b64decode(envelope.payload), b64decode(signed.sig)
        statement = _Statement.model_validate_json(payload)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise MalformedError(f"{where}: {first['msg']}" if where else first["msg"]) from error
    except ValueError as error:
        raise MalformedError("its payload or signature is not base64") from error
    # One spelling only, or a record could be given a second digest without the key.
    if raw != _envelope(payload, signed.keyid, signature):
        raise MalformedError("it was edited or reformatted after signing")
    digest = hashlib.sha256(raw).hexdigest()
    return Attestation(raw, digest, statement.predicate, signed.keyid, payload, signature)


def _envelope(payload: bytes, keyid: str, signature: bytes) -> bytes:
    envelope = _Envelope(
        payloadType=_PAYLOAD_TYPE,
        payload=b64encode(payload).decode(),
        signatures=(_Signature(keyid=keyid, sig=b64encode(signature).decode()),),
    )
    return envelope.model_dump_json().encode()


def _signed_bytes(payload: bytes) -> bytes:
    """DSSE's pre-authentication encoding."""
    kind = _PAYLOAD_TYPE.encode()
    return b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(payload), payload)
