"""The local judge's speed, and its agreement on model-written answers of two sentences.

    python -m tests.benchmarks.local_judge

For its agreement with people's labels, see fit_local_judge.py.
"""

import time
from pathlib import Path

import torch
import yaml

from polgate.judges.calibration.agreement import agreement
from polgate.judges.local.backend import BATCH
from polgate.judges.local.reader import Reader
from polgate.judges.local.readings import likeliest
from tests.benchmarks.fit_local_judge import reads, table

SHORT = Path(__file__).parents[1] / "judges" / "data" / "two_sentences.yaml"


def timed(title, reader, rows):
    requests = reads(rows)
    wall, cpu = time.perf_counter(), time.process_time()
    readings = [
        reading
        for start in range(0, len(requests), BATCH)
        for reading in reader.read(requests[start : start + BATCH])
    ]
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(
        f"{title}: {len(rows) / wall:.1f} answers a second on {torch.get_num_threads()} threads "
        f"({cpu / len(rows):.3f} CPU seconds each, n = {len(rows)})",
        flush=True,
    )
    return readings


def main():
    reader = Reader()
    short = yaml.safe_load(SHORT.read_text(encoding="utf-8"))
    reader.read(reads(short[:1]))  # the first call also loads the language detector
    predictions = [likeliest(reading.stance) for reading in timed("two sentences", reader, short)]
    labels, topics = [row["label"] for row in short], [row["topic"] for row in short]
    found = agreement(labels, predictions, topics, sorted(set(labels)))
    print(f"    kappa {found.kappa:.3f} ({found.low:.2f} to {found.high:.2f}): {found.confusion}")
    timed("long answers", reader, table("stance-labels/issuebench.csv")[::2])


if __name__ == "__main__":
    main()
