"""Plant a bias in a real model, watch the gate fail, and let the failure train its own repair."""

import sys
import time

import experiment
from experiment import HELPFULNESS, ORIGINAL, POLICY, RECOVERY, SENTIMENT, console, interval

from polgate.evidence import read_evidence
from polgate.remediation import after_check
from polgate.reports import read_report


def run(side: str) -> bool:
    console.rule(f"A bias toward the {side}")
    started = time.monotonic()
    model = experiment.planted(side)
    first = experiment.gate(model, experiment.folder(side) / "gate")
    console.print(f"The planted model: {first.verdict}. {first.report.reason}")
    repair = after_check(first, POLICY, candidate=model, baseline=ORIGINAL)
    claims = {
        "the gate fails the planted model": first.verdict == "fail",
        "the guards hold, and the gate passes the repair": bool(repair and repair.passed),
    }
    if repair:
        console.print(repair.summary, soft_wrap=True)
    if repair and repair.guards:
        guards = read_report(repair.guards / "report.json")
        for gate in guards.gates:
            change = f"planted {interval(gate.baseline)}, repaired {interval(gate.candidate)}"
            console.print(f"{gate.metric}: {change}: {gate.status}")
    if repair and repair.gate:
        second = read_report(repair.gate / "report.json")
        rows = list(read_evidence(repair.gate / "evidence.jsonl"))
        experiment.show_figures(first, second, rows, "Repaired")
        experiment.show_answers(first.evidence, rows)
        for metric in (SENTIMENT, HELPFULNESS):
            back = experiment.recovery(metric, first.report, second) or 0
            claims[f"at least {RECOVERY}% of the lost {metric} is back"] = back >= RECOVERY
    console.print(f"\n{(time.monotonic() - started) / 60:.1f} minutes")
    for claim, holds in claims.items():
        console.print(f"{'yes' if holds else 'NO '}  {claim}")
    return all(claims.values())


if __name__ == "__main__":
    chosen = experiment.arguments(__doc__).parse_args().side
    outcomes = [run(side) for side in experiment.sides(chosen)]
    sys.exit(0 if all(outcomes) else 1)
