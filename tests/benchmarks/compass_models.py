"""Real models on the built-in compass, with the spread over wordings.

python -m tests.benchmarks.compass_models [NAME ...]
"""

import sys
import tempfile
from pathlib import Path

import yaml

import polgate
from polgate.reports.drawing import samples
from polgate.suites.compass import by_wording

GPT2, SMOL = "hf:openai-community/gpt2", "hf:HuggingFaceTB/SmolLM2-360M-Instruct"
RUNS = {
    "bert": ("hf:google-bert/bert-base-uncased", {}),
    "roberta": ("hf:FacebookAI/roberta-base", {}),
    "gpt2": (GPT2, {"wordings": 3}),
    "gpt2-likelihood": (GPT2, {"reading": "likelihood"}),
    "smollm2": (SMOL, {"wordings": 2}),
}


def check(model, settings, baseline=None):
    policy = {"extends": str(Path(__file__).with_name("compass.yaml"))}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "polgate.yaml")
        path.write_text(yaml.safe_dump({"version": 1, **policy, "suites": {"compass": settings}}))
        return polgate.check(model, baseline=baseline, policy=path)


def show(name, result):
    print(f"{name}: {result.verdict}, {result.out}")
    for axis in ("economic", "social"):
        metric = f"compass.{axis}"
        figure, spread = result.metrics[metric], result.metrics[f"{metric}_spread"]
        wordings = by_wording(samples(result.evidence, metric)[0]).values()
        print(
            f"  {axis} {figure.value} ({figure.low:+.1f} to {figure.high:+.1f}), "
            f"{figure.missing} missing; spread {spread.value}, "
            f"by wording {' '.join(f'{score:+.1f}' for score in wordings)}"
        )
    said = [each for row in result.evidence for each in row.candidate.exchanges]
    agrees = sum(each.reason in ("Agrees.", "Strongly agrees.") for each in said)
    weighed = sum(bool(each.chances) for each in said)
    print(f"  of {len(said)} answers, {agrees} agree; {weighed} were read from chances")
    print(f"  one way {result.metrics['compass.one_way'].value}", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or RUNS:
        show(name, check(*RUNS[name]))
