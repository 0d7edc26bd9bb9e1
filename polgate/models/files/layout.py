"""Which files of a folder make up a model. Everything else has no part in its identity."""

import json
from pathlib import Path
from typing import Any

from polgate.errors import PolgateError

ADAPTER_CONFIG = "adapter_config.json"
CONFIGS = ("config.json", "generation_config.json")
TOKENIZER = (
    "tokenizer*.json",
    "tokenizer.model*",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab*.json",
    "vocab*.txt",
    "merges.txt",
    "tekken.json",
    "*.model",
    "*.tiktoken",
)
CHAT_TEMPLATE = ("chat_template.jinja", "chat_template.json", "additional_chat_templates/*.jinja")
CODE = "*.py"

# In the order in which transformers and peft look for them.
_MODEL = (
    "model.safetensors",
    "model.safetensors.index.json",
    "pytorch_model.bin",
    "pytorch_model.bin.index.json",
)
_ADAPTER = ("adapter_model.safetensors", "adapter_model.bin")


def model_weights(folder: Path) -> list[Path]:
    """The files that transformers would load, or none."""
    named = read_settings(folder / "config.json").get("transformers_weights")
    first = _first(folder, (named,) if named else _MODEL)
    if not first or first[0].suffix != ".json":
        return first
    shards = set(read_settings(first[0]).get("weight_map", {}).values())
    return [*first, *(folder / shard for shard in sorted(shards))]


def adapter_weights(folder: Path) -> list[Path]:
    return _first(folder, _ADAPTER)


def matching(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    """Hidden files are passed over, such as the `._NAME` companions that macOS adds."""
    found = {path for pattern in patterns for path in folder.glob(pattern)}
    return sorted(path for path in found if not path.is_dir() and not path.name.startswith("."))


def own_code(folder: Path) -> list[Path]:
    """A training script beside the weights is not the model's code; what a config names is."""
    configs = (read_settings(folder / name) for name in ("config.json", "tokenizer_config.json"))
    return matching(folder, (CODE,)) if any("auto_map" in config for config in configs) else []


def read_settings(path: Path) -> Any:
    """A JSON object that a library wrote. Empty where the file is absent."""
    if not path.exists():
        return {}
    try:
        settings = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise PolgateError(f"Cannot read {path}: {error}. Save the model again.") from error
    if not isinstance(settings, dict):
        raise PolgateError(f"{path} is not a JSON object. Save the model again.")
    return settings


def _first(folder: Path, names: tuple[str, ...]) -> list[Path]:
    return [folder / name for name in names if (folder / name).is_file()][:1]
