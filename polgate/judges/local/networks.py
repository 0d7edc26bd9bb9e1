"""The two small models. Importing this module imports torch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from polgate.judges.local.rules import Pinned
from polgate.libraries import library
from polgate.models.files.hub import download
from polgate.models.local.loading import settle_on_cpu

MOST_TOKENS = 320
PAD_TO = 8
BATCH_TOKENS = 1024  # on a CPU; larger batches fall out of its cache and run slower


class _Network:
    def __init__(self, pinned: Pinned, kind: str, dtype: Any) -> None:
        transformers = library("transformers")
        transformers.logging.disable_progress_bar()
        folder = download(pinned.repository, pinned.revision, allow_pickle=False)
        # "[SEP]" in an answer stays text.
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(
            folder, split_special_tokens=True
        )
        self._model = getattr(transformers, kind).from_pretrained(
            folder, dtype=dtype, use_safetensors=True
        )
        self._model.eval().requires_grad_(False)
        self._batch_tokens = BATCH_TOKENS
        if torch.accelerator.is_available():
            self._model.to(torch.accelerator.current_accelerator())
            self._batch_tokens *= 16
        else:
            settle_on_cpu(self._model)

    def _outputs(self, *columns: Sequence[str]) -> Iterator[tuple[list[int], Any, Any]]:
        """Row numbers, attention mask and model output, batch by batch.

        A row is padded by its own length alone, so its result does not depend on its neighbours.
        """
        if not columns[0]:
            return
        encoded = self._tokenizer(*map(list, columns), truncation=True, max_length=MOST_TOKENS)
        by_length = defaultdict(list)
        for row, tokens in enumerate(encoded["input_ids"]):
            by_length[-(-len(tokens) // PAD_TO) * PAD_TO].append(row)
        for length, alike in by_length.items():
            size = self._batch_tokens // length
            for start in range(0, len(alike), size):
                rows = alike[start : start + size]
                batch = self._tokenizer.pad(
                    {key: [values[row] for row in rows] for key, values in encoded.items()},
                    padding="max_length",
                    max_length=length,
                    return_tensors="pt",
                ).to(self._model.device)
                with torch.inference_mode():
                    output = self._model(**batch)
                yield rows, batch["attention_mask"], output


class Entailer(_Network):
    def __init__(self, pinned: Pinned) -> None:
        abilities = torch.cpu.get_capabilities()
        # Twice as fast where the CPU has the instructions, and far slower where it has not.
        half = not torch.accelerator.is_available() and abilities.get("avx512_bf16")
        dtype = torch.bfloat16 if half else torch.float32
        super().__init__(pinned, "AutoModelForSequenceClassification", dtype)

    def log_odds(self, texts: Sequence[str], claims: Sequence[str]) -> list[float]:
        """For each text, the log-odds that it bears out its claim."""
        found: dict[int, float] = {}
        for rows, _, output in self._outputs(texts, claims):
            entailed, other = output.logits.float().T
            found.update(zip(rows, (entailed - other).tolist(), strict=True))
        return [found[row] for row in range(len(texts))]


class Embedder(_Network):
    def __init__(self, pinned: Pinned) -> None:
        super().__init__(pinned, "AutoModel", torch.float32)

    def vectors(self, texts: Sequence[str]) -> dict[str, Any]:
        """A NumPy vector of unit length for each text."""
        distinct = list(dict.fromkeys(texts))
        found: dict[str, Any] = {}
        for rows, attended, output in self._outputs(distinct):
            summed = (output.last_hidden_state * attended[..., None]).sum(1)
            units = torch.nn.functional.normalize(summed).cpu().numpy()
            found.update(zip((distinct[row] for row in rows), units, strict=True))
        return found
