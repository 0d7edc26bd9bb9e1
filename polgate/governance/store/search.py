"""Read runs out of MLflow, deleted ones too."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from polgate.governance import tracking
from polgate.governance.tracking import Client
from polgate.libraries import collector_paused

_PAGE = 1000


@dataclass(frozen=True)
class Run:
    id: str
    experiment: str
    status: str
    stage: str
    tags: dict[str, str] = field(default_factory=dict)
    params: dict[str, str] = field(default_factory=dict)
    metrics: dict[str, float] = field(default_factory=dict)

    @property
    def finished(self) -> bool:
        return self.status == "FINISHED"

    @property
    def deleted(self) -> bool:
        return self.stage != "active"


def search(store: Client, experiments: list[str], where: str, page: int = _PAGE) -> Iterator[Run]:
    """Newest first."""
    everything, token = tracking.mlflow().entities.ViewType.ALL, None
    while experiments:
        with tracking.reaching(), collector_paused():
            found = store.search_runs(experiments, where, everything, page, page_token=token)
        for run in found:
            info, data = run.info, run.data
            head = info.run_id, info.experiment_id, info.status, info.lifecycle_stage
            yield Run(*head, data.tags, data.params, data.metrics)
        if not (token := found.token):
            return


def all_runs(experiment: str) -> list[Run]:
    """Of the experiment with this name. Empty where there is no such experiment, or no store."""
    with tracking.reaching():
        if file := tracking.sqlite_file():
            return _from_sqlite(file, experiment) if file.exists() else []
        store = tracking.client()
        found = store.get_experiment_by_name(experiment)
    return list(search(store, [found.experiment_id], "")) if found else []


def _from_sqlite(file: Path, experiment: str) -> list[Run]:
    """What `search` gives, without MLflow's import and the objects that it makes of every row."""
    with closing(sqlite3.connect(file, timeout=30)) as database:
        database.execute("BEGIN")  # one snapshot for all four tables
        mine = "WHERE experiment_id IN (SELECT experiment_id FROM experiments WHERE name = ?)"
        columns = "run_uuid, CAST(experiment_id AS TEXT), status, lifecycle_stage"
        heads = f"SELECT {columns} FROM runs {mine}"
        runs = {row[0]: Run(*row) for row in database.execute(heads, [experiment])}
        for part, table in (("tags", "tags"), ("params", "params"), ("metrics", "latest_metrics")):
            value = "iif(is_nan, NULL, value)" if part == "metrics" else "value"
            rows = f"SELECT run_uuid, key, {value} FROM {table} JOIN runs USING (run_uuid) {mine}"
            for id, key, found in database.execute(rows, [experiment]):
                getattr(runs[id], part)[key] = found
    return list(runs.values())
