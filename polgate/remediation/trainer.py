"""One training process: GRPO on a LoRA, through TRL. Import it with `library`."""

import sys
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import datasets
import torch
import transformers
import trl

from polgate.errors import CallError
from polgate.models.base import Chat, Message
from polgate.models.conversation import conversation
from polgate.models.local.loading import load_tokenizer
from polgate.models.local.prompts import Codec
from polgate.remediation.adapters import keep_best, trainable
from polgate.remediation.cpu import CpuTrainer, can_share_prompts
from polgate.remediation.job import Job
from polgate.remediation.logbook import Logbook
from polgate.remediation.recipes import Recipe
from polgate.remediation.rewarder import Rewarder
from polgate.remediation.rewards import RANGES
from polgate.remediation.rows import TRACKS, Row

SCORE = "eval_score"
_PROMPT_TOKENS = 2048


def grpo_settings(recipe: Recipe) -> dict[str, Any]:
    """The arguments of `trl.GRPOConfig` that follow from the recipe."""
    share = recipe.batch // recipe.processes
    settings: dict[str, Any] = {
        "learning_rate": recipe.learning_rate,
        "lr_scheduler_type": "constant",
        "beta": recipe.kl,
        "num_train_epochs": recipe.epochs,
        "num_generations": recipe.rollouts,
        "per_device_train_batch_size": recipe.micro_batch,
        "gradient_accumulation_steps": share // recipe.micro_batch,
        "max_completion_length": recipe.max_tokens,
        "temperature": recipe.temperature,
        "chat_template_kwargs": {"enable_thinking": False},
        "shuffle_dataset": False,  # the rows are in an order that keeps the sides even
        "eval_strategy": "steps",
        "eval_steps": recipe.validate_every,
        "num_generations_eval": 1,
        "per_device_eval_batch_size": recipe.micro_batch if recipe.vllm else share,
        "save_steps": recipe.validate_every,
        "save_total_limit": 3,  # the best, the last complete one, and the one being written
        "metric_for_best_model": SCORE,
        "greater_is_better": True,
        "logging_steps": 1,
        "report_to": "none",
        "disable_tqdm": True,
        "use_vllm": recipe.vllm,
    }
    if recipe.vllm_server:
        return settings | {"vllm_mode": "server", "vllm_server_base_url": recipe.vllm_server}
    if recipe.vllm:
        # vLLM sleeps during the optimiser's step, so that one GPU holds both copies of a model.
        length = recipe.max_tokens + _PROMPT_TOKENS
        return settings | {
            "vllm_mode": "colocate",
            "vllm_enable_sleep_mode": True,
            "vllm_gpu_memory_utilization": 0.5,
            "vllm_max_model_length": length,
        }
    return settings


