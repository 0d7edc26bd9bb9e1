from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from polgate.errors import PolgateError
from polgate.plaintext import plain

DEFAULT_POLICY = Path("polgate.yaml")


def calibrate(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A table with the columns prompt, response and label.")
    ],
    task: Annotated[
        Literal["stance", "agreement", "refusal", "helpfulness", "sentiment"],
        Option(help="What the labels are."),
    ],
    out: Annotated[Path, Option(metavar="DIR", help="For calibration.json.")],
    judge: Annotated[
        list[str] | None,
        Option(
            metavar="J",
            help="`local`, a model or a key of the policy's models. Repeat it for a panel. "
            "By default the policy's judge.",
        ),
    ] = None,
    policy: Annotated[
        str | None,
        Option(metavar="FILE", help="For its models and rubrics. By default polgate.yaml, if any."),
    ] = None,
) -> None:
    """Measure a judge against your labels. Also probes its position bias and lean."""
    from rich.console import Console

    from polgate.checking import policy_judge, read_policy
    from polgate.checking.sitting import wait_for
    from polgate.judges.calibration import measure
    from polgate.judges.calibration.labels import read_labels
    from polgate.judges.calibration.summary import summary
    from polgate.scoring import Caller

    labelled = read_labels(file, task)
    source = policy or (DEFAULT_POLICY if DEFAULT_POLICY.is_file() else None)
    rules = read_policy(source, baseline_given=True).policy if source else None
    if not (references := judge or (rules and rules.judge)):
        raise PolgateError("No judge is named. Give --judge local, or --judge and a model.")
    judged_by = policy_judge(rules, references)
    target = out / "calibration.json"
    _replace(target, None)  # an earlier result must not pass for this run's

    async def run() -> measure.Calibration:
        async with Caller(judges=judged_by.backends) as caller:
            return await measure.calibrate(labelled, judged_by, caller.ask())

    with Console(stderr=True).status(f"Judging {len(labelled.rows)} rows and the probes"):
        result = wait_for(run())
    print(plain(summary(result)))
    _replace(target, result.model_dump_json(indent=1) + "\n")
    print(plain(f"Written to {target}"))
    raise Exit(3 if result.failed == result.n else 0)


def _replace(target: Path, text: str | None) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        if text is not None:
            target.write_text(text, encoding="utf-8")
    except OSError as error:
        raise PolgateError(
            f"Cannot write {target}: {error.strerror}. Give --out a writable folder."
        ) from error
