"""Field types whose meaning depends on the file that a value was written in."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator


class Located(str):
    """A scalar from a policy file that remembers where it stood."""

    file: Path
    line: int


def _beside_its_file(value: object) -> object:
    if isinstance(value, Located):
        return (value.file.parent / Path(value).expanduser()).resolve()
    return value


PolicyPath = Annotated[Path, BeforeValidator(_beside_its_file)]
"""A path, relative to the policy file that names it (which may be one that is extended)."""
