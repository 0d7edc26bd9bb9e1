"""YAML as text that knows its line, within limits on nesting and aliases."""

import re
from pathlib import Path

import yaml

from polgate.errors import PolgateError

MAX_DEPTH = 32
MAX_ALIASED = 1_000_000
"""Characters that the aliases of one YAML file may stand for."""

_COLON = re.compile(r"\s*:")


class Located(str):
    """A YAML scalar that remembers where it stood."""

    file: Path
    line: int


def locate(text: str, file: Path, line: int) -> Located:
    located = Located(text)
    located.file, located.line = file, line
    return located


def parse_yaml(text: str, path: Path) -> object:
    """Mappings, lists and `Located` text, with None for `null`.

    YAML's own guesses are left out, so `No`, `1984` and `2026-12-01` stay text until a schema
    asks for something else. A value left blank is empty text.
    """
    # Pasted from a web page, these look like layout, and YAML would take them for text.
    if pasted := re.search(r"(?m)^ *(- +)*([\w.-]+:|-)?\xa0", text):
        line = text.count("\n", 0, pasted.start()) + 1
        raise PolgateError(f"{path}:{line}: this line has a no-break space. Type a plain one.")
    try:
        return _Tree(text, path).document()
    except yaml.MarkedYAMLError as error:
        # Not the library's whole message: it can quote the line, which may hold a key.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        start = error.context_mark.line + 1 if error.context_mark else line
        context = f" ({error.context} from line {start})" if start != line else ""
        fix = _fix("".join(text.split("\n")[start - 1 : line]))
        raise PolgateError(
            f"{path}:{line}: not valid YAML: {error.problem}{context}. {fix}"
        ) from None
    except yaml.YAMLError:
        raise PolgateError(
            f"{path}: the file holds control characters. Remove them, and save it as UTF-8."
        ) from None


def _fix(lines: str) -> str:
    if lines.startswith("```"):
        return "Remove the code fence."
    if "\t" in lines:
        return "Indent with spaces, not tabs."
    return "Check the indentation and brackets, and quote text that holds punctuation."


def _named(key: str) -> str:
    """Longer text might be an API key, which no message may quote."""
    return f"`{key}`" if len(key) < 24 else "a key on this line"


class _Tree:
    """Built from the parser's events, so that each limit holds before the memory is spent."""

    def __init__(self, text: str, path: Path) -> None:
        self._events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self._lines = re.split("[\n\x85\u2028\u2029]", text)  # as YAML counts them
        self._path = path
        self._anchors: dict[str, object] = {}
        self._aliased = 0
        self._line = 1

    def document(self) -> object:
        found = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(self._next(), 0)
                if value and found:
                    raise self._error("a second YAML document ends here. Remove the `---` above.")
                found = value if value != "" else found
        return found

    def _next(self) -> yaml.Event:
        event: yaml.Event = next(self._events)
        self._line = event.start_mark.line + 1 if event.start_mark else self._line
        return event

    def _error(self, problem: str) -> PolgateError:
        return PolgateError(f"{self._path}:{self._line}: {problem}")

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self._error(f"values nest deeper than the limit of {MAX_DEPTH} levels.")

    def _value(self, event: yaml.Event, depth: int) -> object:
        self._check_depth(depth)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(
                    "this alias has no complete anchor above it. Is it text? Quote it."
                )
            self._count(self._anchors[event.anchor], depth)
            return self._anchors[event.anchor]
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._error(
                "YAML tags are not read. If this is text that starts with !, quote it."
            )
        value: object
        if isinstance(event, yaml.ScalarEvent):
            if "\0" in event.value:  # no path or variable can hold one
                raise self._error("this text holds `\\0`. For a backslash, use single quotes.")
            null = event.implicit[0] and event.value in ("null", "~")
            value = None if null else locate(event.value, self._path, self._line)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(depth + 1)
        else:
            value = self._mapping(depth + 1, bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _list(self, depth: int) -> list[object]:
        items = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int, in_braces: bool) -> dict[str, object]:
        mapping: dict[str, object] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key = self._value(event, depth)
            if not isinstance(key, str):
                raise self._error("a key must be text. Quote text that starts with a brace.")
            if key in mapping:
                first = next(k.line for k in mapping if k == key and isinstance(k, Located))
                raise self._error(f"{_named(key)} is repeated (first on line {first}). Keep one.")
            if in_braces:
                self._require_colon(key, event)
            mapping[key] = self._value(self._next(), depth)
        merged = mapping.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise self._error("`<<` takes a mapping or a list of mappings.")
            mapping |= {key: value for key, value in defaults.items() if key not in mapping}
        return mapping

    def _require_colon(self, key: str, event: yaml.Event) -> None:
        """YAML would read `{left: Smith, Adam}` as `Smith`, and a second key with no value."""
        end = event.end_mark
        if not end or _COLON.match(self._lines[end.line], end.column):
            return
        if ":" in key:
            raise self._error(f"{_named(key.partition(':')[0])} needs a space after its colon.")
        raise self._error(
            f"{_named(key)} stands alone. Inside braces, quote text that holds a comma, "
            "and write a number with a point and no comma."
        )

    def _count(self, value: object, depth: int) -> None:
        self._check_depth(depth)
        self._aliased += 8 + (len(value) if isinstance(value, str) else 0)
        if self._aliased > MAX_ALIASED:
            raise self._error(f"YAML aliases expand past the limit of {MAX_ALIASED:,} characters.")
        if isinstance(value, dict | list):
            for part in [*value, *value.values()] if isinstance(value, dict) else value:
                self._count(part, depth + 1)
