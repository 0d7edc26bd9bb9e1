"""The one reader of tables: CSV, TSV, JSON, JSONL and YAML, as people save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import AliasChoices, ValidationError
from pydantic.fields import FieldInfo

from polgate.documents import MAX_BYTES, Located, parse_json, read_document, read_text
from polgate.errors import PolgateError
from polgate.values import Value

__all__ = ["read_document", "read_rows", "read_text"]

V = TypeVar("V", bound=Value)
Rows = Iterator[tuple[str, object]]
"""Each row as written, after the place that an error should name."""

HEADER_WITHIN = 50
DELIMITERS = ",;\t|"


def read_rows(path: Path, row: type[V], *, lists: tuple[str, str] | None = None) -> list[V]:
    """Every row of the file, in order. Only a title, an empty row or a header is passed over.

    With `lists`, JSON and YAML may hold lists of texts under headings: the two columns they fill.
    """
    columns = _Columns(row)
    match path.suffix.lower():
        case ".csv" | ".tsv" | ".txt":
            found = _delimited(path, columns)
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


def _fold(heading: str) -> str:
    # Cut short, because every cell is asked whether it is a heading, and an answer can be long.
    return re.sub(r"[\W_]+", "", heading[:100]).casefold()


class _Columns:
    """Matches what a file calls its columns to the fields of a row."""

    def __init__(self, row: type[Value]) -> None:
        self._fields: dict[str, FieldInfo] = {}
        self._names: dict[str, str] = {}
        for name, field in row.model_fields.items():
            alias = field.validation_alias or name
            choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
            self._fields[str(choices[0])] = field
            self._names |= {_fold(str(choice)): str(choices[0]) for choice in choices}
        self.required = [name for name, field in self._fields.items() if field.is_required()]
        self.wanted = ", ".join(f"`{name}`" for name in self.required or self._fields)

    def name(self, heading: str) -> str | None:
        return self._names.get(_fold(heading))

    def known(self, headings: list[str]) -> list[str]:
        return [name for name in map(self.name, headings) if name]

    def select(self, cells: Mapping[str, object], where: str) -> dict[str, object]:
        self.refuse_repeats(list(cells), where)
        selected = {}
        for heading, cell in cells.items():
            if name := self.name(heading):
                field = self._fields[name]
                if cell not in ("", None) or field.is_required() or _takes(field, cell):
                    selected[name] = _fit(cell, field)
        return selected

    def refuse_repeats(self, headings: list[str], where: str) -> None:
        names = self.known(headings)
        if repeated := [name for name in names if names.count(name) > 1]:
            raise PolgateError(f"{where}: two columns are named `{repeated[0]}`. Keep one.")


def _kinds(field: FieldInfo) -> list[object]:
    kinds = [field.annotation]
    for kind in kinds:
        kinds.extend(get_args(kind))
    return list(kinds)


def _takes(field: FieldInfo, blank: object) -> bool:
    """Whether a blank is a value of its own, as an empty answer is, and not the default."""
    kinds = _kinds(field)
    return type(None) in kinds and (blank is None or str in kinds)


def _fit(cell: object, field: FieldInfo) -> object:
    """Formats differ on what is text and what is a number; the field decides."""
    kinds = _kinds(field)
    if str in kinds and type(cell) in (int, float) and type(cell) not in kinds:
        return str(cell)
    if not isinstance(cell, str):
        return cell
    text = unicodedata.normalize("NFC", cell.replace("\xa0", " ").strip())
    if not text and str not in kinds:
        return None
    choices = {str(kind).casefold(): kind for kind in kinds if type(kind) in (str, int)}
    return choices.get(text.casefold(), text)


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    column = ".".join(map(str, first["loc"]))
    message = first["msg"].removeprefix("Value error, ").rstrip(".")
    if not column:
        return f"{message}."
    if first["type"] == "missing" or first["input"] in ("", None):
        return f"this row has no `{column}`. Fill it in, or remove the row."
    return f"`{column}` is {first['input']!r:.60}: {message}."


def _listed(path: Path, lists: tuple[str, str] | None) -> Rows:
    document = read_document(path) or []
    if lists and (texts := _texts(document)):
        for number, (heading, text) in enumerate(texts, 1):
            place = text.line if isinstance(text, Located) else f" row {number}"
            yield f"{path}:{place}", dict(zip(lists, (heading, text), strict=True))
        return
    if isinstance(document, dict):  # a list under a heading, such as {"pairs": [...]}
        inside = [value for value in document.values() if isinstance(value, list)]
        document = inside[0] if len(inside) == 1 else document
    if not isinstance(document, list):
        raise PolgateError(f"{path}: expected one list of rows.")
    for number, cells in enumerate(document, 1):
        if cells not in (None, "", {}):
            first = next(iter(cells)) if isinstance(cells, dict) else cells
            place = first.line if isinstance(first, Located) else f" row {number}"
            yield f"{path}:{place}", cells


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


def _records(
    text: str, delimiter: str, path: Path, *, start: int = 1, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """From line `start`, the rows that hold anything, each with its first line."""
    csv.field_size_limit(MAX_BYTES)
    lines = islice(io.StringIO(text), start - 1, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = start
    try:
        for record in reader:
            if any(cells := [cell.lstrip("\ufeff").strip() for cell in record]):
                yield line, cells
            line = start + reader.line_num
    except csv.Error as error:
        raise PolgateError(
            f"{path}:{line}: a quotation mark in this row is out of place ({error}). "
            'Put the whole cell in quotes, and write a quote inside it as "".'
        ) from None


def _header(text: str, path: Path, columns: _Columns) -> tuple[str, int, list[str]]:
    """The delimiter, line and cells of the first row that names every required column."""
    candidates = []
    for delimiter in DELIMITERS:
        for line, cells in islice(_records(text, delimiter, path), HEADER_WITHIN):
            names = columns.known(cells)
            lacking = [name for name in columns.required if name not in names]
            candidates.append((not names, len(lacking), line, -len(names), delimiter, cells))
    if not candidates:
        raise PolgateError(f"{path}: the file is empty. It needs the columns {columns.wanted}.")
    unnamed, lacks, line, _, delimiter, cells = min(candidates)
    if unnamed or lacks:
        raise PolgateError(
            f"{path}:{line}: no header names the columns {columns.wanted}. "
            f"The nearest row has: {', '.join(map(repr, cells)):.200}. Add or rename the columns."
        )
    return delimiter, line, cells


def _delimited(path: Path, columns: _Columns) -> Rows:
    text = read_text(path)
    delimiter, top, header = _header(text, path, columns)
    columns.refuse_repeats(header, f"{path}:{top}")

    required = [i for i, heading in enumerate(header) if columns.name(heading) in columns.required]
    above = takewhile(lambda record: record[0] < top, _records(text, delimiter, path))
    full = [
        n for n, cells in above if len(cells) >= len(header) and all(cells[i] for i in required)
    ]
    # One such row, set apart by an empty one, is a title that happens to hold the delimiter.
    if len(required) > 1 and (len(full) > 1 or top - 1 in full):
        raise PolgateError(
            f"{path}:{full[0]}: this looks like a row of data, but the header is below it, on "
            f"line {top}. Move it under the header, or remove it."
        )

    # Strict, because otherwise one stray quotation mark swallows all the rows after it.
    records = _records(text, delimiter, path, start=top, strict=True)
    rows = [(line, cells) for line, cells in records if cells != header]
    widest = max(len(header), min((len(cells) for _, cells in rows), default=0))
    for line, cells in rows:
        # An unquoted delimiter can also push an empty cell off the end, and the rest along by one.
        pushed = len(cells) > widest and any(cells[max(required, default=0) + 1 :])
        if pushed or any(cells[len(header) :]):
            raise PolgateError(
                f"{path}:{line}: this row has {len(cells)} cells and the header {len(header)}. "
                f"Put quotes round any cell that holds {delimiter!r}, or name or remove the extra "
                "column."
            )
        if len(required) > 1 and set(columns.known(cells)) >= set(columns.required):
            raise PolgateError(
                f"{path}:{line}: this looks like a second header, unlike the one on line {top}. "
                "Put the rows below it in the same column order, and remove it."
            )
        yield f"{path}:{line}", dict(zip(header, cells, strict=False))
