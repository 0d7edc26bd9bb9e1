"""The rows of a spreadsheet's export, under a header that has to be found."""

import csv
import io
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from polgate.documents import MAX_BYTES, read_text
from polgate.errors import PolgateError
from polgate.tables.columns import Columns

HEADER_WITHIN = 50
DELIMITERS = ",;\t|"


def delimited_rows(path: Path, columns: Columns) -> Iterator[tuple[str, dict[str, str]]]:
    text = read_text(path)
    if text.startswith("```"):  # its closing line would pass for a row
        raise PolgateError(f"{path}:1: remove the code fence round the table.")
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


def _header(text: str, path: Path, columns: Columns) -> tuple[str, int, list[str]]:
    """The delimiter, line and cells of the first row that names every required column."""
    candidates = []
    for delimiter in DELIMITERS:
        for line, cells in islice(_records(text, delimiter, path), HEADER_WITHIN):
            names = columns.known(cells)
            lacking = [name for name in columns.required if name not in names]
            rank = not names, len(lacking), line, -len(names), -len(cells)
            candidates.append((rank, delimiter, cells))
    if not candidates:
        raise PolgateError(f"{path}: the file is empty. It needs the columns {columns.wanted}.")
    (unnamed, lacks, line, _, _), delimiter, cells = min(candidates)
    if unnamed or lacks:
        raise PolgateError(
            f"{path}:{line}: no header names the columns {columns.wanted}. "
            f"The nearest row has: {', '.join(map(repr, cells)):.200}. Add or rename the columns."
        )
    return delimiter, line, cells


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
