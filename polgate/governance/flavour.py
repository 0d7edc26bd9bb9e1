"""A model in the layout of MLflow's transformers flavour, rearranged into a plain checkpoint."""

import json
from pathlib import Path

from pydantic import AliasPath, BaseModel, Field, ValidationError

from polgate.documents import read_document
from polgate.errors import PolgateError
from polgate.models.files.layout import ADAPTER_CONFIG, read_settings


class _Source(BaseModel):
    """Where MLflow loads an adapter's base from, when the version does not hold it."""

    local_base_model_path: str | None = None
    source_model_name: str | None = None
    source_model_revision: str | None = None


class _Description(BaseModel):
    source: _Source = Field(_Source(), validation_alias=AliasPath("flavors", "transformers"))


def plain_checkpoint(fetched: Path) -> Path:
    """The folder, within `fetched`, of the model that MLflow would serve. Files are moved."""
    weights, adapter = fetched / "model", fetched / "peft"
    if not (fetched / "MLmodel").exists() or not (weights.is_dir() or adapter.is_dir()):
        return fetched
    for file in (fetched / "components" / "tokenizer").glob("*"):
        file.replace((weights if weights.is_dir() else adapter) / file.name)
    if not adapter.is_dir():
        return weights
    settings = read_settings(adapter / ADAPTER_CONFIG)
    source = _source(fetched / "MLmodel")
    if source.local_base_model_path:
        settings["base_model_name_or_path"] = source.local_base_model_path
    elif source.source_model_revision:
        settings["base_model_name_or_path"] = source.source_model_name
        settings["revision"] = source.source_model_revision
    elif weights.is_dir():  # after `persist_pretrained_model`, these are the base's alone
        settings["base_model_name_or_path"] = weights.rename(adapter / "base").name
    (adapter / ADAPTER_CONFIG).write_text(json.dumps(settings))
    return adapter


def _source(description: Path) -> _Source:
    try:
        return _Description.model_validate(read_document(description)).source
    except ValidationError:
        raise PolgateError(
            "The version's MLmodel file is not as MLflow writes it. Log the model again."
        ) from None
