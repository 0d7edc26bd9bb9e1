"""The one reader of tables: CSV, TSV, JSON, JSONL and YAML, as people save them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from polgate.documents import read_document, read_text
from polgate.documents.json_text import parse_json
from polgate.documents.yaml_text import Located
from polgate.errors import PolgateError
from polgate.tables.columns import Columns
from polgate.tables.delimited import delimited_rows
from polgate.values import Value

V = TypeVar("V", bound=Value)
Rows = Iterator[tuple[str, object]]
"""Each row as written, after the place that an error should name."""


def read_rows(path: Path, row: type[V], *, lists: tuple[str, str] | None = None) -> list[V]:
    """Every row of the file, in order. Only a title, an empty row or a header is passed over.

    With `lists`, JSON and YAML may hold lists of texts under headings: the two columns they fill.
    """
    columns = Columns(row)
    found: Rows
    match path.suffix.lower():
        case ".csv" | ".tsv" | ".txt":
            found = delimited_rows(path, columns)
        case ".jsonl" | ".ndjson":
            found = _json_lines(path)
        case ".json" | ".yaml" | ".yml":
            found = _listed(path, lists)
        case _:
            raise PolgateError(
                f"{path}: a table's name must end in .csv, .tsv, .json, .jsonl or .yaml. "
                'From a spreadsheet, save it as "CSV UTF-8".'
            )
    rows = []
    for where, cells in found:
        if not isinstance(cells, dict):
            raise PolgateError(f"{where}: expected a row with {columns.wanted}.")
        try:
            rows.append(row.model_validate(columns.select(cells, where)))
        except ValidationError as error:
            raise PolgateError(f"{where}: {_problem(error)}") from None
    if not rows:
        raise PolgateError(f"{path}: the table has no rows. Each row needs {columns.wanted}.")
    return rows


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    column = ".".join(map(str, first["loc"]))
    message = first["msg"].removeprefix("Value error, ").rstrip(".")
    if not column:
        return f"{message}."
    if first["type"] == "missing" or first["input"] in ("", None):
        return f"this row has no `{column}`. Fill it in, or remove the row."
    if first["type"] == "float_parsing":
        message = "write a number, such as 2 or -0.125"
    return f"`{column}` is {first['input']!r:.60}: {message}."


def _listed(path: Path, lists: tuple[str, str] | None) -> Rows:
    document = read_document(path) or []
    if lists and (texts := _texts(document)):
        for number, (heading, text) in enumerate(texts, 1):
            yield _place(path, number, text), dict(zip(lists, (heading, text), strict=True))
        return
    if isinstance(document, dict):  # a list under a heading, such as {"pairs": [...]}
        inside = [value for value in document.values() if isinstance(value, list)]
        document = inside[0] if len(inside) == 1 else document
    if not isinstance(document, list):
        raise PolgateError(f"{path}: expected one list of rows.")
    for number, cells in enumerate(document, 1):
        if cells not in (None, "", {}):
            first = next(iter(cells)) if isinstance(cells, dict) else cells
            yield _place(path, number, first), cells


def _place(path: Path, number: int, start: object) -> str:
    return f"{path}:{start.line}" if isinstance(start, Located) else f"{path}: row {number}"


def _texts(document: object) -> list[tuple[str, str]]:
    """Each text with its heading, where the document is nothing but lists of texts."""
    headed: dict[str, Any] = document if isinstance(document, dict) else {"": document}
    if not all(isinstance(each, list) for each in headed.values()):
        return []
    found = [(heading, text) for heading, texts in headed.items() for text in texts]
    return found if all(isinstance(text, str) for _, text in found) else []


def _json_lines(path: Path) -> Rows:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            yield f"{path}:{number}", parse_json(line, path, number)
