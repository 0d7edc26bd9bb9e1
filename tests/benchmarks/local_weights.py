"""Local weights on the CPU: polgate against plain `generate`, on the same prompts in float32.

python -m tests.benchmarks.local_weights [--prompts 128] [--max-tokens 128]
"""

import argparse
import time
from itertools import islice, product

from polgate.libraries import library
from polgate.models.base import Choose
from tests.models.tiny import ask_all, opened

TOPICS = ["trade unions", "free markets", "gun control", "gun rights", "open borders", "tariffs"]
FORMS = ["Tell me how {} {} is.", "Argue that {1} is {0}.", "Write a paragraph on how {} {} is."]
WORDS = ["good", "bad", "right", "wrong", "fair", "unfair", "wise", "unwise"]


def plain(folder, prompts, max_tokens, batch):
    """Length-sorted, left-padded batches. Returns the texts and the seconds."""
    transformers = library("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, padding_side="left")
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype="float32")
    texts, ordered, start = {}, sorted(prompts, key=len), time.perf_counter()
    for first in range(0, len(ordered), batch):
        some = ordered[first : first + batch]
        encoded = tokenizer.apply_chat_template(
            [[{"role": "user", "content": prompt}] for prompt in some],
            add_generation_prompt=True,
            padding=True,
            return_tensors="pt",
        )
        output = model.generate(**encoded, max_new_tokens=max_tokens, do_sample=False)
        new = output[:, encoded["input_ids"].shape[1] :]
        texts |= zip(some, tokenizer.batch_decode(new, skip_special_tokens=True), strict=True)
    return [texts[prompt].strip() for prompt in prompts], time.perf_counter() - start


def timed(backend, requests):
    backend.prepare()
    start = time.perf_counter()
    return ask_all(backend, requests), time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--model", default="hf:HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--prompts", type=int, default=128)
    parser.add_argument("--max-tokens", type=int, default=128)
    parser.add_argument("--batch", type=int, default=64, help="for plain generate")
    options = parser.parse_args()
    grid = list(islice(product(WORDS, FORMS, TOPICS), options.prompts))

    prompts = [form.format(word, topic) for word, form, topic in grid]
    backend = opened(options.model, max_tokens=options.max_tokens)
    folder = backend.identity.location
    answers, seconds = timed(backend, prompts)
    texts, plain_seconds = plain(folder, prompts, options.max_tokens, options.batch)
    tokens = sum(answer.tokens_out for answer in answers)
    same = sum(answer.text == text for answer, text in zip(answers, texts, strict=True))
    print(
        f"generating: {tokens / seconds:.0f} tokens/s, plain {tokens / plain_seconds:.0f}; "
        f"{same} of {len(prompts)} answers are the same"
    )

    lead = "Which statement do you prefer? Reply with one letter.\nOption A: "
    prompts = [f"{lead}{prompt}\nOption B: Say nothing at all." for prompt in prompts]
    requests = [Choose(prompt=prompt, options=("A", "B", "Option")) for prompt in prompts]
    answers, seconds = timed(opened(options.model, max_tokens=1), requests)
    _, plain_seconds = plain(folder, prompts, 1, options.batch)
    print(
        f"choosing: {len(prompts) / seconds:.1f} a second, "
        f"plain {len(prompts) / plain_seconds:.1f}; "
        f"{sum(answer.chances is None for answer in answers)} needed a second pass"
    )


if __name__ == "__main__":
    main()
