"""What several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_REFERENCE = (
    "A folder, hf:ORG/NAME, vllm:WEIGHTS, a litellm name, models:/NAME/3, recorded:FILE, "
    "or a key of the policy's models."
)
Candidate = Annotated[str, Argument(metavar="CANDIDATE", help=_REFERENCE)]
Candidates = Annotated[
    list[str], Argument(metavar="CANDIDATE", help=f"{_REFERENCE} Several are ranked.")
]
Baseline = Annotated[
    str | None, Option(metavar="MODEL", help="The model to compare with, in place of the policy's.")
]
PolicyFile = Annotated[str, Option(metavar="FILE", help="A policy file, or preset:NAME.")]
Full = Annotated[bool, Option("--full", help="Score every item, with no early stop.")]
Keys = Annotated[
    list[Path] | None,
    Option(
        "--key",
        metavar="PUBLIC_KEY",
        help="A PEM file of public keys to trust. Repeatable. "
        "Default: this machine's key and POLGATE_TRUSTED_KEYS.",
    ),
]
Experiment = Annotated[
    str | None,
    Option(metavar="NAME", help="The MLflow experiment. Default: polgate.yaml's, else polgate."),
]


def experiment_name(given: str | None) -> str:
    from polgate.policy.schema import Recording

    if given:
        return given
    if not Path("polgate.yaml").exists():
        return Recording().experiment
    from polgate.checking import read_policy

    return read_policy("polgate.yaml", baseline_given=True).policy.record.experiment
