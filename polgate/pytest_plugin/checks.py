"""Each check is made once in a pytest run, by whichever process needs it first."""

import re
import warnings
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, chdir, suppress
from pathlib import Path

from filelock import FileLock

from polgate.checking import Result, check, read_policy
from polgate.errors import HaltError, PolgateError
from polgate.out_folder import mark_as_part
from polgate.policy import LoadedPolicy
from polgate.pytest_plugin.options import Options, Target
from polgate.remediation import RepairResult, after_check
from polgate.scoring.usage import Progress
from polgate.values import Value, digest

Display = Callable[[], AbstractContextManager[Callable[[Progress], None] | None]]


class Attempt(Value):
    """What became of a check: a result, or why there is none."""

    target: Target
    result: Result | None = None
    problem: str = ""
    bad_input: bool = False


class Checks:
    """`folder` holds the attempts, and is shared with xdist's workers."""

    def __init__(self, options: Options, folder: Path, display: Display) -> None:
        self.options, self.folder, self._display = options, folder, display
        self._policies: dict[Target, LoadedPolicy] = {}
        self._attempts: dict[Path, Attempt] = {}

    def policy(self, target: Target) -> LoadedPolicy:
        if target not in self._policies:
            with chdir(self.options.root):
                self._policies[target] = read_policy(target.policy, target.baseline is not None)
        return self._policies[target]

    def attempt(self, target: Target, only: Collection[str] | None) -> Attempt:
        file = self.folder / f"{digest(target.model_dump())}.json"
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                # Stands if this process dies or is interrupted, so that no other starts again.
                cut = "The check did not finish. Run again with --polgate-resume to go on."
                self._keep(file, Attempt(target=target, problem=cut))
                self._keep(file, self._make(target, only, file.stem))
            return self._read(file)

    def attempts(self) -> list[Attempt]:
        found = map(self._read, self.folder.glob("*.json"))
        return sorted(found, key=lambda each: each.target.candidate)

    def mark_folders(self) -> None:
        """Once all checks are made, or the run's own would set the marked ones' verdicts aside."""
        for attempt in self.attempts():
            if attempt.result is not None and attempt.result.out.parent == self.options.out:
                with suppress(PolgateError):  # a test has moved it
                    mark_as_part(attempt.result.out)

    def repair(self, target: Target, result: Result) -> RepairResult | None:
        policy = self.policy(target)
        with chdir(self.options.root), warnings.catch_warnings(action="ignore"):
            return after_check(result, policy, candidate=target.candidate, baseline=target.baseline)

    def _make(self, target: Target, only: Collection[str] | None, key: str) -> Attempt:
        options, out = self.options, self.options.out
        if out and target != options.target:
            name = re.sub(r"\W+", "-", target.candidate).strip("-")[-60:]
            out /= f"{name}-{key[:8]}"
        try:
            # A project's `filterwarnings = error` is not meant for the libraries under polgate.
            with (
                chdir(options.root),
                warnings.catch_warnings(action="ignore"),
                self._display() as progress,
            ):
                result = check(
                    target.candidate,
                    baseline=target.baseline,
                    policy=self.policy(target),
                    out=out,
                    full=options.full,
                    resume=options.resume,
                    only=only,
                    progress=progress,
                )
        except (PolgateError, HaltError) as error:
            bad_input = isinstance(error, PolgateError)
            return Attempt(target=target, problem=str(error), bad_input=bad_input)
        return Attempt(target=target, result=result)

    def _keep(self, file: Path, attempt: Attempt) -> None:
        draft = file.with_suffix(".draft")
        draft.write_text(attempt.model_dump_json(), encoding="utf-8")
        draft.replace(file)
        self._attempts[file] = attempt

    def _read(self, file: Path) -> Attempt:
        if file not in self._attempts:
            self._attempts[file] = Attempt.model_validate_json(file.read_bytes())
        return self._attempts[file]
