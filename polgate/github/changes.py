"""What a pull request would change in the policy and its data, for its reviewers."""

import difflib
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from polgate.documents import MEGABYTE
from polgate.errors import PolgateError
from polgate.github.base_tree import committed
from polgate.policy import LoadedPolicy


@dataclass(frozen=True)
class Changes:
    diffs: dict[str, str]
    """By file, for each that differs."""
    proposed: LoadedPolicy | None
    problem: str | None
    """Why the pull request's policy does not load."""


def compare(
    base: LoadedPolicy, base_root: Path, proposed: LoadedPolicy | PolgateError, root: Path
) -> Changes:
    if isinstance(proposed, PolgateError):
        loaded, problem = None, str(proposed).replace(f"{root}/", "")
    else:
        loaded, problem = proposed, None
    names = _names(base, base_root) + (_names(loaded, root) if loaded else [])
    diffs = {str(name): _diff(name, base_root, root) for name in dict.fromkeys(names)}
    return Changes({name: diff for name, diff in diffs.items() if diff}, loaded, problem)


def _names(policy: LoadedPolicy, root: Path) -> list[Path]:
    """A link counts, and so does the file that it leads to."""
    files = [each for file in policy.files for each in (file, Path(os.path.realpath(file)))]
    return [file.relative_to(root) for file in files if file.is_relative_to(root)]


def _diff(name: Path, *roots: Path) -> str:
    # From the commits, not the disk: a comment is public, and the policy chooses the files.
    before, after = (_lines(committed(root, name) or b"") for root in roots)
    return "\n".join(difflib.unified_diff(before, after, str(name), str(name), n=2, lineterm=""))


def _lines(content: bytes) -> list[str]:
    if len(content) > MEGABYTE:
        return [f"({len(content):,} bytes, SHA-256 {hashlib.sha256(content).hexdigest()})"]
    return content.decode(errors="replace").splitlines()
