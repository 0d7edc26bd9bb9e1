"""Field types for a policy's text: paths, model references, and lists written as one value."""

import os
import unicodedata
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from polgate.documents.yaml_text import Located


class NamedModel(str):
    """Marks a reference in a suite's settings, so that it is found wherever it stands."""


class NamedJudge(NamedModel):
    """The same for a judge, which may also be `local`."""


def beside(file: Path, path: str) -> Path:
    # os.path, unlike pathlib, does not raise for an unknown `~user` or a loop of links.
    joined = file.parent / os.path.expanduser(path)  # noqa: PTH111
    # A link keeps its own name, which tells the format where a data store's target would not.
    return Path(os.path.normpath(Path(os.path.realpath(joined.parent), joined.name)))


def _beside_its_file(value: object) -> object:
    return beside(value.file, value) if isinstance(value, Located) else value


def _one_or_more(value: object) -> object:
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list):
        return values
    # Accents are composed, as they are in the tables that these values select from.
    return [unicodedata.normalize("NFC", v) if isinstance(v, str) else v for v in values]


PolicyPath = Annotated[Path, BeforeValidator(_beside_its_file)]
"""A path, relative to the policy file that names it (which may be one that is extended)."""

BuiltinOrPath = Annotated[Literal["builtin"] | PolicyPath, Field(union_mode="left_to_right")]

OneOrMore = Annotated[
    tuple[str, ...],
    Field(min_length=1),
    BeforeValidator(_one_or_more, json_schema_input_type=str | list[str]),
]

ModelReference = Annotated[str, AfterValidator(lambda text: NamedModel(text))]
"""A further model for a suite: any model reference, or a key of `models`. See `Calls.named`."""

JudgeReferences = Annotated[OneOrMore, AfterValidator(lambda names: tuple(map(NamedJudge, names)))]
"""One judge or a panel, which judges a suite in place of the policy's `judge`."""

Version = Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)]
