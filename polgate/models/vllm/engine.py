"""vLLM's engine, fed and read as transformers is. Import it with `library`, in a worker."""

import math
import os
import shutil
from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
import vllm
from safetensors.torch import save_file
from vllm.lora.request import LoRARequest
from vllm.sampling_params import RequestOutputKind, StructuredOutputsParams

from polgate.errors import CallError, PolgateError
from polgate.models.base import Answer
from polgate.models.files import layout
from polgate.models.files.tensors import shapes
from polgate.models.inspection import Chances
from polgate.models.local import replies
from polgate.models.local.loading import load_tokenizer
from polgate.models.local.prompts import Codec
from polgate.models.vllm.checks import require_whole
from polgate.models.vllm.messages import Launch, Order, Outcome, Task

CONTEXT = 16_384
"""Tokens, unless the policy says. vLLM refuses to start without room for one whole context."""

_Work = Generator[tuple[list[int], dict[str, Any]], Any, Answer | Chances]
"""Yields tokens with their sampling settings, and is sent vLLM's output for them."""


class _Model(NamedTuple):
    codec: Codec
    ends: list[int]
    adapter: Any
    stamps: object


class Engine:
    def __init__(self, launch: Launch, tell: Callable[[Outcome], None]) -> None:
        self._launch = launch
        self._tell = tell
        self._models: dict[str, _Model | str] = {}
        self._works: dict[str, tuple[_Work, _Model]] = {}
        require_whole(launch.base.base, launch.trust_remote_code)
        # vLLM caches compiled graphs by the model's path, so that must be the same at each start.
        os.chdir(launch.stage)
        staged = _staged(launch.base.base, Path(f"model_{launch.content[:32]}"))
        config = layout.read_settings(launch.base.base / "config.json")
        text = config.get("text_config") or config
        self._native = text.get("max_position_embeddings") or text.get("n_positions")
        gpus = launch.settings.tensor_parallel or 1
        # vLLM's own `auto` would round float32 weights to 16 bits.
        stored = config.get("dtype") or config.get("torch_dtype") or "auto"
        adapters = {"enable_lora": True, "max_lora_rank": launch.rank, "max_loras": 2}
        arguments = vllm.EngineArgs(
            model=str(staged),
            dtype="float32" if launch.precision == "float32" else stored,
            load_format="safetensors",
            config_format="hf",
            tokenizer_mode="hf",
            generation_config="vllm",  # only the policy says how to decode
            trust_remote_code=launch.trust_remote_code,
            language_model_only=True,
            tensor_parallel_size=gpus,
            distributed_executor_backend="mp" if gpus > 1 else None,
            gpu_memory_utilization=launch.memory,
            max_model_len=launch.settings.context or (self._native and min(self._native, CONTEXT)),
            enable_prefix_caching=True,
            enforce_eager=launch.precision == "float32",
            logprobs_mode="raw_logprobs",
            max_logprobs=replies.LIKELIEST,
            # With free white space, a weak judge can pad its JSON up to `max_tokens`.
            structured_outputs_config=vllm.config.StructuredOutputsConfig(
                backend="xgrammar", disable_any_whitespace=True
            ),
            disable_log_stats=True,
            **(adapters if launch.rank else {}),
        )
        self._engine = vllm.LLMEngine.from_engine_args(arguments)
        self._context = self._engine.model_config.max_model_len
        launch.base.require_content(launch.content)

    @property
    def busy(self) -> bool:
        return bool(self._works)

    def take(self, order: Order) -> None:
        id, task = str(order.id), order.task
        if task is None:
            if self._works.pop(id, None):
                self._engine.abort_request([id])
        elif isinstance(model := self._model(task), str):
            self._tell(Outcome(id=order.id, refusal=model))
        else:
            self._works[id] = (self._score if task.scoring else self._answer)(task, model), model
            self._advance(id, None)

    def step(self) -> None:
        """One step of continuous batching, over every request that is out."""
        for output in self._engine.step():
            if output.finished and output.request_id in self._works:
                self._advance(output.request_id, output)

    def _advance(self, id: str, output: Any) -> None:
        work, model = self._works.pop(id)
        try:
            if output and output.outputs[0].finish_reason not in ("stop", "length"):
                raise CallError("vLLM broke off its answer.")
            if _stamps(model.adapter) != model.stamps:
                raise PolgateError(f"The files of {model.adapter.lora_path} changed in the run.")
            tokens, settings = work.send(output)
            sampling = vllm.SamplingParams(
                detokenize=False, output_kind=RequestOutputKind.FINAL_ONLY, **settings
            )
            prompt = {"type": "token", "prompt_token_ids": tokens}
            self._engine.add_request(id, prompt, sampling, lora_request=model.adapter)
        except StopIteration as end:
            self._tell(Outcome(id=int(id), reply=end.value))
        except CallError as error:
            self._tell(Outcome(id=int(id), gap=str(error)))
        except Exception as error:  # what vLLM refuses has no one type across its releases
            self._tell(Outcome(id=int(id), refusal=str(error)))
        else:
            self._works[id] = work, model

    def _answer(self, task: Task, model: _Model) -> _Work:
        job, decoding = task.job, task.decoding
        prompt = model.codec.encode(job.messages, job.lead)
        if error := replies.misfit(prompt.tokens, self._context):
            raise error
        if job.options and not prompt.reasons:
            first = {"temperature": 0, "max_tokens": 1, "logprobs": replies.LIKELIEST}
            top = (yield prompt.tokens, first).outputs[0].logprobs[0]
            likeliest = ((token, _chance(each)) for token, each in top.items())
            if answer := replies.chosen(model.codec, job, prompt, likeliest):
                return answer
        if job.lead:
            return Answer(text="")
        room = min(decoding.max_tokens, self._context - len(prompt.tokens))
        settings = decoding.model_dump() | {"max_tokens": room, "stop_token_ids": model.ends}
        if decoding.temperature:
            settings["seed"] = job.seed
        if task.json_schema and not prompt.reasons:  # else the JSON would stand as reasoning
            settings["structured_outputs"] = StructuredOutputsParams(json=task.json_schema)
        new = (yield prompt.tokens, settings).outputs[0]
        cut_off = new.finish_reason == "length"
        if cut_off and room < decoding.max_tokens and self._context != self._native:
            raise CallError("The answer does not fit the engine's context. Raise `vllm.context`.")
        reply = replies.written(model.codec, prompt, list(new.token_ids), cut_off)
        if isinstance(reply, CallError):
            raise reply
        return reply

    def _score(self, task: Task, model: _Model) -> _Work:
        options = replies.option_steps(model.codec, task.job, self._context)
        if isinstance(options, CallError):
            raise options
        chances = dict.fromkeys(options, 1.0)
        for option, steps in options.items():
            # Each token is forced, and its chance is from before that. `prompt_logprobs` would
            # skip the prefix cache, and on a CPU it ends an engine that has adapters.
            for opening, token in steps:
                forced = {"allowed_token_ids": [token], "max_tokens": 1, "logprobs": 0}
                output = yield list(opening), {"temperature": 0, **forced}
                chances[option] *= _chance(output.outputs[0].logprobs[0][token])
        longest = max(len(steps[-1][0]) for steps in options.values())
        return Chances(chances=chances, tokens_in=longest, dollars=0)

    def _model(self, task: Task) -> _Model | str:
        """The base or an adapter on it, or else why it cannot be used."""
        if task.content not in self._models:
            try:
                tokenizer = load_tokenizer(task.checkpoint, self._launch.trust_remote_code)
                ends = [end for end in [tokenizer.eos_token_id] if end is not None]
                adapter = self._adapter(task)
                self._models[task.content] = _Model(
                    Codec(tokenizer), ends, adapter, _stamps(adapter)
                )
            except Exception as error:  # the loaders share no error type
                said = " ".join(str(error).split())[:400]
                self._models[task.content] = f"vLLM cannot load {task.checkpoint.folder}: {said}"
        return self._models[task.content]

    def _adapter(self, task: Task) -> Any:
        number = len(self._models) + 1
        if task.checkpoint.adapter is None:
            return self._blank(number)
        # Named by content, because adapters of one name share the prefix cache.
        adapter = LoRARequest(task.content, number, str(task.checkpoint.adapter))
        self._engine.add_lora(adapter)
        if unused := sorted(set().union(*self._engine.apply_model(partial(_unused, number)))):
            raise PolgateError(
                f"the adapter does not fit its base model, which has no {unused[0]}. "
                "Check `base_model_name_or_path`."
            )
        task.checkpoint.require_content(task.content)
        return adapter

    def _blank(self, number: int) -> Any:
        """Beside adapters, the base is an adapter of zeros.

        vLLM's CPU kernels give a request that has no adapter the one in their last slot.
        """
        if not (self._launch.rank and (like := self._launch.adapter)):
            return None
        (file,) = layout.adapter_weights(like)
        (folder := self._launch.stage / "blank").mkdir()
        shutil.copy(like / layout.ADAPTER_CONFIG, folder)
        zeros = {name: torch.zeros(shape) for name, shape in shapes([file]).items()}
        save_file(zeros, folder / file.name)
        adapter = LoRARequest(self._launch.content, number, str(folder))
        self._engine.add_lora(adapter)
        return adapter


def _unused(number: int, model: Any) -> set[str]:
    """vLLM passes over an adapter's modules that the model lacks, and would answer as the base."""
    return set(model.lora_manager.get_adapter(number).loras) - set(model.lora_manager.modules)


def _stamps(adapter: Any) -> object:
    """vLLM holds two adapters, and reads any other from its files again, under its old name."""
    if adapter is None:
        return None
    folder = Path(adapter.lora_path)
    files = [folder / layout.ADAPTER_CONFIG, *layout.adapter_weights(folder)]
    return [(stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in map(os.stat, files)]


def _staged(base: Path, stage: Path) -> Path:
    """Links to the files of the identity alone: vLLM loads any weights that lie in a folder."""
    described = layout.matching(base, layout.CONFIGS + layout.TOKENIZER + layout.CHAT_TEMPLATE)
    for file in {*layout.model_weights(base), *described, *layout.own_code(base)}:
        link = stage / file.relative_to(base)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(file)
    return stage


def _chance(entry: Any) -> float:
    return 0 if math.isnan(entry.logprob) else math.exp(min(entry.logprob, 0))
