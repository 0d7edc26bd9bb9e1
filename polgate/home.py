"""Where polgate keeps its state: the cache, the embedded MLflow store and the signing key."""

import os
from pathlib import Path

from polgate.errors import PolgateError


def home() -> Path:
    """`POLGATE_HOME`, made on first use. It ignores itself in git."""
    path = Path(os.environ.get("POLGATE_HOME") or ".polgate").expanduser().resolve()
    ignore = path / ".gitignore"
    try:
        if not ignore.exists():
            path.mkdir(parents=True, exist_ok=True)
            ignore.write_text("*\n")
    except OSError as error:
        raise PolgateError(
            f"Cannot keep state in {path}: {error.strerror}. Set POLGATE_HOME to a writable folder."
        ) from error
    return path
