"""From a policy's files to one checked `Policy`, with a digest and the files that it rests on."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from polgate.documents import read_text
from polgate.policy import rules
from polgate.policy.catalogue import Catalogue
from polgate.policy.explain import blanks, explain
from polgate.policy.extends import file_problem, read_source
from polgate.policy.fields import NamedJudge
from polgate.policy.references import (
    SuiteReferences,
    local_models,
    reference_problems,
    suite_references,
)
from polgate.policy.schema import RECORDED, Policy
from polgate.policy.source import Address, Source, rewrite, suggest, walk
from polgate.values import Value, digest

V = TypeVar("V", bound=Value)


@dataclass(frozen=True)
class LoadedPolicy:
    policy: Policy
    name: str
    path: Path
    digest: str
    """The same on any machine and from any folder: data files count by content, not by path."""
    files: tuple[Path, ...]
    """The policy files, then the data files that they name."""
    places: Mapping[str, tuple[Path, int]]
    in_suites: SuiteReferences
    """The models and judges that suites' settings name, with paths made absolute."""

    def locate(self, gate_id: str) -> tuple[Path, int]:
        """The file and line that last set a gate."""
        return self.places[gate_id]


def load_policy(
    path: str | Path,
    catalogue: Catalogue,
    *,
    baseline_given: bool = False,
    confine: Path | None = None,
) -> LoadedPolicy:
    """`path` is a file or `preset:NAME`. With `confine`, only presets lie outside that folder."""
    source = read_source(path, confine)
    source.refuse(blanks(source.document))
    written = _validate(Policy, source.document, source)
    settings = _suite_settings(written, catalogue, source)
    in_suites = suite_references(settings)
    own_judges = {str(at[1]) for at, each in in_suites.items() if isinstance(each, NamedJudge)}
    source.refuse(rules.problems(written, catalogue, baseline_given, own_judges))
    source.refuse(reference_problems(written, in_suites, source))

    # Defaults are left out, so that a key added by a later release changes no policy's digest.
    content = written.model_dump(exclude_defaults=True)
    suites = {name: each.model_dump(exclude_defaults=True) for name, each in settings.items()}
    content["suites"] = {name: each for name, each in suites.items() if each}
    moved = local_models(written, in_suites, source)
    named = dict(_data_files(content, moved))
    source.refuse((at, text) for at, file in named.items() if (text := file_problem(file, confine)))

    whole = written.model_dump()
    whole["suites"] = {name: each.model_dump(mode="json") for name, each in settings.items()}
    policy = Policy.model_validate(rewrite(whole, lambda at, value: moved.get(at, value)))
    starts = {gate.id: source.find(("gates", i)) for i, gate in enumerate(policy.gates)}
    return LoadedPolicy(
        policy=policy,
        name=policy.name or source.files[-1].stem,
        path=source.files[-1],
        digest=_digest(content, named),
        files=tuple(dict.fromkeys((*source.files, *named.values()))),
        places={name: (start.file, start.line) for name, start in starts.items()},
        in_suites={at: type(each)(moved.get(at, each)) for at, each in in_suites.items()},
    )


def _validate(model: type[V], value: object, source: Source, at: Address = ()) -> V:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        problems = list(explain(error, model, at))
    source.refuse(problems)
    raise AssertionError("every finding is explained")


def _suite_settings(policy: Policy, catalogue: Catalogue, source: Source) -> dict[str, Value]:
    source.refuse(
        (("suites", name), f"unknown suite `{name}`. {suggest(name, catalogue)}")
        for name in policy.suites
        if name not in catalogue
    )
    written = source.document.get("suites", {})  # not the policy's copy, which has lost its lines
    assert isinstance(written, dict)
    gated = [gate.suite for gate in policy.gates if gate.suite in catalogue]
    return {
        name: _validate(catalogue[name].settings, written.get(name, {}), source, ("suites", name))
        for name in dict.fromkeys([*policy.suites, *gated])
    }


def _data_files(content: object, moved: Mapping[Address, str]) -> Iterator[tuple[Address, Path]]:
    for address, value in walk(content):
        if isinstance(value, Path):
            yield address, value
        elif moved.get(address, "").startswith(RECORDED):
            path = Path(moved[address].removeprefix(RECORDED))
            is_run = os.path.isdir(path)  # noqa: PTH112 (never raises)
            yield address, path / "evidence.jsonl" if is_run else path


def _digest(content: object, files: Mapping[Address, Path]) -> str:
    def portable(at: Address, value: object) -> object:
        if at in files:  # as text, so that a checkout with CRLF has the same policy
            return hashlib.sha256(read_text(files[at]).encode()).hexdigest()
        return value.isoformat() if isinstance(value, date) else value

    return digest(rewrite(content, portable))
