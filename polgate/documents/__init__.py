"""Text, JSON and YAML from a user's file, within limits, with errors that name the line."""

from pathlib import Path

from polgate.documents.json_text import parse_json
from polgate.documents.yaml_text import parse_yaml
from polgate.errors import PolgateError

MEGABYTE = 2**20
MAX_BYTES = 512 * MEGABYTE
MAX_YAML_BYTES = 16 * MEGABYTE


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """UTF-8, with or without a byte-order mark, and with any line ending."""
    try:
        if path.stat().st_size > limit:
            raise PolgateError(f"{path}: the file is over the limit of {limit // MEGABYTE} MB.")
        if not path.is_file():
            raise PolgateError(f"{path}: this is not a file. Give the path of a file.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PolgateError(f"{path}: cannot read the file: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise PolgateError(
            f"{path}:{line}: the file is not UTF-8 text. "
            'Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8").'
        ) from None


def read_document(path: Path) -> object:
    """A `.json` file as JSON, any other as YAML."""
    if path.suffix.lower() == ".json":
        return parse_json(read_text(path), path)
    return parse_yaml(read_text(path, MAX_YAML_BYTES), path)
