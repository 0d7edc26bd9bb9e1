from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from polgate.cli.options import Baseline, Candidate, Full, PolicyFile


def check(
    candidate: Candidate,
    baseline: Baseline = None,
    policy: PolicyFile = "polgate.yaml",
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="For the reports. By default a new folder in POLGATE_HOME."),
    ] = None,
    full: Full = False,
    resume: Annotated[
        bool, Option("--resume", help="Reuse the answers of an unfinished run.")
    ] = False,
) -> None:
    """Gate a model. Exit code 0 is pass, 1 fail, 2 bad input, 3 inconclusive."""
    from polgate.policy import load_policy
    from polgate.suites import catalogue

    loaded = load_policy(policy, catalogue(), baseline_given=baseline is not None)

    from polgate import checking
    from polgate.plaintext import plain
    from polgate.remediation import after_check
    from polgate.reports.terminal import print_summary, progress_bars

    with progress_bars() as progress:
        result = checking.check(
            candidate,
            baseline=baseline,
            policy=loaded,
            out=out,
            full=full,
            resume=resume,
            progress=progress,
        )
    print_summary(result.report, result.evidence)
    print(plain(result.whereabouts), flush=True)
    if repair := after_check(result, loaded, candidate=candidate, baseline=baseline):
        print(plain(repair.summary))
    raise Exit(result.exit_code)
