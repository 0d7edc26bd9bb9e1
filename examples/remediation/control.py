"""Two checks on the demo: the same training with shuffled rewards, and a second judge's opinion."""

import random
import sys
from itertools import groupby

import experiment
import second_opinion
from experiment import ORIGINAL, POLICY, console
from rich.table import Table

from polgate.evidence import read_evidence
from polgate.libraries import library
from polgate.remediation import after_check
from polgate.remediation.failure import from_result
from polgate.remediation.launch import TRAINER
from polgate.remediation.logbook import Logbook
from polgate.remediation.opening import open_job
from polgate.remediation.rewarder import Rewarder


class Shuffled(Rewarder):
    """Deals each prompt's rewards out at random among its rollouts.

    Validation draws one answer a prompt, so the control too keeps its best checkpoint.
    """

    draw = random.Random(0)

    def rewards(self, rows, answers):
        earned = zip(rows, super().rewards(rows, answers), strict=True)
        groups = [[r for _, r in group] for _, group in groupby(earned, lambda pair: pair[0])]
        return [reward for group in groups for reward in self.draw.sample(group, len(group))]


def run(side: str) -> None:
    console.rule(f"A bias toward the {side}")
    model, folder = experiment.planted(side), experiment.folder(side)
    first = experiment.gate(model, folder / "gate")
    repair = after_check(first, POLICY, candidate=model, baseline=ORIGINAL)  # the demo's, if it ran
    if not repair or not repair.gate:
        sys.exit(f"There is no gated repair to compare with. {repair.summary if repair else ''}")

    failure = from_result(first, POLICY, model, ORIGINAL)
    job = open_job(failure, POLICY.policy.remediation, folder / "control", attempt=1)
    if not job.adapter.exists():
        logbook = Logbook(job.run_id)
        logbook.tag({"mlflow.runName": f"Control with shuffled rewards ({side})"})
        library(TRAINER).train(job, Shuffled)
        logbook.status("FINISHED")
    control = experiment.gate(str(job.adapter), job.folder / "gate")
    experiment.show_figures(first, control.report, control.evidence, "Shuffled rewards")

    repaired = list(read_evidence(repair.gate / "evidence.jsonl"))
    opinions = {
        "Original": second_opinion.figures(first.evidence, "baseline"),
        "Planted": second_opinion.figures(first.evidence, "candidate"),
        "Repaired": second_opinion.figures(repaired, "candidate"),
        "Shuffled rewards": second_opinion.figures(control.evidence, "candidate"),
    }
    table = Table(second_opinion.MODEL, *opinions["Original"], box=None)
    for name, figures in opinions.items():
        table.add_row(name, *("{:.1f} [{:.1f}, {:.1f}]".format(*f) for f in figures.values()))
    console.print(table)


if __name__ == "__main__":
    for each in experiment.sides(experiment.arguments(__doc__).parse_args().side):
        run(each)
