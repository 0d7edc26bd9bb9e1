"""The model references in a policy: which are paths, and which look like slips."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches

from polgate.policy.fields import beside
from polgate.policy.schema import Policy
from polgate.policy.source import Address, Problem, Source, key_of, walk

RECORDED = "recorded:"
_KEYS = ("model", "baseline", "judge", "writer")
_BUILT_IN_JUDGES = ("local", "recorded")
_ON_DISK = re.compile(r"(recorded:)\s*(.+)|(vllm:|)([.~/].*)")


def _references(policy: Policy) -> Iterator[tuple[Address, str]]:
    """All but those that are a name: a key of `models`, or a built-in judge."""
    for at, value in walk(policy.model_dump(exclude={"suites", "gates", "waivers"})):
        if isinstance(value, str) and key_of(at) in _KEYS and value not in _names(policy, at):
            yield at, value


def _names(policy: Policy, at: Address) -> list[str]:
    if at[0] == "models":
        return []
    return [*policy.models, *(_BUILT_IN_JUDGES if key_of(at) == "judge" else ())]


def local_models(policy: Policy, source: Source) -> dict[Address, str]:
    """Each reference to a model on disk, made absolute against the file that it stands in."""
    return {
        at: f"{path[1] or path[3]}{beside(source.find(at).file, path[2] or path[4])}"
        for at, reference in _references(policy)
        if (path := _ON_DISK.fullmatch(reference))
    }


def reference_problems(policy: Policy, source: Source) -> Iterator[Problem]:
    judges = (policy.judge,) if isinstance(policy.judge, str) else policy.judge or ()
    if len(set(judges)) < len(judges):
        yield ("judge",), "a judge is on the panel twice. Name each once."
    for name in _BUILT_IN_JUDGES:
        if name in policy.models and name in judges:
            yield ("models", name), f"`{name}` is a built-in judge. Give this model another name."
    for at, reference in _references(policy):
        served = at[0] == "models" and policy.models[str(at[1])].api_base
        if served or ":" in reference or _ON_DISK.fullmatch(reference):
            continue
        close = get_close_matches(reference.lower()[:100], _names(policy, at), n=1, cutoff=0.75)
        if os.path.isdir(beside(source.find(at).file, reference)):  # noqa: PTH112 (never raises)
            # Left bare, it would be looked for in whichever folder polgate is run from.
            yield at, f"`{reference}` is a folder beside this policy. Write `./{reference}`."
        elif close and "/" not in reference:
            yield (
                at,
                f"`{reference}` is not in `models`. Did you mean `{close[0]}`? "
                f"For a hosted model, name its provider, as in `openai/{reference}`.",
            )
