"""The model references in a policy: which are paths, and which look like slips."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from polgate.policy.fields import NamedJudge, NamedModel, beside
from polgate.policy.schema import Policy
from polgate.policy.source import Address, Problem, Source, key_of, walk
from polgate.values import Value

_KEYS = ("model", "baseline", "judge", "writer")
BUILT_IN_JUDGES = ("local", "recorded")
_ON_DISK = re.compile(r"(recorded:)\s*(.+)|(vllm:|)([.~/].*)")


SuiteReferences = Mapping[Address, NamedModel]
"""By address: `suites`, the suite's name, and the way into its settings."""


def judges_of(policy: Policy) -> tuple[str, ...]:
    return (policy.judge,) if isinstance(policy.judge, str) else policy.judge or ()


def suite_references(settings: Mapping[str, Value]) -> SuiteReferences:
    dumped = {name: each.model_dump() for name, each in settings.items()}
    return {at: value for at, value in walk(dumped, ("suites",)) if isinstance(value, NamedModel)}


def _references(policy: Policy, in_suites: SuiteReferences) -> Iterator[tuple[Address, str]]:
    """All but those that are a name: a key of `models`, or a built-in judge."""
    own = walk(policy.model_dump(exclude={"suites", "gates", "waivers"}))
    for at, value in (*(each for each in own if key_of(each[0]) in _KEYS), *in_suites.items()):
        if isinstance(value, str) and value not in _names(policy, at, value):
            yield at, value


def _names(policy: Policy, at: Address, reference: str) -> list[str]:
    if at[0] == "models":
        return []
    judges = key_of(at) == "judge" or isinstance(reference, NamedJudge)
    return [*policy.models, *(BUILT_IN_JUDGES if judges else ())]


def local_models(policy: Policy, in_suites: SuiteReferences, source: Source) -> dict[Address, str]:
    """Each reference to a model on disk, made absolute against the file that it stands in."""
    return {
        at: f"{path[1] or path[3]}{beside(source.find(at).file, path[2] or path[4])}"
        for at, reference in _references(policy, in_suites)
        if (path := _ON_DISK.fullmatch(reference))
    }


def reference_problems(
    policy: Policy, in_suites: SuiteReferences, source: Source
) -> Iterator[Problem]:
    judges = judges_of(policy)
    if len(set(judges)) < len(judges):
        yield ("judge",), "a judge is on the panel twice. Name each once."
    judges += tuple(each for each in in_suites.values() if isinstance(each, NamedJudge))
    for name in BUILT_IN_JUDGES:
        if name in policy.models and name in judges:
            yield ("models", name), f"`{name}` is a built-in judge. Give this model another name."
    for at, reference in _references(policy, in_suites):
        served = at[0] == "models" and policy.models[str(at[1])].api_base
        if served or ":" in reference or _ON_DISK.fullmatch(reference):
            continue
        names = _names(policy, at, reference)
        close = get_close_matches(reference.lower()[:100], names, n=1, cutoff=0.75)
        if os.path.isdir(beside(source.find(at).file, reference)):  # noqa: PTH112 (never raises)
            # Left bare, it would be looked for in whichever folder polgate is run from.
            yield at, f"`{reference}` is a folder beside this policy. Write `./{reference}`."
        elif close and "/" not in reference:
            yield (
                at,
                f"`{reference}` is not in `models`. Did you mean `{close[0]}`? "
                f"For a hosted model, name its provider, as in `openai/{reference}`.",
            )
