"""Options that the commands over signed records share."""

from pathlib import Path
from typing import Annotated

import typer

Keys = Annotated[
    list[Path] | None,
    typer.Option(
        "--key",
        metavar="PUBLIC_KEY",
        help="A PEM file of public keys to trust. Repeatable. "
        "Default: this machine's key and POLGATE_TRUSTED_KEYS.",
    ),
]
Experiment = Annotated[
    str | None,
    typer.Option(help="The MLflow experiment. Default: that of polgate.yaml, else polgate."),
]


def experiment_name(given: str | None) -> str:
    from polgate.policy.schema import Recording

    if given:
        return given
    if not Path("polgate.yaml").exists():
        return Recording().experiment
    from polgate.checking import read_policy

    return read_policy("polgate.yaml", baseline_given=True).policy.record.experiment
