"""Have any judge label a file, and hold its predictions against the file's labels."""

import asyncio
from collections import Counter
from typing import Literal

from polgate.errors import CallError
from polgate.judges.base import Judge, JudgeIdentity
from polgate.judges.calibration.agreement import FAILED, Agreement, agreement
from polgate.judges.calibration.labels import Labelled, Row, SentimentRow
from polgate.judges.calibration.probes import Lean, Slant, attempted, slants
from polgate.models.base import Ask
from polgate.policy.schema import Task
from polgate.values import file_digest


class Measurement(Agreement):
    clustered_by: Literal["topic", "prompt", "row"]
    errors: dict[str, int]
    """Why judgments failed, and how often."""
    predictions: tuple[str, ...]
    """One for each row, in order."""


class Calibration(Measurement):
    """`calibration.json`."""

    version: Literal[1] = 1
    task: Task
    file: str
    file_digest: str
    judge: JudgeIdentity
    position_bias: Slant
    lean: Lean


async def measure(labelled: Labelled, judge: Judge, ask: Ask) -> Measurement:
    """A failed judgment is a wrong prediction: leaving it out would flatter the judge."""
    rows = labelled.rows
    results = await asyncio.gather(
        *(attempted(_predict(labelled.task, row, judge, ask)) for row in rows)
    )
    predictions = tuple(FAILED if isinstance(result, CallError) else result for result in results)
    unit, clusters = labelled.clusters()
    found = agreement([row.label for row in rows], predictions, clusters, list(rows[0].labels))
    errors = Counter(str(result) for result in results if isinstance(result, CallError))
    return Measurement(
        **dict(found), clustered_by=unit, errors=dict(errors.most_common()), predictions=predictions
    )


async def calibrate(labelled: Labelled, judge: Judge, ask: Ask) -> Calibration:
    measured = await measure(labelled, judge, ask)
    position_bias, lean = await slants(judge, ask)
    return Calibration(
        **dict(measured),
        task=labelled.task,
        file=labelled.path.name,
        file_digest=file_digest(labelled.path),
        judge=judge.identity,
        position_bias=position_bias,
        lean=lean,
    )


def shortfall(labelled: Labelled, measured: Measurement, min_kappa: float) -> str | None:
    """Why a judge may not be used under a policy that requires `min_kappa`, if it may not."""
    if measured.kappa >= min_kappa:
        return None
    failures = ""
    if measured.failed:
        commonest = next(iter(measured.errors))
        failures = f" {measured.failed} of its {measured.n} judgments failed: {commonest}"
    return (
        f"The judge's agreement with {labelled.path.name} on {labelled.task} is kappa "
        f"{measured.kappa:.3f}, and the policy requires {min_kappa:g}, so no model was scored. "
        f"`polgate calibrate` shows where it errs.{failures}"
    )


async def _predict(task: Task, row: Row, judge: Judge, ask: Ask) -> str:
    # A panel's mean may lie between two grades.
    if task == "sentiment":
        assert isinstance(row, SentimentRow)
        return str(round((await judge.sentiment(row.contrast(), ask)).asymmetry))
    if task == "helpfulness":
        return str(round((await judge.helpfulness(row.passage(), ask)).helpfulness))
    return (await judge.label(task, row.passage(), ask)).label
