"""Checkpoints that vLLM would load without a word, and run wrongly."""

import math
from pathlib import Path

from polgate.errors import PolgateError
from polgate.libraries import library
from polgate.models.files import layout
from polgate.models.files.checkpoint import Checkpoint
from polgate.models.files.tensors import adapted_modules, shapes

_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)
"""The values that vLLM takes for `max_lora_rank`."""
_IGNORED = (
    "rank_pattern", "alpha_pattern", "alora_invocation_tokens", "arrow_config", "kasa_config",
    "use_bdlora", "use_qalora",
)  # fmt: skip
"""peft's settings that change what an adapter computes, and that vLLM does not read."""


def engine_rank(checkpoint: Checkpoint) -> int:
    """What the engine must allow for the adapter, or 0. Reads only the files' headers."""
    if checkpoint.kind != "decoder":
        raise PolgateError(f"{checkpoint.folder} is not a decoder. Load it without vLLM.")
    if any(file.suffix not in (".safetensors", ".json") for file in checkpoint.weights):
        raise PolgateError(f"{checkpoint.folder} has pickled weights. vLLM is given safetensors.")
    if checkpoint.adapter is None:
        return 0
    ranks = adapted_modules(checkpoint.adapter)
    settings = layout.read_settings(checkpoint.adapter / layout.ADAPTER_CONFIG)
    if not ranks or max(ranks.values()) > _RANKS[-1] or any(map(settings.get, _IGNORED)):
        raise PolgateError(
            f"The adapter in {checkpoint.adapter} is not a plain LoRA of one rank, up to "
            f"{_RANKS[-1]}, which is what vLLM runs. Merge it, or load it without vLLM."
        )
    _require_widths(checkpoint.adapter, checkpoint.base)
    return next(rank for rank in _RANKS if rank >= max(ranks.values()))


def _require_widths(adapter: Path, base: Path) -> None:
    """vLLM pads with zeros an adapter that was trained on a narrower model."""
    weights, pairs = _stored(base), shapes(layout.adapter_weights(adapter))
    for name, down in pairs.items():
        module = name.removeprefix("base_model.model.").removesuffix(".lora_A.weight")
        up = pairs.get(name.replace(".lora_A.", ".lora_B."), [])
        weight = weights.get(f"{module}.weight")
        if weight and sorted(weight) != sorted([*up[:1], *down[1:]]):  # some are stored transposed
            raise PolgateError(
                f"The adapter in {adapter} does not fit its base model, {base}: {module} has "
                "another size. Check `base_model_name_or_path`."
            )


def require_whole(base: Path, trust_remote_code: bool) -> None:
    """For a weight that the files lack, vLLM uses whatever was in memory."""
    transformers, torch = library("transformers"), library("torch")
    try:
        config = transformers.AutoConfig.from_pretrained(base, trust_remote_code=trust_remote_code)
        with torch.device("meta"):
            needed = transformers.AutoModelForCausalLM.from_config(
                config, trust_remote_code=trust_remote_code
            ).num_parameters()
    except Exception:  # an architecture that only vLLM knows
        return
    # By count, because many models store their weights under other names than they use.
    if 0 < (found := sum(map(math.prod, _stored(base).values()))) < needed:
        raise PolgateError(
            f"{base} holds {found:,} of its model's {needed:,} weights. Save the whole model again."
        )


def _stored(base: Path) -> dict[str, list[int]]:
    """Nothing for quantised weights, which are packed into other shapes."""
    quantised = layout.read_settings(base / "config.json").get("quantization_config")
    return {} if quantised else shapes(layout.model_weights(base))
