"""The JSON Schema of a policy file, for editors."""

import ast
import inspect
import json
import textwrap
from itertools import pairwise

from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from polgate.policy.catalogue import Catalogue
from polgate.policy.fields import OneOrMore
from polgate.policy.schema import Policy
from polgate.values import Value

_NULL = {"type": "null"}


def json_schema(catalogue: Catalogue) -> str:
    """Describes one file, which may leave to the files that it extends what they already say."""
    settings: dict[str, object] = {name: suite.settings for name, suite in catalogue.items()}
    suites = create_model("Suites", __base__=Value, **settings)  # type: ignore[call-overload]
    file = create_model(
        "PolicyFile",
        __base__=Policy,
        extends=(OneOrMore, Field(description="Files or `preset:NAME`, applied before this one.")),
        suites=(suites, Field(description="Settings. A suite runs when a gate names its metric.")),
    )
    schema = file.model_json_schema(schema_generator=_ForEditors)
    gate = schema["$defs"]["Gate"]
    names = sorted(metric.name for suite in catalogue.values() for metric in suite.metrics)
    # Examples, not an enum: another package may add a suite.
    gate["properties"]["metric"]["examples"] = names
    gate["anyOf"] = [{"required": ["metric"]}, {"required": ["name"]}]
    schema["$defs"]["Suites"]["additionalProperties"] = {"type": ["object", "null"]}
    schema |= {"$schema": _ForEditors.schema_dialect, "title": "polgate policy"}
    return json.dumps(schema, indent=2, sort_keys=True) + "\n"


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        result = super().model_schema(schema)
        if schema["cls"].__name__ not in ("Waiver", "Calibration"):  # these never merge
            result.pop("required", None)
        described = _docstrings(schema["cls"])
        for name, field in result["properties"].items():
            if name in described:
                field.setdefault("description", described[name])
            if "$ref" in field:
                field.pop("default", None)
            if "required" not in result and _NULL not in field.get("anyOf", ()):
                _allow_null(field)
        return result


def _allow_null(field: JsonSchemaValue) -> None:
    """`null` removes an inherited value."""
    kind = {key: field.pop(key) for key in list(field) if key not in ("description", "default")}
    field["anyOf"] = [*kind.get("anyOf", [kind]), _NULL]


def _docstrings(model: type[BaseModel]) -> dict[str, str]:
    """Read here, because pydantic's own option would parse the source at every start."""
    found = {}
    for cls in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        try:
            (definition,) = ast.parse(textwrap.dedent(inspect.getsource(cls))).body
        except OSError:  # made by create_model
            continue
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found
