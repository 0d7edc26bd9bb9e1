"""JSON with no repeated key, and errors that say what to change."""

import json
from pathlib import Path

from polgate.errors import PolgateError


def parse_json(text: str, path: Path, line: int | None = None) -> object:
    """`line` is given where the text is one line of a file."""
    where = f"{path}:{line}" if line else str(path)

    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for key, value in pairs:
            if key in mapping:
                raise PolgateError(f"{where}: an object has the key {key!r} twice. Keep one.")
            mapping[key] = value
        return mapping

    try:
        return json.loads(text, object_pairs_hook=unique, parse_constant=_constant)
    except json.JSONDecodeError as error:
        raise PolgateError(
            f"{path}:{line or error.lineno}: not valid JSON at column {error.colno}: "
            f"{error.msg}. {_fix(error, bool(line))}"
        ) from None
    except (RecursionError, ValueError):
        raise PolgateError(f"{where}: the JSON nests too deeply or has a huge number.") from None


def _constant(name: str) -> float | None:
    """Python writes a data frame's empty cell as NaN."""
    return None if name == "NaN" else float(name)


def _fix(error: json.JSONDecodeError, one_line: bool) -> str:
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :].strip()
    if not before and not rest:
        return "The file is empty."
    if rest.startswith(("```", "//", "/*", "#")):
        return "Remove the comment or code fence."
    if before.endswith(",") and rest.startswith(("]", "}")):
        return "Remove the comma after the last entry."
    if one_line and before.startswith("["):
        return "With one list of rows, name the file .json."
    if not one_line and error.msg == "Extra data":
        return "With one object a line, name the file .jsonl."
    return "Check the quotes, commas and brackets."
