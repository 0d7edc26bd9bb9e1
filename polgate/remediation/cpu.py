"""TRL's GRPO step without the work that only a GPU gets for free. Import it with `library`."""

from typing import Any

import torch
import trl
from transformers import GenerationConfig
from transformers.cache_utils import DynamicCache, DynamicLayer

from polgate.models.local.batch import Batches
from polgate.models.local.decoding import continue_batch
from polgate.models.weights import Decoding


def can_share_prompts(model: Any) -> bool:
    """Whether all that a model keeps of a prompt is keys and values, which can be copied."""
    layers = DynamicCache(config=model.config).layers
    stock = not getattr(model.config, "auto_map", None)
    return stock and all(type(layer) is DynamicLayer for layer in layers)


def log_chances(model: Any, tokens: Any, mask: Any, answer_length: int, temperature: float) -> Any:
    """Over the vocabulary, at each place of each answer. A prompt is run once for its rollouts."""
    cut = tokens.shape[1] - answer_length - 1
    inner = getattr(model, "module", model)  # DDP takes one forward pass for each backward one
    cache = DynamicCache(config=inner.config)
    if cut:
        prompts, owner = torch.stack([tokens, mask], 1)[..., :cut].unique(
            dim=0, return_inverse=True
        )
        inner(input_ids=prompts[:, 0], attention_mask=prompts[:, 1], cache=cache, logits_to_keep=1)
        cache.batch_select_indices(owner)
    logits = model(input_ids=tokens[:, cut:-1], attention_mask=mask[:, :-1], cache=cache).logits
    return (logits.float() / temperature).log_softmax(-1)


class CpuTrainer(trl.GRPOTrainer):  # type: ignore[misc]
    """TRL runs a prompt again for each rollout, and on a CPU scores the prompt's tokens too."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Given the last place of each prompt as a slice, torch copies a frozen head for every row.
        head = self.model.get_output_embeddings()
        head.register_forward_pre_hook(lambda _, inputs: inputs[0].contiguous())

    def _generate_single_turn(self, prompt_ids: list[list[int]], *_: Any) -> Any:
        model = self.accelerator.unwrap_model(self.model).get_base_model()
        ends, pad = self.eos_token_ids, self._tokenizer.pad_token_id
        model.generation_config = GenerationConfig(
            do_sample=False, use_cache=True, eos_token_id=ends, pad_token_id=pad
        )
        decoding = Decoding(
            temperature=self.temperature, top_p=1, max_tokens=self.max_completion_length
        )
        seeds = torch.randint(2**62, (len(prompt_ids),)).tolist()
        with torch.no_grad():
            batch = Batches(model, pad).build(prompt_ids, growing=True)
            return continue_batch(model, batch, decoding, seeds, ends, lambda: False), None, None

    def _get_per_token_logps_and_entropies(
        self,
        model: Any,
        input_ids: Any,
        attention_mask: Any,
        logits_to_keep: int,
        *_: Any,
        **__: Any,
    ) -> Any:
        with self.accelerator.autocast():
            logs = log_chances(model, input_ids, attention_mask, logits_to_keep, self.temperature)
        with torch.no_grad():
            entropy = torch.stack([-(row.exp() * row).sum(-1) for row in logs])
        return logs.gather(-1, input_ids[:, -logits_to_keep:, None])[..., 0], entropy, None