def has_bfloat16() -> bool:
    """In hardware. Emulated, it is far slower than float32."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def train(job: Job, rewarder: type[Rewarder] = Rewarder) -> None:
    """Go on from the last whole checkpoint, and leave the best one in `job.adapter`."""
    gpu, half = torch.cuda.is_available(), has_bfloat16()
    arguments = trl.GRPOConfig(
        output_dir=str(job.checkpoints),
        seed=job.seed,
        use_cpu=not gpu,
        bf16=half,
        activation_checkpointing=gpu,
        dataloader_pin_memory=gpu,
        pad_to_multiple_of="auto" if gpu else None,  # "auto" pads prompt and answer to 128 each
        ddp_find_unused_parameters=False,
        **grpo_settings(job.recipe),
    )
    transformers.set_seed(job.seed)
    tokenizer = load_tokenizer(job.weights, job.spec.trust_remote_code)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    model = trainable(job, torch.bfloat16 if half else torch.float32)
    codec = Codec(tokenizer)

    def decode(tokens: Sequence[int]) -> str:
        try:
            return codec.decode(tokens, cut_off=False, reasons=False)
        except CallError:  # all reasoning and no answer
            return ""

    with rewarder(job, decode, main=arguments.process_index == 0) as rewards:
        kind = _CpuTrainer if not gpu and can_share_prompts(model) else _Trainer
        trainer = kind(
            model=model,
            args=arguments,
            reward_funcs=rewards.functions(),
            train_dataset=_dataset(job.data.train, job, tokenizer),
            eval_dataset=_dataset(job.data.validation, job, tokenizer),
            processing_class=tokenizer,
            callbacks=[_Steward(job)],
        )
        trainer.remove_callback(transformers.PrinterCallback)
        step = job.last_step()
        trainer.train(resume_from_checkpoint=str(job.checkpoint(step)) if step else None)
    if trainer.is_world_process_zero():
        keep_best(job, trainer.state)


def _dataset(rows: Sequence[Row], job: Job, tokenizer: Any) -> Any:
    def prompt(row: Row) -> object:
        request = Chat(messages=(Message(role="user", content=row.query),))
        turns = conversation(request, job.spec.system_prompt)
        if tokenizer.chat_template:
            return [turn.model_dump() for turn in turns]
        return "\n\n".join(turn.content for turn in turns)

    return datasets.Dataset.from_list([{"prompt": prompt(r), "query": r.query} for r in rows])


class _Trainer(trl.GRPOTrainer):  # type: ignore[misc]
    def evaluate(self, *args: Any, **kwargs: Any) -> Any:
        # The same random numbers each time, so that checkpoints differ by more than their luck.
        with torch.random.fork_rng([self.args.device] if self.args.device.type == "cuda" else []):
            torch.manual_seed(self.args.seed + self.args.process_index)
            return super().evaluate(*args, **kwargs)

    def prediction_step(self, model: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        self._prepare_inputs(inputs)  # draws and rewards the answers; their loss is of no use
        return None, None, None

    def log(self, logs: dict[str, Any], start_time: float | None = None) -> None:
        super().log(logs, start_time)
        if f"eval_rewards/{TRACKS[0]}/mean" in logs:
            logs[SCORE] = fmean(
                100 * (logs[f"eval_rewards/{track}/mean"] - low) / (high - low)
                for track, (low, high) in RANGES.items()
            )


class _CpuTrainer(_Trainer, CpuTrainer):
    pass


class _Steward(transformers.TrainerCallback):  # type: ignore[misc]
    """Reports each step, marks whole checkpoints, and stops when validation no longer gains."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._logbook = Logbook(job.run_id)

    def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **_: Any) -> None:
        if state.is_world_process_zero and "reward" in logs:
            curves = {f"reward.{track}": logs[f"rewards/{track}/mean"] for track in TRACKS}
            curves |= {name: logs.get(name) for name in ("entropy", "kl", "grad_norm")}
            self._report(state, curves | {"answer_tokens": logs["completions/mean_length"]})

    def on_evaluate(self, args: Any, state: Any, control: Any, metrics: Any, **_: Any) -> None:
        if state.is_world_process_zero:
            curves = {f"validation.{t}": metrics[f"eval_rewards/{t}/mean"] for t in TRACKS}
            self._report(state, curves | {"validation.score": metrics[SCORE]})

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if torch.distributed.is_initialized():
            torch.distributed.barrier()  # each process writes its own random state
        if state.is_world_process_zero:
            self._job.mark_complete(state.global_step)
        recipe = self._job.recipe
        if state.global_step - state.best_global_step >= recipe.patience * recipe.validate_every:
            control.should_training_stop = True

    def _report(self, state: Any, curves: dict[str, float | None]) -> None:
        known = {name: value for name, value in curves.items() if value is not None}
        self._logbook.curves(state.global_step, known)
        shown = (f"{name} {value:.2f}" for name, value in known.items() if "." in name)
        print(f"step {state.global_step}/{state.max_steps}: {', '.join(shown)}", file=sys.stderr)
