"""The frozen value that passes between parts, and the digest that names any content."""

import hashlib
import json
from pathlib import Path

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    # Schemas are built on first use, so that a command pays only for the types that it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


def digest(*parts: object) -> str:
    """SHA-256, in hex, of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
