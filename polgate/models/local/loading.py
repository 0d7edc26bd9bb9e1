"""Load a checkpoint whole, or refuse it."""

import platform
from typing import Any

import torch
import transformers

from polgate.errors import PolgateError
from polgate.libraries import library
from polgate.models.files import layout
from polgate.models.files.checkpoint import Checkpoint, Kind
from polgate.models.weights import BATCH, Precision

_WORTH_A_SECOND_COPY = 2 * 2**30
"""Bytes. Weights in oneDNN's own layout are faster still, but take as much memory again."""

_LOADERS: dict[Kind, str] = {
    "decoder": "AutoModelForCausalLM",
    "masked": "AutoModelForMaskedLM",
    "classifier": "AutoModelForSequenceClassification",
    "encoder": "AutoModel",
}


def load(
    checkpoint: Checkpoint, precision: Precision, trust_remote_code: bool, shared: Any = None
) -> tuple[Any, Any]:
    """The model, ready for inference, and its tokenizer. A `shared` base's tensors stay as is."""
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = load_tokenizer(checkpoint, trust_remote_code)
        model = _base(checkpoint, precision, trust_remote_code) if shared is None else shared
        if checkpoint.adapter:
            model = _adapted(model, checkpoint, merge=precision == "float32" and shared is None)
    except PolgateError:
        raise
    except Exception as error:  # the loaders share no error type
        problem = " ".join(str(error).split())[:400]
        if "trust_remote_code" in str(error):
            problem = (
                "it runs code of its own. If you trust that code, set `trust_remote_code: true` "
                "in its entry under `models`."
            )
        raise PolgateError(f"Cannot load {checkpoint.folder}: {problem}") from error
    model.eval().requires_grad_(False)
    if model.device.type == "cpu" and shared is None:
        settle_on_cpu(model)
    return model, tokenizer


def load_tokenizer(checkpoint: Checkpoint, trust_remote_code: bool) -> Any:
    """An adapter's own tokenizer and chat template come before its base's."""
    folders = (checkpoint.folder, checkpoint.base)
    folder = next((f for f in folders if layout.matching(f, layout.TOKENIZER)), None)
    if folder is None:
        raise PolgateError(f"No tokenizer in {checkpoint.base}. Save it beside the weights.")
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        folder, trust_remote_code=trust_remote_code, local_files_only=True
    )
    if len(tokenizer) <= len(set(tokenizer.all_special_ids)):
        raise PolgateError(f"The tokenizer in {folder} has no vocabulary. Save it again.")
    if (template := checkpoint.folder / "chat_template.jinja").is_file():
        tokenizer.chat_template = template.read_text(encoding="utf-8")
    return tokenizer


def _base(checkpoint: Checkpoint, precision: Precision, trust_remote_code: bool) -> Any:
    model, report = getattr(transformers, _LOADERS[checkpoint.kind]).from_pretrained(
        checkpoint.base,
        dtype=precision,
        device_map="auto" if torch.accelerator.is_available() else None,
        trust_remote_code=trust_remote_code,
        local_files_only=True,
        output_loading_info=True,
    )
    missing = sorted(report["missing_keys"])
    of_head = [name for name in missing if not name.startswith(f"{model.base_model_prefix}.")]
    if checkpoint.kind == "masked" and missing and missing == of_head and not checkpoint.adapter:
        model, missing = model.base_model, []  # a sentence encoder that kept its parent's config
    spared = _spared(checkpoint)
    # transformers fills what is missing with random numbers, and passes over an unmerged LoRA.
    if missing := [name for name in missing if not spared & set(name.split("."))]:
        raise PolgateError(
            f"{checkpoint.base} lacks {len(missing)} of its model's weights, such as "
            f"{missing[0]}. Save the whole model again."
        )
    if any("lora_" in name for name in report["unexpected_keys"]):
        raise PolgateError(
            f"{checkpoint.base} holds LoRA weights that would go unused. Merge them into the "
            "model, or save the adapter by itself."
        )
    return model


def _spared(checkpoint: Checkpoint) -> set[str]:
    """Modules whose weights may be absent: no call reads them, or the adapter brings its own."""
    if checkpoint.adapter and checkpoint.kind == "classifier":
        settings = layout.read_settings(checkpoint.adapter / layout.ADAPTER_CONFIG)
        return set(settings.get("modules_to_save") or ())
    return {"pooler"} if checkpoint.kind == "encoder" else set()


def _adapted(model: Any, checkpoint: Checkpoint, merge: bool) -> Any:
    folder = str(checkpoint.adapter)
    try:
        adapted = library("peft").PeftModel.from_pretrained(
            model, folder, strict_adapter_check="error"
        )
    except (RuntimeError, ValueError) as error:
        raise PolgateError(
            f"The adapter in {folder} does not fit its base model, {checkpoint.base}: "
            f"{' '.join(str(error).split()):.300} Check `base_model_name_or_path`."
        ) from error
    # Merging is faster, but in 16 bits it would round a small update away.
    return adapted.merge_and_unload() if merge else adapted.get_base_model()


def settle_on_cpu(model: Any) -> None:
    """Make a model fast for inference, and independent of its files."""
    # Weights are mapped from their file, so overwriting it would change the loaded model.
    for tensor in (*model.parameters(), *model.buffers()):
        tensor.data = tensor.data.clone()
    if torch.backends.mkldnn.is_available() and platform.machine() in ("x86_64", "AMD64"):
        small = sum(tensor.nbytes for tensor in model.parameters()) <= _WORTH_A_SECOND_COPY
        for module in model.modules():
            if type(module) is torch.nn.Linear and module.weight.dtype == torch.float32:
                _use_onednn(module, packed=small)


def _use_onednn(linear: Any, packed: bool) -> None:
    """The same float32 product by the kernel that torch.compile would pick, without its wait."""
    weight, bias, onednn = linear.weight.data, linear.bias, torch.ops.mkldnn
    if packed:
        weight = onednn._reorder_linear_weight(weight, BATCH)
    linear.forward = lambda x: onednn._linear_pointwise(x, weight, bias, "none", [], "")
