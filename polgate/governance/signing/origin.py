"""Who ran polgate, on which commit, with which libraries."""

import getpass
import json
import os
import platform
import re
import subprocess
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from polgate.governance.signing.statements import Origin

_LIBRARIES = (
    "polgate", "great-expectations", "litellm", "mlflow", "numpy",
    "peft", "scipy", "torch", "transformers", "vllm",
)  # fmt: skip


def origin() -> Origin:
    """From GitHub Actions or GitLab CI where polgate runs there, else from git and the login."""
    return Origin(
        actor=_variable("GITHUB_ACTOR", "GITLAB_USER_LOGIN") or _login(),
        commit=_variable("GITHUB_SHA", "CI_COMMIT_SHA") or _head(),
        repository=_variable("GITHUB_REPOSITORY", "CI_PROJECT_PATH"),
        pull_request=_github_pull() or _variable("CI_MERGE_REQUEST_IID"),
    )


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def _github_pull() -> str | None:
    ref = os.environ.get("GITHUB_REF", "")
    if named := re.match(r"refs/(?:pull/|heads/gh-readonly-queue/.+/pr-)(\d+)", ref):
        return named[1]
    with suppress(KeyError, OSError, ValueError):  # pull_request_target has the base branch's ref
        event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
        return str(event["pull_request"]["number"])
    return None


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
