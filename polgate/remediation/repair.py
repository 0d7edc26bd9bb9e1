"""From a failed check to a gated repair. Calling it again goes on where it stopped."""

import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from polgate.errors import HaltError, PolgateError
from polgate.governance import RecordError, preflight
from polgate.home import home
from polgate.policy.remediation import Remediation
from polgate.remediation.assessment import assess
from polgate.remediation.failure import Failure
from polgate.remediation.job import Job, save
from polgate.remediation.launch import run_job
from polgate.remediation.logbook import Logbook
from polgate.remediation.opening import open_job
from polgate.remediation.result import RepairResult
from polgate.values import digest, file_digest


def repair(failure: Failure, settings: Remediation) -> RepairResult:
    """Train up to `attempts` repairs, each from the unrepaired weights with a seed of its own."""
    preflight(failure.policy.policy)
    folder = home() / "repairs" / _name(failure, settings)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=0):
            for attempt in range(1, settings.attempts + 1):
                result = _attempt(failure, settings, folder / f"attempt-{attempt}", attempt)
                if result.outcome in ("pass", "inconclusive"):
                    break
    except Timeout:
        raise PolgateError(f"Another process is training this repair, in {folder}.") from None
    return result


def _name(failure: Failure, settings: Remediation) -> str:
    """The same for another failed run of the same weights, so that the bound on attempts holds."""
    report = failure.report
    files = [file_digest(path) for path in (settings.data, settings.topics) if path]
    shaping = {"judge", "recipe", "training", "writer"}
    return digest(
        report.candidate.digest,
        report.baseline and report.baseline.digest,
        report.policy.model_dump(mode="json", include={"gates", "judge", "seed"}),
        {suite: validation.digest for suite, validation in report.data.items()},
        settings.model_dump(mode="json", include=shaping, exclude_defaults=True),
        files,
    )[:16]


def _attempt(failure: Failure, settings: Remediation, folder: Path, attempt: int) -> RepairResult:
    # Training outlives a change to the rest of the policy; a verdict does not.
    kept = folder / f"result-{digest(failure.policy.digest, settings.merge)[:12]}.json"
    if kept.exists():
        return RepairResult.model_validate_json(kept.read_bytes())
    try:
        job = open_job(failure, settings, folder, attempt)
    except HaltError as error:
        return RepairResult(outcome="inconclusive", reason=f"No training data: {error}")
    logbook = Logbook(job.run_id)
    logbook.status("RUNNING")
    try:
        _train(job, logbook)
        result = assess(failure, job)
    except HaltError as error:
        result = RepairResult(outcome="inconclusive", reason=str(error), run_id=job.run_id)
    except BaseException as error:
        with suppress(RecordError):
            logbook.status("KILLED" if isinstance(error, KeyboardInterrupt) else "FAILED")
        raise
    if result.outcome != "inconclusive":
        save(result, kept)
    cost = job.usage().model_dump()
    logbook.curves(0, {f"cost.{name}": value for name, value in cost.items()})
    logbook.tag(
        {
            "polgate.repair_verdict": result.outcome,
            "polgate.repair_reason": result.reason,
            "polgate.registered": result.registered,
        }
    )
    logbook.status("FINISHED" if kept.exists() else "FAILED")
    return result


def _train(job: Job, logbook: Logbook) -> None:
    try:
        if not job.adapter.exists():
            run_job(job)
    finally:
        if job.rollouts.exists():  # most wanted when the job went wrong
            with suppress(RecordError):
                logbook.keep(job.rollouts)
    logbook.keep(job.adapter, "adapter")
    shutil.rmtree(job.checkpoints, ignore_errors=True)
