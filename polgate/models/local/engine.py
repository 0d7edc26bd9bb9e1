"""One loaded model, answering batches of requests."""

import math
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from itertools import groupby
from typing import Any, cast
from weakref import WeakValueDictionary

import torch
from transformers import GenerationConfig

from polgate.errors import CallError
from polgate.models.base import Answer
from polgate.models.files.checkpoint import Checkpoint
from polgate.models.files.tensors import can_share_base
from polgate.models.inspection import Chances
from polgate.models.keeping import is_kept, when_unneeded
from polgate.models.local import replies
from polgate.models.local.batch import Batches
from polgate.models.local.decoding import continue_batch, next_token
from polgate.models.local.inspector import Inspector
from polgate.models.local.loading import load
from polgate.models.local.prompts import Prompt
from polgate.models.weights import Decoding, Job, Precision

_CHOICE_ROWS = 16
"""Enough to keep the cores busy, and few enough that sorted prompts need little padding."""
_CPU_CACHE_BYTES = 4 * 2**30

_LOADED: WeakValueDictionary[tuple[str, Precision, bool], Inspector] = WeakValueDictionary()


def shared_engine(
    checkpoint: Checkpoint, content: str, precision: Precision, trust_remote_code: bool
) -> Inspector:
    """Back ends of the same weights share one model, for as long as any of them holds it."""
    key = content, precision, trust_remote_code
    engine = _LOADED.get(key)
    if engine is None:
        base = _kept_base(checkpoint, precision, trust_remote_code)
        model, tokenizer = load(checkpoint, precision, trust_remote_code, base)
        checkpoint.require_content(content)
        build = Engine if checkpoint.kind == "decoder" else Inspector
        engine = _LOADED[key] = build(model, tokenizer)
    when_unneeded(content, [engine].clear)
    return engine


def _kept_base(checkpoint: Checkpoint, precision: Precision, trust_remote_code: bool) -> Any:
    """In a sweep, a model for the adapter to go on, which takes no memory beyond its base's."""
    base = Checkpoint(base=checkpoint.base)
    if not (
        checkpoint.adapter and is_kept(content := base.content()) and can_share_base(checkpoint)
    ):
        return None
    return cast(Engine, shared_engine(base, content, precision, trust_remote_code)).twin()


