"""Arguments that several commands share."""

from typing import Annotated

from typer import Argument, Option

_REFERENCE = (
    "A folder, hf:ORG/NAME, vllm:WEIGHTS, a litellm name, models:/NAME/3, recorded:FILE, "
    "or a key of the policy's models."
)
Candidate = Annotated[str, Argument(help=_REFERENCE)]
Candidates = Annotated[list[str], Argument(help=f"{_REFERENCE} Several are ranked.")]
Baseline = Annotated[
    str | None, Option(metavar="MODEL", help="The model to compare with, in place of the policy's.")
]
PolicyFile = Annotated[str, Option(metavar="FILE", help="A policy file, or preset:NAME.")]
Full = Annotated[bool, Option("--full", help="Score every item, with no early stop.")]
