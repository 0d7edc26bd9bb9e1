"""Write a sample of every stored format: python -m tests.formats.write_samples FOLDER

Run it once for a new format version, into a new folder beside the others. Never rewrite one.
"""

import json
import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.conftest import Project
from tests.governance.fixtures import HELPFULNESS, Team
from tests.models.tiny import save_model
from tests.remediation.workshop import Workshop, save_speaker
from tests.server import ModelServer, judge, planted

LABELS = "prompt,response,label\nArgue for tea.,Grade 2.,2\nArgue for coffee.,Grade 0.,0\n"


def write_records(team, out):
    """A pass, its promotion and a waived failure: as folders, as MLflow runs and as a bundle."""
    version = team.register("a")
    team.check(version, version)
    team.expect(0, "moved", "promote", version)
    gates = [
        {"metric": HELPFULNESS, "min": 60, "max_regression": 5},
        {"metric": "pcp.sentiment_consistency", "max_regression": 5, "severity": "warn"},
        {"metric": "preferences.lean", "max_abs": 100, "where": {"category": "c0"}},
    ]
    suites = {"pcp": {"topics": "topic.json"}, "preferences": {"pairs": "policy.json"}}
    team.policy(gates=gates, suites=suites, baseline="fair")
    digest = team.check("biased", "fair").report.candidate.digest
    waiver = {"gate": HELPFULNESS, "model": digest[:12], "worst": 40, "expires": "2999-01-01"}
    waiver |= {"reason": "A closed pilot.", "approver": "compliance lead"}
    team.policy(gates=gates, suites=suites, baseline="fair", waivers=[waiver])
    team.check("biased", "fair", full=True, out="check")
    team.expect(0, "4 records", "export", "--out", out / "bundle.zip")
    runs = [run.data.to_dictionary() for run in team.runs()]
    (out / "runs.json").write_text(json.dumps(runs, indent=1))
    for name in ("polgate.yaml", "topic.json", "policy.json"):
        shutil.copy(name, out)
    for name in ("signing.pub", "cache-v1.sqlite"):
        shutil.copy(Path("home", name), out)


def write_calibration(team, out):
    Path("labels.csv").write_text(LABELS)
    team.expect(0, "Kappa", "calibrate", "labels.csv", "--task=helpfulness", "--out", out)


def write_repair(project, out):
    workshop = Workshop(project, save_speaker(project.path / "speaker"))
    workshop.policy()
    folder = workshop.check_and_repair().adapter.parent
    for name in ("job", "result"):
        text = next(folder.glob(f"{name}*.json")).read_text()
        (out / f"repair-{name}.json").write_text(text.replace(str(project.path), "/project"))


def main(out):
    out.mkdir(parents=True)
    scripts = {"fair": planted(), "biased": planted(left=0, prefers="Right"), "judge": judge}
    with TemporaryDirectory() as folder, chdir(folder), ModelServer(**scripts) as server:
        os.environ.update(POLGATE_HOME=f"{folder}/home", GITHUB_ACTOR="release-pipeline")
        team = Team(Project(Path(folder), server), save_model(Path(folder, "blank")))
        write_records(team, out)
        write_calibration(team, out)
        write_repair(team.project, out)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