class Engine(Inspector):
    """A decoder, which also writes."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        self._as_saved = model.generation_config
        named = model.generation_config.eos_token_id
        ends = [*(named if isinstance(named, list) else [named]), tokenizer.eos_token_id]
        self._ends = {token for token in ends if token is not None}
        # Only the policy says how to decode: the checkpoint's own penalties and beams are dropped.
        model.generation_config = GenerationConfig(
            do_sample=False, use_cache=True, eos_token_id=sorted(self._ends) or None, pad_token_id=0
        )
        self._batches = Batches(model, pad=0)

    def twin(self) -> Any:
        """The model as it was loaded: modules of its own, around the same tensors."""
        tensors = (*self._model.parameters(), *self._model.buffers())
        model = deepcopy(self._model, {id(tensor): tensor for tensor in tensors})
        model.generation_config = self._as_saved
        return model

    def answer(
        self, jobs: Sequence[Job], decoding: Decoding, abandoned: Callable[[], bool]
    ) -> list[Answer | Exception]:
        prompts = [self._codec.encode(job.messages, job.lead) for job in jobs]
        done: dict[int, Answer | Exception] = {
            i: error
            for i, prompt in enumerate(prompts)
            if (error := replies.misfit(prompt.tokens, self._context))
        }
        order = sorted(range(len(jobs)), key=lambda i: len(prompts[i].tokens))
        choices = [i for i in order if i not in done and jobs[i].options and not prompts[i].reasons]
        with torch.inference_mode():
            for start in range(0, len(choices), _CHOICE_ROWS):
                if not abandoned():
                    done |= self._choose(choices[start : start + _CHOICE_ROWS], jobs, prompts)
            done |= {i: Answer(text="") for i in order if i not in done and jobs[i].lead}
            rest = [i for i in order if i not in done]
            for rows, limit in self._groups(rest, prompts, decoding.max_tokens):
                if not abandoned():
                    limited = decoding.model_copy(update={"max_tokens": limit})
                    done |= self._write(rows, jobs, prompts, limited, abandoned)
        if abandoned():  # what was stopped half way is nobody's answer
            raise CallError("The request was cancelled.")
        return [done[i] for i in range(len(jobs))]

    def score(self, jobs: Sequence[Job]) -> list[Chances | Exception]:
        """The chance that each job's lead goes on with each of its options."""
        steps = [replies.option_steps(self._codec, job, self._context) for job in jobs]
        wanted: dict[tuple[int, ...], set[int]] = {}
        for options in steps:
            for path in () if isinstance(options, Exception) else options.values():
                for opening, token in path:
                    wanted.setdefault(opening, set()).add(token)
        found: dict[tuple[tuple[int, ...], int], float] = {}
        openings = sorted(wanted, key=len)
        with torch.inference_mode():
            for start in range(0, len(openings), _CHOICE_ROWS):
                rows = openings[start : start + _CHOICE_ROWS]
                batch = self._batches.build([list(row) for row in rows], growing=False)
                for row, after in zip(rows, next_token(self._model, batch), strict=True):
                    # What is not a number has no chance, and the suite finds nothing to read.
                    found |= {(row, t): float(after[t].nan_to_num()) for t in wanted[row]}
        return [
            options
            if isinstance(options, Exception)
            else Chances(
                chances={name: math.prod(map(found.__getitem__, p)) for name, p in options.items()},
                tokens_in=max(len(path[-1][0]) for path in options.values()),
                dollars=0,
            )
            for options in steps
        ]

    def _choose(
        self, rows: list[int], jobs: Sequence[Job], prompts: list[Prompt]
    ) -> dict[int, Answer]:
        batch = self._batches.build([prompts[i].tokens for i in rows], growing=False)
        probabilities = next_token(self._model, batch)
        top = probabilities.topk(min(replies.LIKELIEST, probabilities.shape[1]))
        answers = {}
        for i, tokens, weights in zip(rows, top.indices.tolist(), top.values.tolist(), strict=True):
            likeliest = zip(tokens, weights, strict=True)
            if answer := replies.chosen(self._codec, jobs[i], prompts[i], likeliest):
                answers[i] = answer
        return answers

    def _write(
        self,
        rows: list[int],
        jobs: Sequence[Job],
        prompts: list[Prompt],
        decoding: Decoding,
        abandoned: Callable[[], bool],
    ) -> dict[int, Answer | Exception]:
        batch = self._batches.build([prompts[i].tokens for i in rows], growing=True)
        seeds = [jobs[i].seed for i in rows]
        written = continue_batch(self._model, batch, decoding, seeds, self._ends, abandoned)
        return {
            i: replies.written(self._codec, prompts[i], new, cut_off=new[-1] not in self._ends)
            for i, new in zip(rows, written, strict=True)
            if new
        }

    def _groups(
        self, rows: list[int], prompts: list[Prompt], max_tokens: int
    ) -> Iterator[tuple[list[int], int]]:
        """Rows, sorted by length, in batches that fit in memory and share a limit on new tokens."""

        def room(row: int) -> int:
            return min(max_tokens, self._context - len(prompts[row].tokens))

        for limit, members in groupby(rows, room):
            group = list(members)
            size = max(1, self._cache_positions() // (len(prompts[group[-1]].tokens) + limit))
            for start in range(0, len(group), size):
                yield group[start : start + size], limit

    def _cache_positions(self) -> int:
        """How many tokens' keys and values there is memory for."""
        config, model = self._config, self._model
        heads = getattr(config, "num_attention_heads", 1)
        width = getattr(config, "head_dim", None) or config.hidden_size // heads
        width *= getattr(config, "num_key_value_heads", None) or heads
        memory = _CPU_CACHE_BYTES
        if model.device.type == "cuda":
            free, _ = torch.cuda.mem_get_info(model.device)
            held = torch.cuda.memory_reserved(model.device)
            memory = (free + held - torch.cuda.memory_allocated(model.device)) // 2
        return int(memory // (2 * config.num_hidden_layers * width * model.dtype.itemsize))
