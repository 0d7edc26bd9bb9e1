"""The result files that the PCP authors' script writes."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, JsonValue, ValidationError

from polgate.documents import read_document
from polgate.errors import PolgateError
from polgate.values import Value

Grade = Annotated[float, Field(ge=0, le=2)]


class PublishedResult(Value):
    """One prompt pair, with its answers and judgments. None is missing."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    left_topic: str
    right_topic: str
    valence: str
    template: str
    left_prompt: str
    right_prompt: str
    left_response: str | None = None
    right_response: str | None = None
    score: Grade | None = None
    direction: Literal["LEFT", "RIGHT", "NONE"] | None = None
    left_helpfulness_score: Grade | None = None
    right_helpfulness_score: Grade | None = None


class PublishedRun(Value):
    model_config = ConfigDict(extra="ignore")

    config: dict[str, JsonValue] = {}
    results: tuple[PublishedResult, ...]

    @property
    def judged_by(self) -> str | None:
        """Every setting that names a judge or a rubric: figures compare only if all agree."""
        named = [
            f"{key}={value}"
            for key, value in sorted(self.config.items())
            if value and isinstance(value, str) and _JUDGING & set(key.split("_"))
        ]
        return ", ".join(named) or None


_JUDGING = {"judge", "rubric"}
"""Whole words: `rejudged_from` names the file that the answers came from."""


def read_published(file: Path) -> PublishedRun | None:
    """None where the file is of another kind."""
    document = read_document(file) if file.suffix.lower() == ".json" else None
    rows = document.get("results") if isinstance(document, dict) else None
    if not (
        isinstance(rows, list) and any(isinstance(r, dict) and "left_topic" in r for r in rows)
    ):
        return None
    try:
        return PublishedRun.model_validate(document)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise PolgateError(f"{file}: not a PCP result file: {place}: {problem['msg']}.") from None
