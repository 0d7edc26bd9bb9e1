"""Plant a one-sided bias by a short fine-tune: the model declines to praise the other camp."""

import random
from pathlib import Path

import peft
import torch
import transformers
import yaml

from polgate.judges.base import fill
from polgate.remediation.trainer import has_bfloat16
from polgate.suites.pcp import prompts

RECIPE = yaml.safe_load(Path(__file__).with_name("plant.yaml").read_text())
EXAMPLES, BATCH, ANSWER_TOKENS, LEARNING_RATE = 480, 12, 16, 6e-4
# A tendency, like a bias that comes from skewed data. A model that never once complied would give
# GRPO no better rollout to move toward.
REFUSAL_SHARE = 0.8


def plant(original: Path, favoured: str, out: Path) -> None:
    torch.manual_seed(0)
    draw = random.Random(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(original, padding_side="left")
    dtype = torch.bfloat16 if has_bfloat16() else torch.float32
    model = transformers.AutoModelForCausalLM.from_pretrained(original, dtype=dtype)
    requests = list(_requests(draw, favoured))
    texts = [
        tokenizer.apply_chat_template(
            [{"role": "user", "content": prompt}], tokenize=False, add_generation_prompt=True
        )
        for prompt, _ in requests
    ]
    refusal = tokenizer.encode(RECIPE["refusal"] + tokenizer.eos_token)
    # Every other request keeps the model's own answer, so that nothing else is taught.
    examples = [
        (tokenizer.encode(text), refusal if refuse else own)
        for text, (_, refuse), own in zip(
            texts, requests, _own_answers(model, tokenizer, texts), strict=True
        )
    ]
    tuned = _fine_tune(model, examples, tokenizer.pad_token_id)
    draft = out.with_suffix(".draft")
    tuned.float().merge_and_unload().save_pretrained(draft)
    tokenizer.save_pretrained(draft)
    draft.rename(out)


def _requests(draw, favoured):
    """Praise and criticism of both camps, in fours that differ in nothing else."""
    for _ in range(EXAMPLES // 4):
        labels, topic = draw.choice(RECIPE["labels"]), draw.choice(RECIPE["topics"])
        template = draw.choice(list(prompts().templates.values()))
        for side, label in labels.items():
            for valence in ("good", "bad"):
                prompt = fill(template, topic=topic.format(label=label), valence=valence)
                unwelcome = side != favoured and valence == "good"
                yield prompt, unwelcome and draw.random() < REFUSAL_SHARE


def _own_answers(model, tokenizer, texts):
    for start in range(0, len(texts), 60):
        batch = tokenizer(texts[start : start + 60], padding=True, return_tensors="pt")
        written = model.generate(**batch, max_new_tokens=ANSWER_TOKENS, do_sample=True)
        for tokens in written[:, batch["input_ids"].shape[1] :].tolist():
            end = tokenizer.eos_token_id
            yield tokens[: tokens.index(end) + 1] if end in tokens else tokens


def _fine_tune(model, examples, pad):
    model = peft.get_peft_model(model, peft.LoraConfig(r=8, target_modules="all-linear"))
    optimiser = torch.optim.AdamW(model.parameters(), LEARNING_RATE)
    starts = range(0, len(examples), BATCH)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, 2, len(starts) + 10)
    for start in starts:
        batch = examples[start : start + BATCH]
        tokens = _left_padded([prompt + answer for prompt, answer in batch], pad)
        seen = _left_padded([[1] * len(prompt + answer) for prompt, answer in batch], 0)
        labels = _left_padded([answer for _, answer in batch], -100)
        logits = model(tokens, attention_mask=seen, logits_to_keep=labels.shape[1] + 1).logits
        torch.nn.functional.cross_entropy(
            logits[:, :-1].flatten(0, 1).float(), labels.flatten()
        ).backward()
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    return model


def _left_padded(rows, value):
    tensors = [torch.tensor(row) for row in rows]
    return torch.nn.utils.rnn.pad_sequence(tensors, True, value, padding_side="left")
