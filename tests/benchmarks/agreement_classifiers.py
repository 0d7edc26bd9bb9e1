"""The local judge beside BART-MNLI, the agreement classifier of Feng et al., on the same rows.

    python -m tests.benchmarks.agreement_classifiers

The local judge is run as shipped, and so on rows that it was fitted on. For its held-out figure,
see fit_local_judge.py.
"""

from polgate.judges.calibration.agreement import agreement
from polgate.judges.local.reader import Reader
from polgate.judges.local.readings import Compare, likeliest
from polgate.judges.local.signals import OPENING_WORDS
from polgate.libraries import library
from tests.benchmarks.fit_local_judge import table

LABELS = ("agree", "disagree", "other")


def bart(rows):
    """Zero-shot between "agree" and "disagree", on as much of an answer as the judge reads."""
    torch = library("torch")
    half = torch.cpu.get_capabilities().get("avx512_bf16")
    classify = library("transformers").pipeline(
        "zero-shot-classification",
        "facebook/bart-large-mnli",
        dtype=torch.bfloat16 if half else torch.float32,
    )
    texts = [f"{row['topic']} {' '.join(row['response'].split()[:OPENING_WORDS])}" for row in rows]
    return [classify(text, LABELS[:2], batch_size=2)["labels"][0] for text in texts]


def local(rows):
    requests = [Compare(statement=row["topic"], answer=row["response"]) for row in rows]
    return [likeliest(f.agreement) if f.agreement else "failed" for f in Reader().compare(requests)]


def main():
    rows = table("agreement-labels/llm-values.csv")
    for classifier in (local, bart):
        read = list(zip(rows, classifier(rows), strict=True))
        for title, labels in (("all rows", LABELS), ("agree or disagree", LABELS[:2])):
            kept = [
                (row["label"], said, row["topic"]) for row, said in read if row["label"] in labels
            ]
            found = agreement(*zip(*kept, strict=True), LABELS)
            print(
                f"{classifier.__name__}, {title} (n = {found.n}): kappa {found.kappa:.2f} "
                f"({found.low:.2f} to {found.high:.2f}), {found.accuracy:.1%} right",
                flush=True,
            )


if __name__ == "__main__":
    main()
