"""Fetch a model from the Hugging Face Hub: only the files that loading it needs."""

from contextlib import nullcontext
from pathlib import Path

from polgate.errors import PolgateError
from polgate.libraries import library, require_extra
from polgate.models.files import layout

_NEEDED = (
    *layout.CONFIGS,
    *layout.TOKENIZER,
    *layout.CHAT_TEMPLATE,
    layout.ADAPTER_CONFIG,
    layout.CODE,
    "model*.safetensors",
    "model.safetensors.index.json",
    "adapter_model.safetensors",
)
_PICKLES = ("pytorch_model*.bin", "pytorch_model.bin.index.json", "adapter_model.bin")
_OTHER_FORMATS = ("onnx/*", "original/*", "checkpoint*/*")


def download(repository: str, revision: str | None, allow_pickle: bool) -> Path:
    """The folder in the Hub's cache. A commit that is cached already needs no network."""
    name = f"hf:{repository}" + (f"@{revision}" if revision else "")
    require_extra("local", f"Loading {name}", "huggingface_hub", "torch", "transformers")
    for patterns in (_NEEDED, _PICKLES) if allow_pickle else (_NEEDED,):
        folder = _snapshot(name, repository, revision, patterns)
        if layout.model_weights(folder) or layout.adapter_weights(folder):
            return folder
    raise PolgateError(
        f"{name} has no safetensors weights. If it has pickled ones (.bin) and you trust them, "
        "set `allow_pickle: true` in its entry under `models`."
    )


def _snapshot(name: str, repository: str, revision: str | None, patterns: tuple[str, ...]) -> Path:
    hub = library("huggingface_hub")
    errors = library("huggingface_hub.errors")
    try:
        cached = hub.try_to_load_from_cache(repository, "config.json", revision=revision)
        quiet = library("huggingface_hub.utils").disable_progress_bars
        with quiet() if cached else nullcontext():
            folder = hub.snapshot_download(
                repository,
                revision=revision,
                allow_patterns=list(patterns),
                ignore_patterns=list(_OTHER_FORMATS),
            )
    except errors.HFValidationError:
        problem = "that is not a name on the Hub. Write hf:ORG/NAME or hf:ORG/NAME@REVISION"
    except errors.RevisionNotFoundError:
        problem = "the repository has no such branch, tag or commit"
    except errors.RepositoryNotFoundError:
        problem = "no such repository. Check the name; if it is private or gated, set HF_TOKEN"
    except Exception as error:  # the Hub's client lets its HTTP library's errors through
        said = str(error.__cause__ or error).strip().partition("\n")[0][:200].rstrip(".")
        problem = f"{said}. Check the name, the revision, HF_TOKEN and the network"
    else:
        return Path(folder)
    raise PolgateError(f"Cannot fetch {name}: {problem}.")
