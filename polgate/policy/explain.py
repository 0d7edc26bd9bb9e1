"""Puts pydantic's findings in a policy writer's words."""

import re
from collections.abc import Iterator
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from polgate.policy.schema import Policy
from polgate.policy.source import Address, Document, Problem, key_of, suggest, walk

_EXPECTED = {
    "model_type": "keys with values, such as `{key: value}`",
    "dict_type": "keys with values, such as `{key: value}`",
    "tuple_type": "a list, such as `[a, b]` or lines that start with `- `",
    "list_type": "a list, such as `[a, b]` or lines that start with `- `",
    "string_type": "text (quote it if it holds a colon or a bracket)",
    "float_parsing": "a number, such as 35 or 2.5, with no unit",
    "float_type": "a number",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "bool_parsing": "`true` or `false`",
    "date_from_datetime_parsing": "a date, written YYYY-MM-DD",
    "date_from_datetime_inexact": "a date, written YYYY-MM-DD",
}
_FOR_API_BASE = ("base_url", "url", "endpoint")


def blanks(document: Document) -> Iterator[Problem]:
    """A blank would otherwise count as a revision, a reason or an approver."""
    for address, value in walk(document):
        if isinstance(value, str) and not value.strip() and address[-1] != "system_prompt":
            yield address, f"`{key_of(address)}` has no value. Give it one, or remove it."


def explain(error: ValidationError, model: type[BaseModel], at: Address = ()) -> Iterator[Problem]:
    findings = error.errors()
    # A misspelt key is also a missing one; it is enough to say it once.
    misspelt = {each["loc"][:-1] for each in findings if each["type"] == "extra_forbidden"}
    faulty = {id(each["input"]) for each in findings}
    said: set[int] = set()
    for each in findings:
        address = (*at, *each["loc"])
        if each["type"] == "missing":
            if each["loc"][:-1] not in misspelt:
                yield address, _missing(address)
        elif each["type"] == "extra_forbidden":
            yield address, _unknown(str(address[-1]), _descend(model, each["loc"][:-1])[0])
        # Each member of a union reports the value; the one that got furthest into it knows why.
        elif id(each["input"]) not in said and not _fault_inside(each["input"], faulty):
            said.add(id(each["input"]))
            yield address, _wrong(each, _descend(model, each["loc"])[1] or key_of(at))


def _fault_inside(value: object, faulty: set[int]) -> bool:
    return any(at and id(part) in faulty for at, part in walk(value))


def _unknown(key: str, model: type[BaseModel] | None) -> str:
    known = [*model.model_fields, *["extends"] * (model is Policy)] if model else []
    meant = "api_base" if key in _FOR_API_BASE and "api_base" in known else key
    return f"unknown key `{key}`. {suggest(meant, known)}"


def _missing(address: Address) -> str:
    if address == ("version",):
        return "`version` is missing. Add `version: 1`."
    if address == ("gates",):
        return "no blocking gate. Add `gates:`, or `extends: preset:pull-request`."
    return f"`{address[-1]}` is missing from `{key_of(address[:-1])}`. Add it."


def _wrong(finding: ErrorDetails, name: str) -> str:
    value = finding["input"]
    if finding["type"] == "value_error":
        return f"`{name}`: {finding['msg'].removeprefix('Value error, ').rstrip('.')}."
    if finding["type"] == "string_type" and isinstance(value, dict) and "model" in value:
        return f"`{name}` takes a name. Put these settings under `models`, and give their key here."
    choices = re.findall(r"'([^']*)'", finding.get("ctx", {}).get("expected", ""))
    if choices and isinstance(value, str):
        return f"`{name}` cannot be {value!r:.60}. {suggest(value, choices)}"
    written = f", not {value!r:.60}" if isinstance(value, str) else ""
    if expected := _EXPECTED.get(finding["type"]):
        return f"`{name}` takes {expected}{written}."
    return f"`{name}`: {finding['msg']}{written}."


def _inside(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_inside, get_args(annotation))), None)


def _descend(model: type[BaseModel], address: Address) -> tuple[type[BaseModel] | None, str]:
    """The model at an address, and the last field on the way to it."""
    current: type[BaseModel] | None = model
    name, keyed = "", False
    for step in address:
        if current and not keyed and step in current.model_fields:
            name, annotation = str(step), current.model_fields[str(step)].annotation
            current, keyed = _inside(annotation), get_args(annotation)[:1] == (str,)
        else:
            keyed = False
    return current, name
