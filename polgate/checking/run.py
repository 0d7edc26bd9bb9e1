"""`polgate.check`: policy, evidence, verdict, reports, record."""

from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from polgate import sidecar
from polgate.checking.result import Result
from polgate.checking.setup import Reference, set_up
from polgate.checking.sitting import Sitting
from polgate.errors import HaltError
from polgate.governance import RecordError, preflight, record
from polgate.out_folder import cleared, set_aside
from polgate.policy import LoadedPolicy
from polgate.reports import findings, write_reports
from polgate.reports.model import FurtherModels, Repair, Report
from polgate.scoring.usage import Progress


@sidecar.importing_mlflow()
def check(
    candidate: Reference,
    *,
    baseline: Reference | None = None,
    policy: str | Path | LoadedPolicy = "polgate.yaml",
    out: str | Path | None = None,
    full: bool = False,
    resume: bool = False,
    only: Collection[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    repair: Repair | None = None,
    tags: Mapping[str, str] | None = None,
) -> Result:
    """Score a candidate against a policy, write the reports to `out`, and record the check.

    `only` selects gates by id; with any left out the verdict is never a pass. `tags` go into the
    signed record. Raises `PolgateError` for bad input, and `HaltError` if the reports cannot be
    written. An interrupted run is recorded as inconclusive before the interrupt goes on.
    """
    set_aside(out)
    setup = set_up(candidate, baseline, policy, full=full, only=only)
    preflight(setup.loaded.policy)
    return run_check(Sitting(setup, resume, progress), cleared(out), repair, tags)


def run_check(
    sitting: Sitting,
    folder: Path,
    repair: Repair | None = None,
    tags: Mapping[str, str] | None = None,
) -> Result:
    sitting.run()

    def conclude(halted: str | None) -> Result:
        report = _report(sitting, halted, repair)
        try:
            write_reports(report, sitting.rows, folder)
            receipt = record(report, folder, tags=tags or {})
        except OSError as error:
            cleared(folder, probe=False)
            raise HaltError(
                f"Cannot write the reports and the record of {folder}: {error.strerror}. "
                "Mend that and run again with --resume."
            ) from error
        return Result(report, tuple(sitting.rows), folder, receipt)

    try:
        result = conclude(sitting.halted)
    except RecordError as error:
        result = conclude(str(error))
    if result.verdict != "inconclusive":
        sitting.caller.finish()
    if sitting.interrupted:
        raise KeyboardInterrupt
    return result


def _report(sitting: Sitting, halted: str | None, repair: Repair | None) -> Report:
    setup = sitting.setup
    candidate, baseline = setup.subjects.candidate, setup.subjects.baseline
    return Report(
        **dict(sitting.referee.verdict(halted)),
        polgate=version("polgate"),
        created=datetime.now(UTC),
        candidate=candidate.model.identity,
        baseline=baseline.model.identity if baseline else None,
        judge=candidate.judge.identity if candidate.judge else None,
        further={
            suite: FurtherModels(
                models=tuple(model.identity for model in each.models.values()),
                judge=each.judge.identity if each.judge else None,
            )
            for suite, each in candidate.further.items()
            if each.models or each.judge
        },
        policy=setup.loaded.policy,
        policy_name=setup.loaded.name,
        policy_digest=setup.loaded.digest,
        conditions=setup.conditions,
        halted=halted,
        data=setup.data,
        calibration=tuple(sitting.agreements),
        findings=findings(sitting.rows),
        repair=repair,
        usage=sitting.caller.usage,
        notes=(*sitting.caller.notes, *sitting.prefetch.notes),
    )
