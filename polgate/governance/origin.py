"""Who ran polgate, on which commit, with which libraries."""

import getpass
import os
import platform
import re
import subprocess
from contextlib import suppress
from importlib import metadata

from polgate.governance.statements import Origin

_LIBRARIES = (
    "polgate", "great-expectations", "litellm", "mlflow", "numpy",
    "peft", "scipy", "torch", "transformers", "vllm",
)  # fmt: skip


def origin() -> Origin:
    """From GitHub Actions or GitLab CI where polgate runs there, else from git and the login."""
    pull = re.match(r"refs/pull/(\d+)/", os.environ.get("GITHUB_REF", ""))
    return Origin(
        actor=_variable("GITHUB_ACTOR", "GITLAB_USER_LOGIN") or _login(),
        commit=_variable("GITHUB_SHA", "CI_COMMIT_SHA") or _head(),
        repository=_variable("GITHUB_REPOSITORY", "CI_PROJECT_PATH"),
        pull_request=pull[1] if pull else _variable("CI_MERGE_REQUEST_IID"),
    )


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def _variable(*names: str) -> str | None:
    return next(filter(None, map(os.environ.get, names)), None)


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user often has no name
        return "unknown"


def _head() -> str | None:
    try:
        git = subprocess.run(["git", "rev-parse", "HEAD"], capture_output=True, text=True)
    except OSError:
        return None
    return git.stdout.strip() if git.returncode == 0 else None
