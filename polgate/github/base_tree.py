"""The base commit's files, in a repository of their own that the pull request has no part in."""

import base64
import os
import re
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from polgate.errors import PolgateError
from polgate.github.workflow import PullRequest, given, scratch

_POINTER = b"version https://git-lfs.github.com/spec/v1"
_LARGEST_POINTER = 1024


class BaseTree:
    def __init__(self, workspace: Path, commit: str, folder: Path) -> None:
        self.folder = folder
        git(folder, "init", "--quiet")
        git(folder, "remote", "add", "origin", _text(workspace, "remote", "get-url", "origin"))
        fetch = ("fetch", "--quiet", "--no-tags", "--depth=1", "--end-of-options")
        try:
            git(folder, *fetch, str(workspace), commit)
        except PolgateError:  # a shallow clone lacks it
            git(folder, *fetch, "origin", commit)
        git(folder, "checkout", "--quiet", "--detach", "FETCH_HEAD")
        # Git LFS then takes what the checkout has downloaded, which is addressed by its content.
        alternates = folder / ".git" / "objects" / "info" / "alternates"
        alternates.write_bytes(bytes(workspace / ".git" / "objects"))

    def fetch_large(self, files: Iterable[Path]) -> bool:
        """Replace those that are Git LFS pointers by their content. Whether there were any."""
        inside = {Path(os.path.realpath(file)) for file in files if lies_in(file, self.folder)}
        pointers = sorted(filter(_is_pointer, inside))
        for file in pointers:
            draft = self.folder / ".git" / "large-file"
            name = str(file.relative_to(self.folder))
            with file.open("rb") as pointer, draft.open("wb") as content:
                smudge = ("lfs", "smudge", "--", name)
                git(self.folder, *smudge, stdin=pointer.fileno(), stdout=content.fileno())
            draft.replace(file)
        return bool(pointers)


def up_to_date(pull: PullRequest, workspace: Path) -> PullRequest:
    """The event's base commit can be the branch as it was when the pull request was opened."""
    if pull.number is None:  # a merge queue's is exact
        return pull
    head, *parents = head_and_parents(workspace)
    if head == os.environ["GITHUB_SHA"] and parents[1:] == [pull.head]:  # GitHub's own merge
        return pull.model_copy(update={"base": parents[0]})
    # If the remote does not answer, only a full clone gets any further.
    with suppress(PolgateError):
        ref, remote = f"refs/heads/{pull.branch}", _text(workspace, "remote", "get-url", "origin")
        for line in _text(scratch(), "ls-remote", "--", remote, ref).splitlines():
            commit, _, name = line.partition("\t")
            if name == ref:
                return pull.model_copy(update={"base": commit})
    return pull


def lies_in(path: Path, folder: Path) -> bool:
    """With every link followed."""
    return Path(os.path.realpath(path)).is_relative_to(folder)


def committed(root: Path, name: Path) -> bytes | None:
    """A file as HEAD has it. None for one that only lies there, such as a step's credentials."""
    try:
        return git(root, "cat-file", "blob", f"HEAD:{name.as_posix()}")
    except PolgateError:
        return None


def head_and_parents(workspace: Path) -> list[str]:
    if not (workspace / ".git").exists():
        raise PolgateError(
            f"There is no git checkout in {workspace}. Run actions/checkout first, with no `path`."
        )
    # From the commit itself: a shallow clone says that it has none.
    header = _text(workspace, "cat-file", "commit", "HEAD").partition("\n\n")[0]
    parents = re.findall(r"^parent (\w+)$", header, re.MULTILINE)
    return [_text(workspace, "rev-parse", "HEAD"), *parents]


def git(
    folder: Path, *arguments: str, stdin: int = subprocess.DEVNULL, stdout: int = subprocess.PIPE
) -> bytes:
    login = base64.b64encode(f"x-access-token:{given('token')}".encode()).decode()
    settings = {
        f"http.{os.environ['GITHUB_SERVER_URL']}/.extraheader": f"Authorization: basic {login}",
        "safe.directory": str(folder),  # in a container job the checkout is another user's
    }
    # In the environment, where no other process's listing shows the token.
    variables = {"GIT_CONFIG_COUNT": str(len(settings)), "GIT_TERMINAL_PROMPT": "0"}
    for index, (key, value) in enumerate(settings.items()):
        variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    # Only the large files that the policy needs are downloaded, one by one.
    variables["GIT_LFS_SKIP_SMUDGE"] = "0" if "smudge" in arguments else "1"
    done = subprocess.run(
        ["git", "-C", str(folder), *arguments],
        env=os.environ | variables,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
    )
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[:400]
        raise PolgateError(
            f"Cannot read the base branch, which holds the rules of this check. git said: {said}"
        )
    return done.stdout


def _text(folder: Path, *arguments: str) -> str:
    return os.fsdecode(git(folder, *arguments)).strip()


def _is_pointer(file: Path) -> bool:
    with suppress(OSError):
        return file.stat().st_size <= _LARGEST_POINTER and file.read_bytes().startswith(_POINTER)
    return False
