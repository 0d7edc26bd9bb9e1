"""What to check, from flags, ini settings and markers."""

import os
from pathlib import Path

import pytest

from polgate.errors import PolgateError
from polgate.pytest_plugin import MARKER
from polgate.values import Value

NO_CANDIDATE = (
    "There is no model to gate. Give --polgate-candidate=MODEL, set polgate_candidate in pytest's "
    f'settings, or mark a test with @pytest.mark.{MARKER}("./checkpoint").'
)


class Target(Value):
    """One check. Its paths are absolute, or relative to `Options.root`."""

    candidate: str
    baseline: str | None
    policy: str


class Options(Value):
    root: Path
    candidate: str | None
    baseline: str | None
    policy: str
    out: Path | None
    full: bool
    resume: bool

    @property
    def target(self) -> Target | None:
        """The run's own check, which has a test for each gate."""
        if self.candidate is None:
            return None
        return Target(candidate=self.candidate, baseline=self.baseline, policy=self.policy)

    def marked(self, mark: pytest.Mark) -> list[Target]:
        if unknown := mark.kwargs.keys() - {"baseline", "policy"}:
            raise PolgateError(
                f"The {MARKER} marker has no `{min(unknown)}`. "
                "It takes the candidates, then baseline= and policy=."
            )
        if not mark.args and self.candidate is None:
            raise PolgateError(NO_CANDIDATE)
        given = {key: _written(value) for key, value in mark.kwargs.items() if value is not None}
        baseline, policy = given.get("baseline", self.baseline), given.get("policy", self.policy)
        return [
            Target(candidate=_written(each), baseline=baseline, policy=policy)
            for each in mark.args or [self.candidate]
        ]


def read_options(config: pytest.Config) -> Options:
    """A flag's path starts where pytest was called; a setting's or a marker's, in the rootdir."""
    called = config.invocation_params.dir
    # With no settings file, pytest may take a flag's value, such as a checkpoint, for the rootdir.
    root = config.rootpath if config.inipath or config.getoption("rootdir") else called

    def text(name: str, *, is_path: bool = False) -> str | None:
        flag: str | None = config.getoption(f"polgate_{name}")
        if flag is None:
            return str(config.getini(f"polgate_{name}")).strip() or None
        if not flag.strip():  # an unset shell variable must not gate the ini file's model
            raise PolgateError(f"--polgate-{name} is empty. Give a value, or leave the flag out.")
        return flag if called == root else _from_folder(called, flag, is_path)

    def switch(name: str) -> bool:
        return bool(config.getoption(f"polgate_{name}") or config.getini(f"polgate_{name}"))

    out = text("out", is_path=True)
    return Options(
        root=root,
        candidate=text("candidate"),
        baseline=text("baseline"),
        policy=text("policy", is_path=True) or "polgate.yaml",
        out=root / Path(out).expanduser() if out else None,
        full=switch("full"),
        resume=switch("resume"),
    )


def _from_folder(folder: Path, value: str, is_path: bool) -> str:
    for scheme, takes_path in (("recorded:", True), ("vllm:", False)):
        if value.startswith(scheme):
            return scheme + _from_folder(folder, value.removeprefix(scheme).strip(), takes_path)
    if value.startswith(("preset:", "~")):
        return value
    if is_path or value.startswith((".", "/")):
        return os.path.normpath(folder / value)
    if (folder / value).is_dir():  # a folder of that name in the rootdir would be gated instead
        raise PolgateError(
            f"{value} is a folder here. For that, write ./{value}; else call pytest in its rootdir."
        )
    return value


def _written(value: object) -> str:
    if isinstance(value, Path):
        return str(value) if value.is_absolute() else f"./{value}"
    if isinstance(value, str) and value.strip():
        return value
    raise PolgateError(
        f"The {MARKER} marker takes names and paths, one to an argument, not {value!r}."
    )
