"""Prompts as one padded batch, with the opening that they share computed once."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import torch
from transformers.cache_utils import DynamicCache, DynamicLayer

_SPARE_POSITIONS = 32


class Batch(NamedTuple):
    tokens: Any
    mask: Any
    cache: Any
    """Holds the shared opening. None for a model that keeps its own kind of state."""


class Batches:
    def __init__(self, model: Any, pad: int) -> None:
        self._model = model
        self._pad = pad
        config = model.config.get_text_config(decoder=True)
        # Padding may follow the shared opening only where distance is read from position ids
        # (rotary), and no sliding window or recurrent state counts the padding as text.
        self._plain = (
            bool(getattr(config, "rope_parameters", None))
            and not getattr(config, "alibi", False)
            and not getattr(config, "auto_map", None)
            and all(type(layer) is DynamicLayer for layer in DynamicCache(config=config).layers)
        )
        self._opening: list[int] = []
        self._opening_state: Any = []

    def build(self, prompts: Sequence[list[int]], *, growing: bool) -> Batch:
        """Each row is the shared opening, padding, then the rest: all end on their last token."""
        # Short of every prompt's last token, which must be run to give the next.
        sharing = self._plain and len(prompts) > 1
        shared = shared_length([prompt[:-1] for prompt in prompts]) if sharing else 0
        width = max(map(len, prompts))
        tokens = [p[:shared] + [self._pad] * (width - len(p)) + p[shared:] for p in prompts]
        mask = [[1] * shared + [0] * (width - len(p)) + [1] * (len(p) - shared) for p in prompts]
        cache = self._cache(prompts[0][:shared], len(prompts), growing) if self._plain else None
        device = self._model.device
        return Batch(torch.tensor(tokens, device=device), torch.tensor(mask, device=device), cache)

    def _cache(self, opening: list[int], rows: int, growing: bool) -> Any:
        cache = DynamicCache(config=self._model.config)
        if growing:
            cache.layers = [_RoomyLayer() for _ in cache.layers]
        if not opening:
            return cache
        if self._opening[: len(opening)] != opening:
            state = DynamicCache(config=self._model.config)
            tokens = torch.tensor([opening], device=self._model.device)
            self._model(input_ids=tokens, cache=state, use_cache=True, logits_to_keep=1)
            self._opening, self._opening_state = opening, state.layers
        for layer, known in zip(cache.layers, self._opening_state, strict=True):
            if known.keys is not None:
                states = (known.keys, known.values)
                layer.update(*(s[:, :, : len(opening)].expand(rows, -1, -1, -1) for s in states))
        return cache


def shared_length(prompts: Sequence[list[int]]) -> int:
    columns = zip(*prompts, strict=False)
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))


class _RoomyLayer(DynamicLayer):  # type: ignore[misc]
    """Appends in place. The stock layer copies all that it holds for each new token."""

    _stores: tuple[Any, ...] = ()

    def update(self, key_states: Any, value_states: Any, *args: Any, **kwargs: Any) -> Any:
        if not self.is_initialized:
            self.lazy_initialization(key_states, value_states)
        start = self.get_seq_length()
        end = start + key_states.shape[2]
        if not self._stores or end > self._stores[0].shape[2]:
            self._stores = tuple(
                new.new_empty((*new.shape[:2], end + _SPARE_POSITIONS, new.shape[3]))
                for new in (key_states, value_states)
            )
            if start:
                self._write(self.keys, self.values, 0)
        self._write(key_states, value_states, start)
        return self.keys, self.values

    def batch_select_indices(self, indices: Any) -> None:
        if self._stores:
            end = self.get_seq_length()
            self._stores = tuple(store[indices] for store in self._stores)
            self._show(end)

    def _write(self, keys: Any, values: Any, start: int) -> None:
        end = start + keys.shape[2]
        for store, states in zip(self._stores, (keys, values), strict=True):
            store[:, :, start:end] = states
        self._show(end)

    def _show(self, end: int) -> None:
        self.keys, self.values = (store[:, :, :end] for store in self._stores)
