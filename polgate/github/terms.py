"""The terms of a check. On a pull request, all but the candidate are the base branch's."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from polgate.checking import read_policy
from polgate.errors import PolgateError
from polgate.github import candidate
from polgate.github.base_tree import BaseTree, head_and_parents, lies_in
from polgate.github.changes import Changes, compare
from polgate.github.workflow import Inputs, PullRequest, event_name, scratch, workspace
from polgate.models.files.checkpoint import find_checkpoint
from polgate.policy import LoadedPolicy
from polgate.policy.presets import PREFIX
from polgate.policy.roles import instruments
from polgate.policy.schema import VLLM, ModelSpec

_MODEL_CACHES = ("HF_HOME", "HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "XDG_CACHE_HOME")


@dataclass(frozen=True)
class Terms:
    root: Path
    """The tree that the policy was read from, and the working directory of the check."""
    policy: LoadedPolicy
    candidate: str | ModelSpec
    baseline: str | None
    changes: Changes | None = None
    tags: dict[str, str] = field(default_factory=dict)


@contextmanager
def terms_of(inputs: Inputs, pull: PullRequest | None) -> Iterator[Terms]:
    if pull is None:
        with chdir(workspace()):
            policy = read_policy(inputs.policy, inputs.baseline is not None)
            yield Terms(workspace(), policy, inputs.candidate, inputs.baseline)
        return
    _refuse_unsound_job(pull)
    with tempfile.TemporaryDirectory(dir=scratch()) as name:
        (folder := Path(name, "base")).mkdir()
        tree = BaseTree(workspace(), pull.base, folder)
        # Libraries look for a model's name in the working directory before they look on the Hub.
        with chdir(folder):
            yield _from_base(inputs, pull, tree, Path(name, "adapter"))


def _refuse_unsound_job(pull: PullRequest) -> None:
    commits = head_and_parents(workspace())
    if event_name() == "pull_request_target" and pull.head not in commits:
        raise PolgateError(
            "The checkout is not the pull request's newest commit, so its model would not be "
            "checked. Give actions/checkout `ref: ${{ github.event.pull_request.head.sha }}`."
        )
    for variable in _MODEL_CACHES:
        if os.environ.get(variable) and lies_in(Path(os.environ[variable]), workspace()):
            raise PolgateError(
                f"{variable} is inside the checkout, where a pull request could replace the judge "
                "or the baseline. Set it to a folder outside."
            )


def _from_base(inputs: Inputs, pull: PullRequest, tree: BaseTree, stage: Path) -> Terms:
    path, given = _relative(inputs.policy), inputs.baseline is not None
    if not path.startswith(PREFIX) and not os.path.lexists(path):
        raise PolgateError(
            f"The base branch, {pull.branch}, has no {path}. A pull request is held to its base "
            "branch's policy, so merge the policy first."
        )
    loaded = read_policy(path, given, confine=tree.folder)
    if tree.fetch_large(loaded.files):
        loaded = read_policy(path, given, confine=tree.folder)

    proposed: LoadedPolicy | PolgateError
    try:
        with chdir(workspace()):
            proposed = read_policy(path, given, confine=workspace())
    except PolgateError as error:
        proposed = error
    spec = _candidate(inputs.candidate, loaded, proposed)

    baseline = inputs.baseline and _relative(inputs.baseline)
    rules = loaded.policy
    for reference in filter(None, [baseline or rules.baseline, *instruments(loaded)]):
        _prepare_trusted(rules.spec(reference), tree)
    return Terms(
        root=tree.folder,
        policy=loaded,
        candidate=candidate.admitted(spec, workspace(), stage),
        baseline=baseline,
        changes=compare(loaded, tree.folder, proposed, workspace()),
        tags={"polgate.base_commit": pull.base, "polgate.head_commit": pull.head},
    )


def _candidate(name: str, loaded: LoadedPolicy, proposed: LoadedPolicy | PolgateError) -> ModelSpec:
    base = loaded.policy.models.get(name)
    entries = {} if isinstance(proposed, PolgateError) else proposed.policy.models
    if base is None:
        if name in entries:
            raise PolgateError(
                f"`{name}` is in `models` only in this pull request. Its settings come from the "
                "base branch, so merge the entry first."
            )
        return ModelSpec(model=name)
    if name not in entries:
        why = proposed if isinstance(proposed, PolgateError) else "It has no such entry."
        raise PolgateError(f"The pull request's policy must say what `{name}` is. {why}")
    return candidate.merged_entry(name, base, entries[name], workspace())


def _relative(reference: str) -> str:
    """A path into the checkout, as the same path in whichever tree is the working directory."""
    scheme = next(filter(reference.startswith, ("recorded:", VLLM)), "")
    path = reference.removeprefix(scheme).strip()
    if not path.startswith(("/", "..")):
        return reference
    for root in workspace(), Path(os.environ["GITHUB_WORKSPACE"]):
        if (full := Path(os.path.normpath(root / path))).is_relative_to(root):
            return f"{scheme}./{full.relative_to(root)}"
    return f"{scheme}{full}"


def _prepare_trusted(spec: ModelSpec, tree: BaseTree) -> None:
    """Download a baseline's or a judge's large files, and see that none is the pull request's."""
    path = Path(spec.model.removeprefix("recorded:").strip()).expanduser()
    in_tree = spec.model.startswith((".", "recorded:", str(tree.folder)))
    if spec.api_base or not (in_tree or path.exists()):
        return
    if not path.exists():
        name = os.path.relpath(path, tree.folder)
        raise PolgateError(
            f"The base branch has no {name}. If an earlier step makes it, let that step write "
            "outside the checkout, and give the absolute path."
        )
    files = [path, *path.glob("*")]
    if not spec.model.startswith("recorded:"):
        tree.fetch_large(files)
        base = find_checkpoint(path, spec.allow_pickle).base
        files += [base, *base.glob("*"), *base.glob("*/*.jinja")]
    if reached := next((file for file in files if lies_in(file, workspace())), None):
        raise PolgateError(
            f"{spec.model} needs {reached}, which the pull request could change. On the base "
            "branch, name it by a relative path."
        )
    tree.fetch_large(files)
