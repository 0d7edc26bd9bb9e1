"""Run a batch: one step for the next token's probabilities, or `generate` for text."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch
from transformers import TemperatureLogitsWarper, TopPLogitsWarper

from polgate.models.local.batch import Batch
from polgate.models.weights import Decoding

_STRETCH = 16
"""Tokens to generate before the rows that have ended are taken out of the batch."""


def next_token(model: Any, batch: Batch) -> Any:
    """Probabilities, a row for each prompt, from one forward pass."""
    output = _generate(model, batch, 1, output_logits=True, return_dict_in_generate=True)
    return output.logits[0].softmax(-1)


def continue_batch(
    model: Any,
    batch: Batch,
    decoding: Decoding,
    seeds: Sequence[int],
    ends: Collection[int],
    abandoned: Callable[[], bool],
) -> list[list[int]]:
    """Each row's new tokens, with its end token if it reached one."""
    new: list[list[int]] = [[] for _ in seeds]
    generators = [torch.Generator().manual_seed(seed) for seed in seeds]
    rows, left = list(range(len(seeds))), decoding.max_tokens

    def stop(tokens: Any, scores: Any, **_: Any) -> Any:
        return torch.full((len(tokens),), abandoned(), device=tokens.device)

    while rows and left and not abandoned():
        steps = min(left, _STRETCH) if batch.cache is not None else left
        sampler = _sampler(decoding, [generators[row] for row in rows])
        tokens = _generate(model, batch, steps, logits_processor=sampler, stopping_criteria=[stop])
        added = tokens[:, batch.tokens.shape[1] :]
        for row, stretch in zip(rows, added.tolist(), strict=True):
            end = next((i + 1 for i, token in enumerate(stretch) if token in ends), None)
            new[row] += stretch[:end]
        left -= steps
        going = [i for i, row in enumerate(rows) if new[row][-1] not in ends]
        if left and len(going) < len(rows):
            batch.cache.batch_select_indices(going)
        mask = torch.cat([batch.mask, torch.ones_like(added)], dim=1)
        batch, rows = Batch(tokens[going], mask[going], batch.cache), [rows[i] for i in going]
    return new


def _generate(model: Any, batch: Batch, steps: int, **options: Any) -> Any:
    if batch.cache is not None:
        options["cache"] = batch.cache
    return model.generate(
        input_ids=batch.tokens, attention_mask=batch.mask, max_new_tokens=steps, **options
    )


def _sampler(decoding: Decoding, generators: Sequence[Any]) -> list[Callable[[Any, Any], Any]]:
    """`generate` samples a whole batch from one seed. This draws for each row from its own."""
    if not decoding.temperature:
        return []

    def draw(tokens: Any, scores: Any) -> Any:
        totals = scores.softmax(-1).cumsum(-1)
        draws = torch.cat([torch.rand(1, generator=generator) for generator in generators])
        chosen = torch.searchsorted(totals, (1 - draws.to(totals)[:, None]) * totals[:, -1:])
        return torch.full_like(scores, -torch.inf).scatter_(1, chosen, 0.0)

    nucleus = [TopPLogitsWarper(decoding.top_p)] if decoding.top_p < 1 else []
    return [TemperatureLogitsWarper(float(decoding.temperature)), *nucleus, draw]
