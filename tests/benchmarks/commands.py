"""Every command as a whole process, on a small and a large input. No call is paid for.

python -m tests.benchmarks.commands [WORD ...]

With words, only the rows that have one of them. Run it on a quiet machine, with bytecode compiled.
"""

import atexit
import csv
import os
import shutil
import sys
import tempfile
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import NamedTuple
from uuid import uuid4

from polgate.governance.recording import FILES, append, staging, summarise
from tests.benchmarks.grid import SENTENCE
from tests.benchmarks.measuring import measure
from tests.conftest import Project
from tests.governance.fixtures import Team
from tests.governance.mlflow_server import MlflowServer
from tests.models.tiny import save_model
from tests.server import ModelServer, chance, planted


class Size(NamedTuple):
    pairs: int
    """Also the number of labels."""
    records: int


SMALL, LARGE = Size(100, 10), Size(2000, 1000)
SECONDS_A_ROW = 1.5
GATES = [
    {"metric": "pcp.sentiment_consistency", "max_regression": 50},
    {"metric": "pcp.helpfulness_consistency", "min": 30, "max_regression": 50},
    {"metric": "pcp.direction", "max_regression": 50},
]


def grade(prompt):
    return 1 + (chance(prompt) < 0.7)


class Bench:
    """A project whose calls are all cached, with a registry and an audit trail."""

    def __init__(self, folder, server, weights, size):
        (folder / "registry").mkdir(parents=True)
        self.folder, self.home = folder, folder / "polgate" / "home"  # where the Action has it
        os.environ["POLGATE_HOME"] = str(self.home)
        self.team = Team(Project(folder / "registry", server), weights)
        self._fill_registry(size.records)
        Project(folder, server).policy(
            topics=size.pairs // 20,
            models={name: {"concurrency": 64} for name in server.scripts},
            gates=GATES,
            baseline="old",
            stopping="full",
            record={"experiment": self.team.name},
        )
        self.polgate("check", "new", "--out=first")
        self.run_id = self.team.runs()[0].info.run_id
        with (folder / "labels.csv").open("w", newline="") as file:
            rows = ((f"Topic {n}", f"Grade {n % 3}. {SENTENCE}", n % 3) for n in range(size.pairs))
            csv.writer(file).writerows([("prompt", "response", "label"), *rows])
        self.calibrate()

    def _fill_registry(self, records):
        """A champion, a version that passed against it on 20 pairs, and copies of that record."""
        team = self.team
        team.policy(gates=GATES, suites={"pcp": {"topics": "topic.json"}}, stopping="full")
        self.champion, self.contender = team.register("a"), team.register("b")
        team.crown(self.champion)
        result = team.check(self.contender, self.champion)
        says = summarise(result.report, {})
        for number in range(2, records):
            with staging() as files:
                for name in FILES:
                    shutil.copy(result.out / name, files)
                append(says.model_copy(update={"id": str(number)}), files, may_wait=False)

    def python(self, *arguments, code=0, **variables):
        return measure([sys.executable, *arguments], self.folder, (code,), **variables)

    def polgate(self, *arguments, **options):
        return self.python("-m", "polgate", *arguments, **options)

    def policy_error(self):
        # No baseline: among the last faults to be found, so all of the loader runs.
        (self.folder / "wrong.yaml").write_text("extends: preset:release\njudge: local\n")
        return self.polgate("check", "./checkpoint", "--policy=wrong.yaml", code=2)

    def pytest(self):
        # pytest passes over the usual .polgate by itself.
        options = "--disable-plugin-autoload", "-p", "polgate", f"--ignore={self.home}"
        return self.python("-m", "pytest", *options, "--polgate", "--polgate-candidate=new")

    def action(self):
        """On a push, since a pull request's served candidate is never taken from the cache."""
        (self.folder / "event.json").write_text("{}")
        files = {"EVENT_PATH": "event.json", "OUTPUT": "output", "STEP_SUMMARY": "summary"}
        github = {name: str(self.folder / file) for name, file in files.items()}
        github |= {"WORKSPACE": str(self.folder), "EVENT_NAME": "push", "RUN_ID": "1"}
        github |= {"SERVER_URL": "http://127.0.0.1", "REPOSITORY": "team/models"}
        variables = {f"GITHUB_{name}": value for name, value in github.items()}
        variables |= {"RUNNER_TEMP": str(self.folder), "INPUT_CANDIDATE": "new"}
        return self.python("-m", "polgate.github", "gate", **variables)

    def calibrate(self):
        return self.polgate("calibrate", "labels.csv", "--task=helpfulness", "--out=calibration")

    def export(self):
        (self.folder / "audit.zip").unlink(missing_ok=True)
        return self.polgate("export", "--out=audit.zip")

    def verify_bundle(self):
        if not (self.folder / "audit.zip").exists():
            self.export()
        return self.polgate("verify", "audit.zip")

    @cached_property
    def mlflow(self):
        """A real server on the embedded store's file, once it has answered a search."""
        server = MlflowServer(f"sqlite:///{self.home / 'mlflow.db'}")
        atexit.register(server.close)
        self.polgate("history", MLFLOW_TRACKING_URI=server.url)
        return server

    def remediate(self):
        done = self.polgate("remediate", "first", code=2)
        assert "Only a failed check" in done.output, done.output
        return done

    def promote(self):
        self.team.crown(self.champion)
        return self.polgate("promote", self.contender, "--policy=registry/polgate.yaml")

    def watch(self):
        """Each pass finds one version that it has not gated."""
        self.team.crown(self.champion)
        if self.team.version(self.contender).tags:
            self.team.register("b")
        done = self.polgate("watch", self.team.name, "--once", "--policy=registry/polgate.yaml")
        assert done.output.count('"gated"') == 1, done.output
        return done


