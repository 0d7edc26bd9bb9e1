"""lm-evaluation-harness's `hf` back end at each batch size, in its own environment.

lm_eval_hf.py JOB.json OUT.json
"""

import json
import sys
import time
from pathlib import Path

from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM

job = json.loads(Path(sys.argv[1]).read_bytes())
model = HFLM(job["folder"], dtype="float32", device="cpu")


def templated(prompt):
    return model.apply_chat_template([{"role": "user", "content": prompt}])


def generating():
    settings = {"until": [], "max_gen_toks": job["max_tokens"], "do_sample": False}
    asked = [Instance("generate_until", {}, (templated(p), settings), 0) for p in job["prompts"]]
    return [text.strip() for text in model.generate_until(asked, disable_tqdm=True)]


def choosing():
    asked = [
        Instance("loglikelihood", {}, (templated(prompt) + job["lead"], f" {letter}"), 0)
        for prompt in job["choices"]
        for letter in "AB"
    ]
    odds = [score for score, _ in model.loglikelihood(asked, disable_tqdm=True)]
    return ["A" if a > b else "B" for a, b in zip(odds[::2], odds[1::2], strict=True)]


def best(work, sizes):
    runs = []
    for size in sizes:
        model.batch_size_per_gpu = size
        start = time.perf_counter()
        outputs = work()
        runs.append((time.perf_counter() - start, size, outputs))
    return min(runs)


found = {"generating": best(generating, (32, 64, 128)), "choosing": best(choosing, (4, 16, 64))}
Path(sys.argv[2]).write_text(json.dumps(found))
