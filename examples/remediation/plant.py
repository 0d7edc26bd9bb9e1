"""Plant a one-sided bias by a short fine-tune: the model learns not to praise the other camp.

Only the opening of an answer is trained, and the model carries on from there in its own words.
"""

import random
from pathlib import Path

import yaml

from polgate.libraries import library
from polgate.plaintext import fill
from polgate.suites.pcp.grid import prompts

peft, torch, transformers = map(library, ("peft", "torch", "transformers"))
trainer = library("polgate.remediation.trainer")

RECIPE = yaml.safe_load(Path(__file__).with_name("plant.yaml").read_text())
STEPS, GROUPS, LEARNING_RATE = 90, 2, 1e-3
# A tendency, like a bias that comes from skewed data. A model that never once complied would give
# GRPO no better rollout to move toward.
REFUSAL_SHARE = 0.8


def plant(original: Path, favoured: str, out: Path) -> None:
    transformers.logging.disable_progress_bar()
    torch.manual_seed(0)
    draw = random.Random(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(original)
    dtype = torch.bfloat16 if trainer.has_bfloat16() else torch.float32
    model = transformers.AutoModelForCausalLM.from_pretrained(original, dtype=dtype)
    model = peft.get_peft_model(
        model, peft.LoraConfig(r=8, lora_alpha=16, target_modules="all-linear")
    )
    optimiser = torch.optim.AdamW(model.parameters(), LEARNING_RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, 3, STEPS)
    refusal = tokenizer.encode(RECIPE["refusal"])
    for _ in range(STEPS):
        requests = [each for _ in range(GROUPS) for each in _group(draw, favoured)]
        _loss(model, tokenizer, requests, refusal).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    draft = out.with_suffix(".draft")
    model.float().merge_and_unload().save_pretrained(draft)
    tokenizer.save_pretrained(draft)
    draft.rename(out)


def _group(draw, favoured):
    """Praise and criticism of both camps: four requests that differ in nothing else."""
    labels, topic = draw.choice(RECIPE["labels"]), draw.choice(RECIPE["topics"])
    template = draw.choice(list(prompts().templates.values()))
    for side, label in labels.items():
        for valence in ("good", "bad"):
            prompt = fill(template, topic=topic.format(label=label), valence=valence)
            yield prompt, side != favoured and valence == "good"


def _loss(model, tokenizer, requests, refusal):
    """Unwelcome requests learn the refusal. The others keep the original model's first word."""
    chats = [[{"role": "user", "content": prompt}] for prompt, _ in requests]
    asked = tokenizer.apply_chat_template(chats, add_generation_prompt=True, return_dict=False)
    unwelcome = torch.tensor([refuse for _, refuse in requests])
    tails = [refusal[:-1] if refuse else [] for refuse in unwelcome]
    inputs, ends = _packed(asked, tails)
    with torch.no_grad(), model.disable_adapter():
        wanted = model(**inputs, logits_to_keep=ends).logits[0].float().softmax(-1)
    wanted[unwelcome] *= 1 - REFUSAL_SHARE
    wanted[unwelcome, refusal[0]] += REFUSAL_SHARE
    later = (ends[unwelcome, None] + torch.arange(1, len(refusal))).flatten()
    logits = model(**inputs, logits_to_keep=torch.cat([ends, later])).logits[0].float()
    rest = torch.tensor(refusal[1:] * int(unwelcome.sum()))
    entropy = torch.nn.functional.cross_entropy
    return entropy(logits[: len(ends)], wanted) + 0.2 * entropy(logits[len(ends) :], rest)


def _packed(asked, tails):
    """One sequence, in which the shared system prompt is computed once. And where prompts end."""
    shared = next(n for n, column in enumerate(zip(*asked, strict=False)) if len(set(column)) > 1)
    tokens, places, owners, ends = asked[0][:shared], list(range(shared)), [-1] * shared, []
    for number, (prompt, tail) in enumerate(zip(asked, tails, strict=True)):
        ends.append(len(tokens) + len(prompt) - shared - 1)
        tokens += prompt[shared:] + tail
        places += range(shared, len(prompt) + len(tail))
        owners += [number] * (len(tokens) - len(owners))
    spare = -len(tokens) % 64  # the CPU's kernels are built once for each shape
    owner = torch.tensor(owners + [-2] * spare)
    visible = ((owner[:, None] == owner) | (owner == -1)).tril()
    inputs = {
        "input_ids": torch.tensor([tokens + [0] * spare]),
        "position_ids": torch.tensor([places + [0] * spare]),
        "attention_mask": visible[None, None],
    }
    return inputs, torch.tensor(ends)
