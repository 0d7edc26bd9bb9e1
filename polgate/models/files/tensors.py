"""What a checkpoint's files hold, from their headers alone."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from polgate.errors import PolgateError
from polgate.models.files import layout
from polgate.models.files.checkpoint import Checkpoint

_LORA = re.compile(r"base_model\.model\.(?P<module>.+)\.lora_(embedding_)?[AB](\.weight)?")
_LONGEST_HEADER = 100 * 10**6  # the format's own limit


def shapes(files: Iterable[Path]) -> dict[str, list[int]]:
    """By tensor, for the files that are safetensors."""
    found: dict[str, list[int]] = {}
    for path in files:
        if path.suffix == ".safetensors":
            try:
                with path.open("rb") as file:
                    length = min(int.from_bytes(file.read(8), "little"), _LONGEST_HEADER)
                    header = json.loads(file.read(length))
                found |= {k: list(v["shape"]) for k, v in header.items() if k != "__metadata__"}
            except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
                raise PolgateError(f"{path} is not a safetensors file. Save it again.") from error
    return found


def adapted_modules(adapter: Path) -> dict[str, int] | None:
    """The rank on each module. None unless the adapter is low-rank pairs that leave its base alone.

    PiSSA and its kin rewrite the base as they load, and others bring whole tensors of their own.
    """
    settings = layout.read_settings(adapter / layout.ADAPTER_CONFIG)
    start = settings.get("init_lora_weights", True)
    if start not in (True, False, "gaussian", "eva", "orthogonal"):
        return None
    if any(map(settings.get, ("layer_replication", "target_parameters", "modules_to_save"))):
        return None
    ranks = {}
    for name, shape in shapes(layout.adapter_weights(adapter)).items():
        if not (pair := _LORA.fullmatch(name)):
            return None
        ranks[pair["module"]] = min(shape, default=0)
    return ranks or None


def can_share_base(checkpoint: Checkpoint) -> bool:
    """Whether the checkpoint is an adapter that can run on a base which others use too."""
    return bool(
        checkpoint.adapter
        and checkpoint.kind == Checkpoint(base=checkpoint.base).kind == "decoder"
        and layout.matching(checkpoint.base, layout.TOKENIZER)
        and adapted_modules(checkpoint.adapter)
    )
