"""The little that a pull request may say about the candidate: its checkpoint and system prompt."""

import json
import os
import re
from contextlib import chdir
from pathlib import Path

from polgate.errors import PolgateError
from polgate.github.base_tree import committed, lies_in
from polgate.models.files import layout
from polgate.models.files.checkpoint import Checkpoint, find_checkpoint
from polgate.policy.roles import asked_anew
from polgate.policy.schema import FOLDERS, WEIGHTS, ModelSpec

# Nothing that litellm could take for an address or a path, as it does for some providers.
_SERVED = re.compile(r"(?P<provider>\w+)(/\w[\w.@:-]*)+", re.ASCII)
_DESCRIPTIONS = (*layout.CONFIGS, *layout.TOKENIZER, *layout.CHAT_TEMPLATE, layout.ADAPTER_CONFIG)


def merged_entry(name: str, base: ModelSpec, proposed: ModelSpec, workspace: Path) -> ModelSpec:
    """The base branch's entry in `models`, with the pull request's checkpoint and system prompt."""
    if not _interchangeable(base.model, proposed.model):
        raise PolgateError(
            f"The pull request changes the model of `{name}` to {proposed.model}. It may name "
            "other weights in place of weights, or another model of the same provider. "
            "Any other change counts once it is merged."
        )
    taken = {key: getattr(proposed, key) for key in ("model", "revision", "system_prompt")}
    spec = base.model_copy(update=taken)
    changed = (spec.model, spec.revision) != (base.model, base.revision)
    if spec.model.startswith(WEIGHTS) and (changed or _in_checkout(spec, workspace)):
        if spec.trust_remote_code and not _same_code(base, spec, workspace):
            raise PolgateError(
                f"`{name}` has `trust_remote_code`, and the pull request brings other code with "
                "its weights, which could forge the verdict. Merge the model's code first, and "
                "name its folder by a relative path."
            )
        return spec.model_copy(update={"allow_pickle": False})  # a pickle is code too
    return spec


def admitted(spec: ModelSpec, workspace: Path, stage: Path) -> ModelSpec:
    """The candidate in a form that means the same when the base tree is the working directory."""
    if spec.model.startswith(FOLDERS):
        folder = Path(os.path.normpath(workspace / Path(spec.model).expanduser()))
        checkpoint = _find(folder, spec, workspace)
        _refuse_links(folder, checkpoint, workspace)
        if checkpoint.adapter:
            folder = _with_absolute_base(checkpoint, stage / folder.name)
        return spec.model_copy(update={"model": str(folder)})
    if spec.model.startswith(WEIGHTS):
        return spec
    if scheme := re.match(r"\w+:", spec.model):
        raise PolgateError(
            f"On a pull request the candidate cannot be `{scheme[0]}`. Name the weights that "
            "would ship, or the served model: a pull request may not supply the answers."
        )
    if not spec.api_base and any(map(os.path.lexists, (workspace / spec.model, Path(spec.model)))):
        raise PolgateError(
            f"The candidate {spec.model} is also a path in the repository. For the folder, "
            f"write ./{spec.model}; for a hosted model, remove that path."
        )
    # The weights behind the name may be the pull request's, whatever `revision` it declares.
    return asked_anew(spec)


def _interchangeable(base: str, proposed: str) -> bool:
    if base == proposed or (base.startswith(WEIGHTS) and proposed.startswith(WEIGHTS)):
        return True
    before, after = _SERVED.fullmatch(base), _SERVED.fullmatch(proposed)
    return bool(before and after and before["provider"] == after["provider"])


def _in_checkout(spec: ModelSpec, workspace: Path) -> bool:
    return spec.model.startswith(FOLDERS) and lies_in(Path(spec.model), workspace)


def _find(folder: Path, spec: ModelSpec, workspace: Path) -> Checkpoint:
    with chdir(workspace):
        return find_checkpoint(folder, spec.allow_pickle)


def _same_code(base: ModelSpec, spec: ModelSpec, workspace: Path) -> bool:
    def code(checkpoint: Checkpoint) -> list[object]:
        found: list[object] = []
        for folder in checkpoint.base, checkpoint.folder:
            files = sorted(folder.rglob("*.py*"))
            found += [(file.relative_to(folder), file.read_bytes()) for file in files]
            configs = layout.matching(folder, ("*config.json",))
            found += filter(None, (layout.read_settings(file).get("auto_map") for file in configs))
        return found

    if not (base.model.startswith(FOLDERS) and spec.model.startswith(FOLDERS)):
        return False
    if _in_checkout(base, workspace):  # it would be compared with itself
        return False
    trusted = find_checkpoint(Path(base.model), allow_pickle=True)
    return code(trusted) == code(_find(Path(spec.model), spec, workspace))


def _refuse_links(folder: Path, checkpoint: Checkpoint, workspace: Path) -> None:
    """A link could make one of the runner's secrets the chat template, and so part of a prompt."""

    def leads_to_a_commit(file: Path) -> bool:
        real = file.resolve()
        return lies_in(real, workspace) and bool(committed(workspace, real.relative_to(workspace)))

    stray = [file for file in (folder, *checkpoint.weights) if not lies_in(file, workspace)]
    for each in checkpoint.base, checkpoint.folder:
        links = filter(lambda file: file.resolve() != file, layout.matching(each, _DESCRIPTIONS))
        stray += [file for file in links if not leads_to_a_commit(file)]
    if ours := [file for file in stray if file.is_relative_to(workspace)]:
        raise PolgateError(
            f"{ours[0]} leads out of the pull request's files. Commit the file itself, or keep "
            "the candidate outside the checkout and give its absolute path."
        )


def _with_absolute_base(checkpoint: Checkpoint, stage: Path) -> Path:
    """The same adapter, with the same digest, whose base cannot be taken from the base tree."""
    stage.mkdir(parents=True)
    settings = layout.read_settings(checkpoint.folder / layout.ADAPTER_CONFIG)
    settings["base_model_name_or_path"] = str(checkpoint.base)
    for file in checkpoint.folder.iterdir():
        if file.name != layout.ADAPTER_CONFIG:
            (stage / file.name).symlink_to(file)
    (stage / layout.ADAPTER_CONFIG).write_text(json.dumps(settings))
    return stage