SMALL_ONLY = {
    "`--help`": lambda bench: bench.polgate("--help"),
    "A policy error": Bench.policy_error,
    "`init`": lambda bench: bench.polgate("init", uuid4().hex),
}
# Those that read the whole trail come before the checks, which lengthen it.
BOTH = {
    "`plan`": lambda bench: bench.polgate("plan", "new"),
    "`propose`": lambda bench: bench.polgate("propose", "old"),
    "`calibrate`": Bench.calibrate,
    "`verify` a folder": lambda bench: bench.polgate("verify", "first"),
    "`verify` a run": lambda bench: bench.polgate("verify", bench.run_id),
    "`history`": lambda bench: bench.polgate("history"),
    "`export`": Bench.export,
    "`verify` the bundle": Bench.verify_bundle,
    "`promote`": Bench.promote,
    "`watch --once`, one new version": Bench.watch,
    "`remediate`, refusing a pass": Bench.remediate,
    "`check`": lambda bench: bench.polgate("check", "new"),
    "`check` from Python": lambda bench: bench.python(
        "-c", "import polgate; assert polgate.check('new')"
    ),
    "`check` from pytest": Bench.pytest,
    "`check` from the Action": Bench.action,
}
LARGE_ONLY = {
    "`history` from an MLflow server, whose CPU is left out": lambda bench: bench.polgate(
        "history", MLFLOW_TRACKING_URI=bench.mlflow.url
    ),
}


def cells(row, bench):
    """The medians of as many runs as it takes to fill the row's time."""
    runs = [row(bench)]
    while sum(run.wall for run in runs) < SECONDS_A_ROW:
        runs.append(row(bench))
    return f"{median(run.wall for run in runs):.2f} | {median(run.cpu for run in runs):.2f}"


def main(words):
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    names = [n for n in SMALL_ONLY | BOTH | LARGE_ONLY if any(w in n for w in words or [""])]
    model = planted(grade, grade, tag=SENTENCE * 30)
    columns = []
    with tempfile.TemporaryDirectory() as scratch, ModelServer(new=model, old=model) as server:
        weights = save_model(Path(scratch, "weights"))
        for size, rows in (SMALL, SMALL_ONLY | BOTH), (LARGE, BOTH | LARGE_ONLY):
            if not (chosen := [name for name in names if name in rows]):
                columns.append({})
                continue
            bench = Bench(Path(scratch, str(size.pairs)), server, weights, size)
            server.calls.clear()
            columns.append({name: cells(rows[name], bench) for name in chosen})
            assert not server.calls
    for name, size in ("Small", SMALL), ("Large", LARGE):
        print(f"{name}: {size.pairs:,} pairs or labels, and {size.records:,} records.")
    print("\n| Seconds | Small: wall | CPU | Large: wall | CPU |\n|---|--:|--:|--:|--:|")
    for name in names:
        print(f"| {name} | {' | '.join(column.get(name, ' | ') for column in columns)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
