import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from polgate import sidecar
from polgate.cli.options import Baseline, Candidates, Full, PolicyFile

if TYPE_CHECKING:
    from polgate.policy import LoadedPolicy
    from polgate.reports.sweep import Standing


@sidecar.importing_mlflow()
def check(
    candidates: Candidates,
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
    from polgate.out_folder import set_aside
    from polgate.policy import load_policy
    from polgate.suites import catalogue

    set_aside(out)
    loaded = load_policy(policy, catalogue(), baseline_given=baseline is not None)
    candidate, *others = candidates
    if others:
        raise Exit(_sweep(candidates, baseline, loaded, out, full, resume))

    from polgate import checking
    from polgate.plaintext import plain
    from polgate.remediation import after_check
    from polgate.reports.progress import progress_bars
    from polgate.reports.terminal import print_summary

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


def _sweep(
    candidates: list[str],
    baseline: str | None,
    loaded: "LoadedPolicy",
    out: Path | None,
    full: bool,
    resume: bool,
) -> int:
    from polgate.checking import sweep
    from polgate.plaintext import plain
    from polgate.reports.progress import progress_bars
    from polgate.reports.terminal import print_sweep

    def checked(each: "Standing") -> None:
        print(plain(f"{each.reference}: {each.verdict}"), file=sys.stderr, flush=True)

    with progress_bars() as progress:
        result = sweep(
            candidates,
            baseline=baseline,
            policy=loaded,
            out=out,
            full=full,
            resume=resume,
            progress=progress,
            checked=checked,
        )
    print_sweep(result.report)
    print(plain(f"Reports: {result.out}"))
    for problem in dict.fromkeys(each.record.problem for each in result.results.values()):
        if problem:
            print(plain(problem))
    if result.verdict == "fail" and loaded.policy.remediation.on_failure:
        print("A sweep trains no repair. Give a checkpoint's reports to `polgate remediate`.")
    return result.exit_code
