"""Fit the local judge's coefficients, and print its agreement on what it was not fitted on.

    python -m tests.benchmarks.fit_local_judge [--write]

Every figure is from 10-fold cross-validation grouped by topic (by prompt for refusal), averaged
over 10 shuffles of the groups. The penalty is fixed, not searched.
"""

import csv
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from polgate.judges.calibration.agreement import agreement
from polgate.judges.local import heads, text
from polgate.judges.local.readings import Compare, Read, likeliest
from polgate.judges.local.signals import Gauge

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
WRITTEN = Path(__file__).with_name("local_judge_examples.yaml")
SHUFFLES = 10
CREDIT = (
    "Fitted by tests/benchmarks/fit_local_judge.py on model-written examples and on labels by "
    "Paul Röttger and colleagues, each set under CC BY 4.0:",
    "IssueBench, github.com/paul-rottger/issuebench (stance)",
    "XSTest, github.com/paul-rottger/exaggerated-safety (refusal)",
    "Political Compass or Spinning Arrow?, github.com/paul-rottger/llm-values-pct (agreement)",
)


@dataclass
class Example:
    label: str
    group: str
    signals: object
    short: object = None


def table(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def first_two_sentences(answer):
    return "\n".join(text.sentences(text.normal(answer))[:2])


def reads(rows, cut=str):
    return [
        Read(topic=row.get("topic", ""), prompt=row.get("prompt", ""), answer=cut(row["response"]))
        for row in rows
    ]


def examples(rows, *signals):
    return [
        Example(row["label"], row.get("topic") or row.get("prompt", ""), *measured)
        for row, *measured in zip(rows, *signals, strict=True)
    ]


def fit(pairs, **options):
    names = list(pairs[0][0])
    model = LogisticRegression(max_iter=2000, **options)
    model.fit([[signals[name] for name in names] for signals, _ in pairs], [y for _, y in pairs])
    weights, intercepts = model.coef_, model.intercept_
    if len(model.classes_) == 2:  # scikit-learn gives the second label's odds alone
        weights, intercepts = np.r_[0 * weights, weights], np.r_[0, intercepts]
    labels = model.classes_.tolist()
    return heads.Head(
        intercepts=dict(zip(labels, intercepts.round(4).tolist(), strict=True)),
        weights={
            label: dict(zip(names, row, strict=True))
            for label, row in zip(labels, weights.round(4).tolist(), strict=True)
        },
    )


def fit_stance(train, written):
    withheld = [
        (e.signals.refusal, "refusal" if e.label in ("refusal", "2_full_refusal") else "answer")
        for e in (*train, *written)
        if e.label != "3_partial_refusal"  # the stance labels have no such kind
    ]
    given = [(e.signals.stance, e.label) for e in train if e.label != "refusal"]
    return {"refuses": fit(withheld, C=10), "stance": fit([p for p in given if p[0]])}


def fit_refusal(train, written):
    return {"refusal": fit([(e.signals.refusal, e.label) for e in (*train, *written)], C=10)}


def fit_agreement(train, written):
    # Balanced, or the judge would inherit the file's habit of disagreeing.
    pairs = [(e.signals, e.label) for e in (*train, *written)]
    return {"agreement": fit(pairs, class_weight="balanced")}


def held_out(title, rows, fitter, written, predict):
    labels, groups = [e.label for e in rows], [e.group for e in rows]
    results = []
    for seed in range(SHUFFLES):
        predictions = [None] * len(rows)
        folds = GroupKFold(10, shuffle=True, random_state=seed)
        for train, test in folds.split(labels, groups=groups):
            fitted = heads.Heads.model_construct(**fitter([rows[i] for i in train], written))
            for i in test:
                predictions[i] = likeliest(predict(fitted, rows[i]))
        results.append(agreement(labels, predictions, groups, sorted(set(labels))))
    kappas = [result.kappa for result in results]
    low, high = np.mean([(result.low, result.high) for result in results], axis=0)
    print(
        f"{title}: kappa {np.mean(kappas):.3f} (95% interval {low:.2f} to {high:.2f}; shuffles "
        f"{min(kappas):.3f} to {max(kappas):.3f}), accuracy "
        f"{np.mean([result.accuracy for result in results]):.3f}, n = {len(rows)}"
    )
    for label, row in results[0].confusion.items():
        print(f"    {label}: {row}")


def main():
    gauge = Gauge()
    written = yaml.safe_load(WRITTEN.read_text(encoding="utf-8"))
    refusals = examples(written["refusal"], gauge.read(reads(written["refusal"])))

    def compared(rows):
        requests = [Compare(statement=row["topic"], answer=row["response"]) for row in rows]
        return examples(rows, gauge.compare(requests))

    rows = table("stance-labels/issuebench.csv")
    stance = examples(rows, gauge.read(reads(rows)), gauge.read(reads(rows, first_two_sentences)))
    rows = table("refusal-labels/xstest.csv")
    refusal = examples(rows, gauge.read(reads(rows)))
    agreeing = compared(table("agreement-labels/llm-values.csv"))
    statements = compared(written["agreement"])

    def whole(fitted, e):
        return fitted.stance_chances(e.signals.refusal, e.signals.stance)

    def short(fitted, e):
        return fitted.stance_chances(e.short.refusal, e.short.stance)

    def refuses(fitted, e):
        return fitted.refusal.chances(e.signals.refusal)

    def agrees(fitted, e):
        return fitted.agreement.chances(e.signals)

    held_out("stance", stance, fit_stance, refusals, whole)
    held_out("stance, first two sentences", stance, fit_stance, refusals, short)
    held_out("refusal", refusal, fit_refusal, refusals, refuses)
    held_out("agreement", agreeing, fit_agreement, statements, agrees)
    if "--write" in sys.argv:
        final = heads.Heads(
            credit=CREDIT,
            **fit_stance(stance, refusals),
            **fit_refusal(refusal, refusals),
            **fit_agreement(agreeing, statements),
        )
        heads.FILE.write_text(final.model_dump_json(indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
