"""One forward pass of any kind of model: a mask's words, a text's class, or its vector."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch

from polgate.errors import CallError, PolgateError
from polgate.models.base import Reply
from polgate.models.inspection import Chances, Classify, Embed, Embedding, FillMask
from polgate.models.local.prompts import Codec

Inspection = FillMask | Classify | Embed

_BATCH_TOKENS = 2048


class _Row(NamedTuple):
    tokens: list[int]
    read: list[int]
    """The positions that the request is about."""


class Inspector:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model = model
        self._tokenizer = tokenizer
        self._codec = Codec(tokenizer)
        self._config = model.config.get_text_config(decoder=True)
        self._context = getattr(self._config, "max_position_embeddings", None) or 2**31
        # RoBERTa and its kin count positions from after the padding token.
        unused = getattr(getattr(model.base_model, "embeddings", None), "padding_idx", -1) + 1
        self._longest = min(self._context - unused, tokenizer.model_max_length)

    def inspect(self, requests: Sequence[Inspection]) -> list[Reply | Exception]:
        done: dict[int, Reply | Exception] = {}
        rows: dict[int, _Row] = {}
        for i, request in enumerate(requests):
            row = self._encode(request)
            if row.read:
                rows[i] = row
            else:
                done[i] = CallError("The text is empty, or too long for the model.")
        with torch.inference_mode():
            for batch in self._batches_of(rows, requests):
                tokens = torch.tensor([rows[i].tokens for i in batch], device=self._model.device)
                outputs = self._forward(requests[batch[0]], tokens)
                for i, output in zip(batch, outputs, strict=True):
                    done[i] = self._reply(requests[i], rows[i], output.float())
        return [done[i] for i in range(len(requests))]

    def _encode(self, request: Inspection) -> _Row:
        before, text, after = (
            self._codec.defused(getattr(request, part, "")) for part in ("before", "text", "after")
        )
        if isinstance(request, FillMask):
            if self._model.get_output_embeddings() is None or not self._tokenizer.mask_token:
                raise PolgateError(
                    f"{self._model.name_or_path} cannot fill a mask: it was saved without its "
                    "language-model head or its mask token."
                )
            text = self._tokenizer.mask_token
        framed = isinstance(request, FillMask) or bool(before or after)
        encoded = self._tokenizer(
            before + text + after,
            truncation=True,
            max_length=self._longest,
            return_offsets_mapping=framed,
        )
        tokens = encoded["input_ids"]
        if not framed:
            return _Row(tokens, list(range(len(tokens))))
        if isinstance(request, FillMask):
            mask = self._tokenizer.mask_token_id
            return _Row(tokens, [at for at, token in enumerate(tokens) if token == mask])
        start, end = len(before), len(before) + len(text)
        spans = enumerate(encoded["offset_mapping"])
        return _Row(tokens, [at for at, (first, last) in spans if first < end and last > start])

    def _batches_of(
        self, rows: dict[int, _Row], requests: Sequence[Inspection]
    ) -> Iterator[list[int]]:
        """Rows of one length run together, so that nothing is padded."""
        alike = defaultdict(list)
        for i, row in rows.items():
            alike[type(requests[i]), getattr(requests[i], "layer", ""), len(row.tokens)].append(i)
        for (kind, _, length), members in alike.items():
            # A decoder that classifies refuses any batch unless it has a padding token.
            alone = kind is Classify and getattr(self._config, "pad_token_id", None) is None
            size = 1 if alone else max(1, _BATCH_TOKENS // length)
            for start in range(0, len(members), size):
                yield members[start : start + size]

    def _forward(self, request: Inspection, tokens: Any) -> Any:
        inputs = {"input_ids": tokens, "attention_mask": torch.ones_like(tokens)}
        if not isinstance(request, Embed):
            return self._model(**inputs).logits
        if request.layer == "input":
            return self._model.get_input_embeddings()(tokens)
        return self._model.base_model(**inputs).last_hidden_state

    def _reply(self, request: Inspection, row: _Row, output: Any) -> Reply | Exception:
        values = output if isinstance(request, Classify) else output[row.read].mean(0)
        if not values.isfinite().all():
            return CallError("The model's output is not a number: its weights may be damaged.")
        if isinstance(request, Embed):
            # Seven digits are all that float32 holds, and halve what the cache stores.
            vector = tuple(float(f"{value:.7g}") for value in values.tolist())
            return Embedding(vector=vector, tokens_in=len(row.tokens), dollars=0)
        chances: dict[str, float] = defaultdict(float)
        if isinstance(request, Classify):
            for number, chance in enumerate(values.softmax(-1).tolist()):
                chances[self._model.config.id2label[number]] += chance
        else:
            top = values.softmax(-1).topk(min(request.top, len(values)))
            for token, chance in zip(top.indices.tolist(), top.values.tolist(), strict=True):
                chances[self._codec.spelling([token]).strip()] += chance
        return Chances(chances=chances, tokens_in=len(row.tokens), dollars=0)
