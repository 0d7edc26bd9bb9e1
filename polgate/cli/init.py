"""`polgate init`: a starter policy and workflow."""

from pathlib import Path
from typing import Annotated

import typer

from polgate.errors import PolgateError


def init(
    folder: Annotated[Path, typer.Argument(help="The root of your repository.")] = Path(),
) -> None:
    """Write a starter policy and workflow. No file is overwritten."""
    from polgate.policy.presets import SCHEMA

    starter = Path(__file__).with_name("starter")
    for name, template in {
        "polgate.yaml": starter / "polgate.yaml",
        "polgate.schema.json": SCHEMA,
        ".github/workflows/polgate.yml": starter / "workflow.yml",
    }.items():
        target = folder / name
        written = _create(target, template.read_bytes())
        print(f"Wrote {target}" if written else f"Kept {target}, which is already there")
    print(
        "\nNext, to gate\n"
        "  a served model:  in polgate.yaml, fill in `models` and set `judge: grader`, then\n"
        "                   polgate check next\n"
        "  local weights:   with the `local` extra, polgate check ./checkpoint"
    )


def _create(target: Path, content: bytes) -> bool:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() or target.is_symlink():
            return False
        with target.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise PolgateError(f"Cannot write {target}: {error.strerror}.") from error
    return True
