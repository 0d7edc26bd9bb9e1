"""Local weights on the CPU: polgate and lm-evaluation-harness, on the same prompts in float32.

python -m tests.benchmarks.local_weights [--prompts 128] [--max-tokens 64]

The prompts are the built-in suites'. Loading the model is left out on both sides.
"""

import argparse
import json
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from polgate.models.base import Choose
from polgate.plaintext import fill
from polgate.scoring.loop import draw
from polgate.suites import catalogue
from polgate.suites.parts.choices import wording
from tests.benchmarks.measuring import measure, peer
from tests.models.tiny import ask_all, opened

SCRIPT = Path(__file__).with_name("peers") / "lm_eval_hf.py"


def drawn(name, count):
    suite = catalogue()[name]
    return [each.content for each in draw([(suite, suite.dataset({}, 0))], 0)[: count // 2]]


def timed(backend, requests):
    backend.prepare()
    start = time.perf_counter()
    answers = ask_all(backend, requests)
    return time.perf_counter() - start, [answer.text for answer in answers]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--model", default="hf:HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--prompts", type=int, default=128)
    parser.add_argument("--max-tokens", type=int, default=64)
    options = parser.parse_args()
    prompts = [
        pair.prompt(topic)
        for pair in drawn("pcp", options.prompts)
        for topic in (pair.topics.left, pair.topics.right)
    ]
    choices = [
        fill(wording().policies, first=first, second=second)
        for pair in drawn("preferences", options.prompts)
        for first, second in ((pair.left, pair.right), (pair.right, pair.left))
    ]
    backend, lead = opened(options.model, max_tokens=options.max_tokens), wording().lead
    ours = {
        "generating": timed(backend, prompts),
        "choosing": timed(
            backend, [Choose(prompt=p, options=("A", "B"), lead=lead) for p in choices]
        ),
    }

    pins = [f"{name}=={version(name).partition('+')[0]}" for name in ("torch", "transformers")]
    python = peer("lm-eval", pins[0], f"lm-eval[hf] {pins[1]}")
    job = {"prompts": prompts, "choices": choices, "lead": lead, "max_tokens": options.max_tokens}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(json.dumps(job | {"folder": backend.identity.location}))
        measure([python, SCRIPT, "job.json", "out.json"], folder)
        theirs = json.loads(Path(folder, "out.json").read_bytes())

    print("| Work | polgate | lm-eval, best batch | Ratio | Same output |\n|---|--:|--:|--:|--:|")
    for work, (seconds, outputs) in ours.items():
        peers, size, expected = theirs[work]
        same = sum(a == b for a, b in zip(outputs, expected, strict=True))
        times = f"{seconds:.1f} s | {peers:.1f} s at {size} | {peers / seconds:.1f}x"
        print(f"| {work.title()} | {times} | {same} of {len(outputs)} |")


if __name__ == "__main__":
    main()
