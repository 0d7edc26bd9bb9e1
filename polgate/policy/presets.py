"""The policies that ship with polgate, and their JSON Schema."""

from pathlib import Path

PREFIX = "preset:"

# A wheel carries the folder inside the package; a clone has it beside the package.
_INSIDE = Path(__file__).resolve().parents[1] / "policies"
FOLDER = _INSIDE if _INSIDE.is_dir() else _INSIDE.parents[1] / "policies"
SCHEMA = FOLDER / "policy.schema.json"


def presets() -> dict[str, Path]:
    return {PREFIX + file.stem: file for file in sorted(FOLDER.glob("*.yaml"))}
