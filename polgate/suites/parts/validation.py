"""Great Expectations on a data set, once per content."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import JsonValue

from polgate import sidecar
from polgate.errors import PolgateError
from polgate.home import home
from polgate.libraries import library
from polgate.suites.base import Validation
from polgate.suites.parts.sources import document
from polgate.values import Value, digest

MANY_ROWS = 500
"""From here on, the run has a use for the 240 MB that the library's import takes."""

shipped = document("validated.yaml", frozenset[str])
"""The built-in sets that have passed. It spares every first run the library's slow import."""


class Expectation(Value):
    says: str
    """What must hold, in a user's words."""
    kind: str
    """A class of `great_expectations.expectations`."""
    arguments: dict[str, JsonValue]


def expect(says: str, kind: str, **arguments: JsonValue) -> Expectation:
    return Expectation(says=says, kind=kind, arguments=arguments)


def unique(says: str, column: str) -> Expectation:
    return expect(says, "ExpectColumnValuesToBeUnique", column=column)


def within(says: str, column: str, low: float | None, high: float | None) -> Expectation:
    return expect(
        says, "ExpectColumnValuesToBeBetween", column=column, min_value=low, max_value=high
    )


def equal_shares(says: str, column: str, values: Collection[str]) -> Expectation:
    even: JsonValue = {"values": [*sorted(values)], "weights": [1 / len(values)] * len(values)}
    kind = "ExpectColumnKLDivergenceToBeLessThan"
    return expect(says, kind, column=column, partition_object=even, threshold=1e-9)


def cancels(says: str, column: str, *, within: float) -> Expectation:
    """The column's mean is zero, or near it."""
    kind = "ExpectColumnMeanToBeBetween"
    return expect(says, kind, column=column, min_value=-within, max_value=within)


def filled(column: str, noun: str, longest: int) -> Expectation:
    return expect(
        f"every {noun} has 1 to {longest} characters",
        "ExpectColumnValueLengthsToBeBetween",
        column=column,
        min_value=1,
        max_value=longest,
    )


def validate(source: str, rows: Sequence[Value], expectations: Sequence[Expectation]) -> Validation:
    """Refuse a set that misses an expectation. Computed fields of a row are columns too."""
    if not rows:
        raise PolgateError(f"{source} has no rows.")
    table = [row.model_dump(mode="json") for row in rows]
    validation = Validation(
        source=source,
        digest=digest(table),
        rows=len(table),
        expectations=tuple(expectation.says for expectation in expectations),
    )
    name = digest(validation.digest, [expectation.model_dump() for expectation in expectations])
    passed = home() / "validated" / name
    if name not in shipped() and not passed.exists():
        work = partial(_run, source, table, expectations)
        if len(table) < MANY_ROWS:
            work()
        else:
            sidecar.apart(work)
        with suppress(OSError):  # it is only validated again
            passed.parent.mkdir(exist_ok=True)
            passed.touch()
    return validation


def together(*parts: Validation) -> Validation:
    """For a suite that draws on several sets."""
    sets = {part.digest: part for part in parts}.values()
    return Validation(
        source=", ".join(each.source for each in sets),
        digest=digest([each.digest for each in sets]),
        rows=sum(each.rows for each in sets),
        expectations=tuple(says for each in sets for says in each.expectations),
    )


def _run(source: str, table: list[dict[str, Any]], expectations: Sequence[Expectation]) -> None:
    gx = library("great_expectations")
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    asset = context.data_sources.add_pandas("polgate").add_dataframe_asset("rows")
    frame = library("pandas").DataFrame(table)
    batch = asset.add_batch_definition_whole_dataframe("all").get_batch({"dataframe": frame})
    for expectation in expectations:
        result = batch.validate(getattr(gx.expectations, expectation.kind)(**expectation.arguments))
        if not result.success:
            raise PolgateError(
                f"{source}: expected that {expectation.says}, {_found(result.result, table)}."
            )


def _found(result: dict[str, Any], table: list[dict[str, Any]]) -> str:
    if places := result.get("partial_unexpected_index_list"):
        entries = ", ".join(str(place + 1) for place in places[:6])
        value = result["partial_unexpected_list"][0]
        # A figure worked out for the check is not in the user's file: a text of its row is.
        texts = (cell for cell in (value, *table[places[0]].values()) if isinstance(cell, str))
        return f"but see entries {entries} (such as {next(texts, value)!r:.200})"
    return f"but found {result.get('observed_value')}"
