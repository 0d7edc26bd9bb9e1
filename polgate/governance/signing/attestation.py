"""`attestation.json`: the signed statement of one record, whose subject is a model."""

from dataclasses import dataclass
from typing import Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import Field

from polgate.governance.signing.envelope import (
    Envelope,
    Statement,
    Subject,
    seal,
    unseal,
    well_formed,
)
from polgate.governance.signing.statements import Check, Move

ATTESTATION = "attestation.json"


class _Record(Statement):
    predicateType: Literal["urn:polgate:record:v1"] = "urn:polgate:record:v1"
    predicate: Check | Move = Field(discriminator="kind")


@dataclass(frozen=True)
class Attestation(Envelope):
    says: Check | Move


def sign(says: Check | Move, key: Ed25519PrivateKey) -> Attestation:
    subject = Subject(name=says.candidate.reference, digest={"sha256": says.candidate.digest})
    return parse(seal(_Record(subject=(subject,), predicate=says), key))


def parse(raw: bytes) -> Attestation:
    """Raises `MalformedError`. The signature is not checked."""
    envelope = unseal(raw)
    with well_formed():
        says = _Record.model_validate_json(envelope.payload).predicate
    return Attestation(**vars(envelope), says=says)
