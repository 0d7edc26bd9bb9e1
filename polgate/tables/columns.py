"""From a file's headings and cells to the fields of a row."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, get_args

from pydantic import AliasChoices
from pydantic.fields import FieldInfo

from polgate.errors import PolgateError
from polgate.values import Value

_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)(?!\d{3}\b)")
"""Not before three digits, where it may mark thousands."""

_GROUPS_ROWS = object()
Name = Annotated[str, _GROUPS_ROWS]
"""Text by which rows are grouped, such as a category. In any letter case, it is the first seen."""


def _fold(heading: str) -> str:
    # Cut short, because every cell is asked whether it is a heading, and an answer can be long.
    return re.sub(r"[\W_]+", "", heading[:100]).casefold()


class Columns:
    """Matches what a file calls its columns to the fields of a row."""

    def __init__(self, row: type[Value]) -> None:
        self._fields: dict[str, FieldInfo] = {}
        self._names: dict[str, str] = {}
        self._spellings: dict[tuple[str, str], str] = {}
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
                    selected[name] = self._spelled(name, _fit(cell, field))
        return selected

    def _spelled(self, column: str, cell: object) -> object:
        if isinstance(cell, str) and _GROUPS_ROWS in self._fields[column].metadata:
            return self._spellings.setdefault((column, cell.casefold()), cell)
        return cell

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
    if float in kinds and str not in kinds:
        return _DECIMAL_COMMA.sub(".", text.replace("\N{MINUS SIGN}", "-"))
    choices = {str(kind).casefold(): kind for kind in kinds if type(kind) in (str, int)}
    return choices.get(text.casefold(), text)
