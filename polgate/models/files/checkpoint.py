"""Find a model's weights, and name them by their content."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

from polgate.errors import PolgateError
from polgate.models.files import layout
from polgate.models.files.hashing import remembered_digest
from polgate.models.files.hub import download
from polgate.values import Value, digest

_HUB_CACHE = re.compile(r"models--(?P<name>[^/]+)/snapshots/(?P<commit>[0-9a-f]{40})/?$")
_HUB_NAME = re.compile(r"\w[\w.-]*(/[\w.-]+)?")

Kind = Literal["decoder", "masked", "classifier", "encoder"]


class Checkpoint(Value):
    """Full weights, and perhaps a LoRA adapter on top of them."""

    base: Path
    adapter: Path | None = None

    @property
    def folder(self) -> Path:
        return self.adapter or self.base

    @property
    def weights(self) -> list[Path]:
        adapter = layout.adapter_weights(self.adapter) if self.adapter else []
        return layout.model_weights(self.base) + adapter

    @property
    def kind(self) -> Kind:
        """By the class that saved it. A LoRA can make a classifier of any base."""
        adapter = layout.read_settings(self.adapter / layout.ADAPTER_CONFIG) if self.adapter else {}
        config = layout.read_settings(self.base / "config.json")
        saved_by = str((config.get("architectures") or [""])[0])
        if adapter.get("task_type") == "SEQ_CLS" or saved_by.endswith("ForSequenceClassification"):
            return "classifier"
        if saved_by.endswith(("ForMaskedLM", "ForPreTraining")):
            return "masked"
        writes = "Head" in saved_by or "AutoModelForCausalLM" in config.get("auto_map", ())
        return "encoder" if saved_by.endswith("Model") and not writes else "decoder"

    def content(self) -> str:
        """The digest of the files as they are now. Where they lie has no part in it."""
        base = _digests(self.base, layout.model_weights(self.base))
        if self.adapter is None:
            return digest(base)
        settings = layout.read_settings(self.adapter / layout.ADAPTER_CONFIG)
        for address in ("base_model_name_or_path", "revision"):
            settings.pop(address, None)
        if isinstance(settings.get("target_modules"), list):
            settings["target_modules"].sort()  # peft writes a set, in any order
        return digest(base, _digests(self.adapter, layout.adapter_weights(self.adapter)), settings)

    def require_content(self, content: str) -> None:
        """Called once it is loaded, so that no other weights are judged under its identity."""
        if self.content() != content:
            raise PolgateError(
                f"The files of {self.folder} changed after the run began. "
                "Wait until nothing writes to them, then run again."
            )


def weights_digest(folder: Path) -> str:
    """`Identity.content` of the model or adapter in a folder. Nothing is loaded."""
    return find_checkpoint(folder, allow_pickle=True).content()


def find_checkpoint(folder: Path, allow_pickle: bool = False) -> Checkpoint:
    folder = folder.resolve()
    if (folder / layout.ADAPTER_CONFIG).is_file():
        checkpoint = Checkpoint(base=_base_of(folder, allow_pickle), adapter=folder)
    else:
        checkpoint = Checkpoint(base=folder)
    _require_model(checkpoint.base)
    pickles = [path for path in checkpoint.weights if path.suffix not in (".safetensors", ".json")]
    if pickles and not allow_pickle:
        raise PolgateError(
            f"{pickles[0]} is a pickle, which can run code when it is loaded. Save the model as "
            "safetensors, or set `allow_pickle: true` in its entry under `models`."
        )
    return checkpoint


def _require_model(folder: Path) -> None:
    if not folder.exists():
        raise PolgateError(f"No model at {folder}: there is no such folder. Check the path.")
    if not folder.is_dir():
        raise PolgateError(
            f"{folder} is a file. Give the folder that holds a model's config.json, "
            "or write recorded:FILE for a file of answers."
        )
    if (folder / layout.ADAPTER_CONFIG).exists():
        raise PolgateError(f"{folder} is an adapter, so it cannot be a base. Merge it first.")
    if not (folder / "config.json").is_file():
        inner = layout.matching(folder, ("*/config.json", f"*/{layout.ADAPTER_CONFIG}"))
        advice = f"Did you mean {inner[-1].parent}?" if inner else "Give a saved model's folder."
        raise PolgateError(f"No model in {folder}: it has no config.json. {advice}")
    if not layout.model_weights(folder):
        raise PolgateError(f"No weights in {folder}: it has no model.safetensors. Save it again.")


def _base_of(adapter: Path, allow_pickle: bool) -> Path:
    settings = layout.read_settings(adapter / layout.ADAPTER_CONFIG)
    if not layout.adapter_weights(adapter):
        raise PolgateError(f"The adapter in {adapter} has no adapter_model.safetensors.")
    if layout.model_weights(adapter):
        raise PolgateError(
            f"{adapter} holds both full weights and an adapter, so it is unclear which model is "
            "meant. Give each its own folder."
        )
    if settings.get("peft_type") != "LORA":
        raise PolgateError(f"The adapter in {adapter} is not a LoRA. Merge it into its base first.")
    name = str(settings.get("base_model_name_or_path") or "")
    for folder in (adapter / name, Path(name).expanduser(), adapter.parent / name):
        if name and (folder / "config.json").is_file():
            return folder.resolve()
    if cached := _HUB_CACHE.search(name):  # trained on another machine, from its Hub cache
        return download(cached["name"].replace("--", "/"), cached["commit"], allow_pickle)
    if _HUB_NAME.fullmatch(name):
        return download(name, settings.get("revision"), allow_pickle)
    raise PolgateError(
        f"The base model of the adapter in {adapter} is not at {name!r}. Set "
        f"`base_model_name_or_path` in its {layout.ADAPTER_CONFIG} to a folder or a Hub name."
    )


def _digests(folder: Path, weights: list[Path]) -> dict[str, str]:
    described = layout.matching(folder, layout.CONFIGS + layout.TOKENIZER + layout.CHAT_TEMPLATE)
    files = [*weights, *described, *layout.own_code(folder)]
    try:
        with ThreadPoolExecutor(8) as threads:  # hashlib releases the GIL
            found = list(threads.map(remembered_digest, files))
    except OSError as error:
        raise PolgateError(
            f"Cannot read {error.filename}, which is part of the model: {error.strerror}."
        ) from error
    return dict(zip((path.name for path in files), found, strict=True))
