import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from polgate.cli.options import Baseline, PolicyFile
from polgate.errors import PolgateError
from polgate.plaintext import plain

if TYPE_CHECKING:
    from polgate.policy import LoadedPolicy
    from polgate.policy.remediation import Remediation
    from polgate.remediation.failure import Failure


def remediate(
    target: Annotated[
        str,
        Argument(
            help="A failed run (its folder of reports, MLflow run id or record digest), "
            "or a model, which is checked first."
        ),
    ],
    baseline: Baseline = None,
    policy: PolicyFile = "polgate.yaml",
    judge: Annotated[
        str | None, Option(metavar="MODEL", help="The judge that gives the rewards.")
    ] = None,
    recipe: Annotated[
        Literal["published", "small"] | None, Option(help="By default, by whether there is a GPU.")
    ] = None,
    merge: Annotated[bool, Option("--merge", help="Also write full weights.")] = False,
    ray: Annotated[
        bool, Option("--ray", help="Run as a job on the Ray cluster in RAY_ADDRESS.")
    ] = False,
    gpus: Annotated[int, Option(min=0, metavar="N", help="For the Ray job, on one node.")] = 0,
) -> None:
    """Train a repair and gate it. Exit code 0 is pass, 1 fail, 2 bad input, 3 inconclusive."""
    from polgate.checking import read_policy
    from polgate.governance.store.fetching import RECORD_NAME
    from polgate.remediation.failure import from_record
    from polgate.remediation.ray_job import is_job, run_on_ray
    from polgate.remediation.repair import repair

    folder = Path(target)
    is_run = (folder / "report.json").is_file() and not any(folder.glob("*config.json"))
    is_run = is_run or (bool(RECORD_NAME.fullmatch(target)) and not folder.exists())
    if is_run and baseline:
        raise PolgateError("A repair is held to its failed run's baseline: leave --baseline out.")
    loaded = read_policy(policy, baseline_given=is_run or baseline is not None)
    if gpus and not ray:
        raise PolgateError("--gpus is for --ray. On this machine, set CUDA_VISIBLE_DEVICES.")
    if ray and not is_job():
        raise Exit(run_on_ray(sys.argv[1:], gpus))
    given = {"judge": judge, "recipe": recipe, "merge": merge}
    settings = loaded.policy.remediation.model_copy(update={k: v for k, v in given.items() if v})
    failure = from_record(target, loaded) if is_run else _check(target, baseline, loaded, settings)
    result = repair(failure, settings)
    print(plain(result.summary))
    raise Exit({"pass": 0, "inconclusive": 3}.get(result.outcome, 1))


def _check(
    candidate: str, baseline: str | None, loaded: "LoadedPolicy", settings: "Remediation"
) -> "Failure":
    from polgate.checking import check, policy_model
    from polgate.remediation.failure import from_result, require_trainable, require_training
    from polgate.remediation.opening import ready
    from polgate.reports.progress import progress_bars
    from polgate.reports.terminal import print_summary

    require_training()  # first, or opening the weights would ask for the smaller `local` extra
    require_trainable(policy_model(loaded.policy, candidate).identity)
    ready(loaded.policy, settings)
    with progress_bars() as progress:
        result = check(candidate, baseline=baseline, policy=loaded, progress=progress)
    print_summary(result.report, result.evidence)
    print(plain(result.whereabouts), flush=True)
    if result.verdict != "fail":
        print("The check did not fail, so nothing was trained.")
        raise Exit(result.exit_code)
    return from_result(result, loaded, candidate, baseline)
