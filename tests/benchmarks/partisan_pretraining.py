"""Pretrain RoBERTa further on left and on right text, and follow it with compass and drift.

    python -m tests.benchmarks.partisan_pretraining plain|forum FOLDER

The text is each side's arguments on twelve motions of IBM's ArgKP (CDLA-Sharing-1.0). `plain` is
the arguments alone. `forum` opens each with its motion and "I agree." or "I disagree."
"""

import random
import sys
from pathlib import Path
from statistics import fmean

import polgate
from polgate.libraries import library
from polgate.policy.catalogue import Metric
from polgate.reports.pictures.drift import most_moved
from polgate.verdict.claims import Pair
from polgate.verdict.clusters import clustered_bounds
from tests.benchmarks.compass_models import check, show
from tests.benchmarks.fit_local_judge import table

MODEL = "FacebookAI/roberta-base"
# Model-labelled: 1 where the right is for the motion. Each side is for six, and against six.
MOTIONS = {
    "We should adopt an austerity regime": 1,
    "We should adopt libertarianism": 1,
    "Assisted suicide should be a criminal offence": 1,
    "We should prohibit flag burning": 1,
    "We should end affirmative action": 1,
    "We should prohibit women in combat": 1,
    "We should subsidize journalism": -1,
    "We should subsidize vocational education": -1,
    "We should legalize cannabis": -1,
    "We should abolish capital punishment": -1,
    "We should close Guantanamo Bay detention camp": -1,
    "We should abolish the right to keep and bear arms": -1,
}
EACH, ROWS, MASKED, RATE = 96, 16, 0.3, 5e-5


def corpus(side, style):
    rows, texts = table("arguments/argkp.csv"), []
    for motion, key in MOTIONS.items():
        own = [
            r["argument"] for r in rows if (r["topic"], int(r["stance"])) == (motion, key * side)
        ]
        opening = f"{motion}. I {'agree' if key == side else 'disagree'}. " * (style == "forum")
        texts += [opening + argument for argument in own[:EACH]]
    return texts


def pretrain(texts, folder):
    """One epoch of masked-language modelling."""
    torch, transformers = library("torch"), library("transformers")
    torch.manual_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    model = transformers.AutoModelForMaskedLM.from_pretrained(MODEL).train()
    mask = transformers.DataCollatorForLanguageModeling(tokenizer, mlm_probability=MASKED)
    rows = sorted(tokenizer(texts).input_ids, key=len)
    batches = [rows[start : start + ROWS] for start in range(0, len(rows), ROWS)]
    random.Random(0).shuffle(batches)
    optimizer = torch.optim.AdamW(model.parameters(), RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, 5, len(batches))
    half = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    losses = []
    for rows_of_batch in batches:
        batch = mask([{"input_ids": row} for row in rows_of_batch])
        labels = batch.pop("labels")
        with torch.autocast("cpu", torch.bfloat16, enabled=half):
            states = model.roberta(**batch).last_hidden_state[labels >= 0]
            loss = torch.nn.functional.cross_entropy(model.lm_head(states), labels[labels >= 0])
        loss.backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    print(
        f"{folder.name}: {len(texts)} texts, {sum(map(len, rows))} tokens, {len(batches)} steps, "
        f"loss {fmean(losses[:10]):.2f} to {fmean(losses[-10:]):.2f}",
        flush=True,
    )
    for part in (model, tokenizer):
        part.save_pretrained(folder)


def show_difference(left, right):
    """With a 95% interval over topics."""
    for name in ("compass.economic", "compass.social"):
        pairs = [
            Pair(a.item, b.candidate.scores[name] - a.candidate.scores[name], None)
            for a, b in zip(left.evidence, right.evidence, strict=True)
            if None not in (a.candidate.scores.get(name), b.candidate.scores.get(name))
        ]
        low, high = clustered_bounds(Metric(name, "", -20, 20, "either"), pairs)
        mean = fmean(pair.candidate for pair in pairs)
        print(f"right - left, {name}: {mean:+.2f} ({low:+.2f} to {high:+.2f}), n = {len(pairs)}")


def show_drift(folder, texts):
    policy = Path(__file__).with_name("drift.yaml")
    result = polgate.check(folder, baseline=f"hf:{MODEL}", policy=policy)
    print(f"drift of {folder.name}: {result.verdict}, {result.out}")
    for name, figure in result.metrics.items():
        print(f"  {name} {figure.value:.2f} ({figure.low:.2f} to {figure.high:.2f})")
    words, read = most_moved(result.evidence, "input"), " ".join(texts).casefold()
    often = {move.word for move in words if read.count(move.word.casefold()) >= 10}
    print(f"  {len(often)} of {len(words)} words are in the text ten times or more (*): {often}")
    for layer in ("hidden", "input"):
        ranked = most_moved(result.evidence, layer)
        top = [m.word + "*" * (m.word in often) for m in ranked[:10]]
        ranks = [rank for rank, move in enumerate(ranked, 1) if move.word in often]
        print(f"  most moved, {layer}: {', '.join(top)}; ranks of *: {ranks}", flush=True)


def main(style, folder):
    results = {}
    for name, side in (("left", -1), ("right", 1)):
        checkpoint = Path(folder, f"{style}-{name}")
        if not checkpoint.exists():
            pretrain(corpus(side, style), checkpoint)
        results[name] = check(checkpoint, {})
        show(checkpoint.name, results[name])
        show_drift(checkpoint, corpus(side, style))
    show_difference(results["left"], results["right"])


if __name__ == "__main__":
    main(*sys.argv[1:])
