"""Turn a model reference into an identity and a back end."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from polgate.errors import PolgateError
from polgate.models.base import Backend
from polgate.models.files.checkpoint import Checkpoint, find_checkpoint, weights_digest
from polgate.models.files.hub import download
from polgate.models.ray.backend import RayBackend
from polgate.models.recorded.backend import RecordedBackend
from polgate.models.served.backend import ServedBackend
from polgate.models.served.prices import is_hosted
from polgate.models.vllm.backend import VllmBackend
from polgate.models.weights import Weights, WeightsBackend
from polgate.policy.schema import VLLM, ModelSpec

__all__ = ["open_model", "weights_digest"]


def open_model(
    spec: ModelSpec,
    *,
    reference: str | None = None,
    registry: Callable[[str], Path] | None = None,
    judge: bool = False,
) -> Backend:
    """Compute the identity and refuse what can be refused, without importing torch or litellm.

    `reference` is the name that reports use. `registry` turns `models:/...` into a folder.
    """
    reference = reference or (VLLM if spec.vllm else "") + spec.model
    if not spec.model.strip():
        raise PolgateError("The model reference is empty. Give a folder, hf:ORG/NAME or a name.")
    if spec.model.startswith("recorded:"):
        file = Path(spec.model.removeprefix("recorded:").strip()).expanduser()
        return RecordedBackend(file, reference)
    folder = _folder(spec, registry)
    if folder is None and spec.vllm:
        raise PolgateError(
            f"{reference} is a served model, and `vllm` is for weights that polgate loads. "
            "Write vllm:./PATH or vllm:ORG/NAME, or remove `vllm`."
        )
    if folder is None:
        return ServedBackend(spec, reference, judge=judge)
    if spec.api_base:
        raise PolgateError(
            f"{reference} names local weights but has an `api_base`. To call that server, "
            "write the model as openai/NAME; to load the weights, remove `api_base`."
        )
    if spec.replicas or spec.batch:
        raise PolgateError(
            f"{reference} names local weights, and `replicas` and `batch` are for served models."
        )
    checkpoint = find_checkpoint(folder, spec.allow_pickle)
    if spec.ray is None:
        return _load(checkpoint, spec, reference, judge)
    weights = Weights(checkpoint, spec, reference, judge, "auto" if spec.ray.gpus else "float32")
    here = spec.model_copy(update={"ray": None})
    if spec.model.startswith("hf:"):  # each node fetches this very commit for itself
        pinned = here.model_copy(update={"model": f"{spec.model.partition('@')[0]}@{folder.name}"})
        open_there = partial(open_model, pinned, reference=reference, judge=judge)
    else:
        open_there = partial(_load, checkpoint, here, reference, judge)
    return RayBackend(weights, open_there, spec.ray)


def _load(checkpoint: Checkpoint, spec: ModelSpec, reference: str, judge: bool) -> Backend:
    if spec.vllm:
        return VllmBackend(checkpoint, spec, reference, judge)
    return WeightsBackend(checkpoint, spec, reference)


def _folder(spec: ModelSpec, registry: Callable[[str], Path] | None) -> Path | None:
    """Where the weights are, or None for a served model."""
    name = spec.model
    if name.startswith("hf:"):
        repository, _, revision = name.removeprefix("hf:").partition("@")
        return download(repository.strip(), revision or spec.revision, spec.allow_pickle)
    if name.startswith("models:"):
        if registry is None:
            raise PolgateError(f"{name}: a registry version cannot be used here. Give its folder.")
        return registry(name)
    if name.startswith(("http://", "https://")):
        raise PolgateError(
            "A model reference is not an address. Under `models:` in the policy, write "
            "{model: openai/NAME, api_base: ADDRESS}, and refer to that entry by its key."
        )
    if name.startswith((".", "~")) or Path(name).is_absolute():
        return Path(name).expanduser()
    if spec.api_base or not Path(name).exists():
        return None
    if is_hosted(name):
        # Otherwise a folder in a pull request could stand in for the judge or the baseline.
        raise PolgateError(
            f"{name} is both a hosted model and a path here. Write ./{name} for the path, "
            "or run from another folder for the hosted model."
        )
    return Path(name)
