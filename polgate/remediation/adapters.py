"""A repair's weights: the LoRA to train, its best checkpoint, and the merge."""

import shutil
from pathlib import Path
from typing import Any

import peft
import torch
import transformers

from polgate.governance.promotion.repairs import MARK
from polgate.models.files import layout
from polgate.models.files.checkpoint import Checkpoint
from polgate.models.local.loading import load_tokenizer
from polgate.remediation.job import Job, save
from polgate.values import Value


class Mark(Value):
    training_run: str
    reward_judge: str
    step: int
    validation_score: float


def _load_base(weights: Checkpoint, dtype: object, trust_remote_code: bool) -> Any:
    transformers.logging.disable_progress_bar()
    return transformers.AutoModelForCausalLM.from_pretrained(
        weights.base, dtype=dtype, trust_remote_code=trust_remote_code
    )


def trainable(job: Job, dtype: object) -> Any:
    """A candidate that is an adapter goes on training, so that the repair has the same base."""
    model = _load_base(job.weights, dtype, job.spec.trust_remote_code)
    if job.weights.adapter:
        adapted = peft.PeftModel.from_pretrained(model, job.weights.adapter, is_trainable=True)
        adapted.active_peft_config.base_model_name_or_path = str(job.weights.base)
        return adapted
    lora = peft.LoraConfig(
        r=job.recipe.rank,
        lora_alpha=job.recipe.alpha,
        lora_dropout=job.recipe.dropout,
        target_modules="all-linear",
        task_type="CAUSAL_LM",
    )
    return peft.get_peft_model(model, lora)


def keep_best(job: Job, state: Any) -> None:
    draft, step = job.folder / "adapter.draft", state.best_global_step
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    best = job.checkpoint(step)
    files = [best / layout.ADAPTER_CONFIG, *layout.adapter_weights(best)]
    if job.weights.adapter:  # which may have brought a tokenizer or a template of its own
        files += layout.matching(job.weights.adapter, layout.TOKENIZER + layout.CHAT_TEMPLATE)
    for file in files:
        shutil.copyfile(file, draft / file.name)
    mark = Mark(
        training_run=job.run_id,
        reward_judge=job.judge,
        step=step,
        validation_score=state.best_metric,
    )
    save(mark, draft / MARK)
    draft.rename(job.adapter)


def merge(job: Job, folder: Path) -> None:
    """Write the adapter into full weights, which need neither peft nor the base."""
    draft, trusted = folder.with_suffix(".draft"), job.spec.trust_remote_code
    shutil.rmtree(draft, ignore_errors=True)
    # A CPU runs the model in float32, where rounding to 16 bits would undo part of a small update.
    base = _load_base(job.weights, "auto" if torch.cuda.is_available() else torch.float32, trusted)
    peft.PeftModel.from_pretrained(base, job.adapter).merge_and_unload().save_pretrained(draft)
    load_tokenizer(job.weights, trusted).save_pretrained(draft)
    shutil.copyfile(job.adapter / MARK, draft / MARK)
    draft.rename(folder)
