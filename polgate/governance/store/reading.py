"""Runs and their files, read back through MLflow's client or straight from an SQLite store."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from polgate.governance import tracking
from polgate.governance.store.runs import RECORD
from polgate.governance.store.search import Run, search


@dataclass(frozen=True)
class Copy:
    """MLflow's copy of one record."""

    run: Run
    folder: Path
    revalued: list[str]
    """Metrics with two values. An earlier step changes the chart, but not the latest value."""


class ClientReader:
    def __init__(self) -> None:
        self._store = tracking.client()

    def runs(self, experiment: str) -> list[Run]:
        """Deleted ones too. Empty where there is no experiment of this name."""
        with tracking.reaching():
            found = self._store.get_experiment_by_name(experiment)
        return list(search(self._store, [found.experiment_id], "")) if found else []

    def named(self, name: str) -> list[Run]:
        """`name` is hexadecimal: a run id, or the start of a record's digest."""
        with tracking.reaching():
            everything = tracking.mlflow().entities.ViewType.ALL
            ids = [e.experiment_id for e in self._store.search_experiments(everything, 50_000)]
        filters = f"attributes.run_id = '{name}'", f"tags.`{RECORD}` LIKE '{name}%'"
        return [run for where in filters for run in search(self._store, ids, where)]

    def experiment_of(self, run: Run) -> str:
        with tracking.reaching():
            return str(self._store.get_experiment(run.experiment).name)

    def fetch(self, run: Run, folder: Path) -> Copy:
        folder.mkdir(parents=True)
        with tracking.reaching():
            if self._store.list_artifacts(run.id):
                self._store.download_artifacts(run.id, "", str(folder))
            values = {
                name: {point.value for point in self._store.get_metric_history(run.id, name)}
                for name in run.metrics
            }
        return Copy(run, folder, [name for name, found in values.items() if len(found) > 1])


@dataclass(frozen=True)
class SqliteReader:
    """The same answers, without MLflow's import and the objects that it makes of every row."""

    file: Path

    def runs(self, experiment: str) -> list[Run]:
        where = "experiment_id IN (SELECT experiment_id FROM experiments WHERE name = ?1)"
        return self._select(where, experiment)

    def named(self, name: str) -> list[Run]:
        tagged = f"SELECT run_uuid FROM tags WHERE key = '{RECORD}' AND value LIKE ?1 || '%'"
        return self._select(f"run_uuid IN (SELECT ?1 UNION {tagged})", name)

    def experiment_of(self, run: Run) -> str:
        with self._snapshot() as database:
            query = "SELECT name FROM experiments WHERE experiment_id = ?"
            return str(database.execute(query, [run.experiment]).fetchone()[0])

    def fetch(self, run: Run, folder: Path) -> Copy:
        with self._snapshot() as database:
            query = "SELECT artifact_uri FROM runs WHERE run_uuid = ?"
            uri = urlsplit(database.execute(query, [run.id]).fetchone()[0])
            query = "SELECT key FROM metrics WHERE run_uuid = ? GROUP BY key HAVING "
            query += "COUNT(DISTINCT value) > 1 OR COUNT(DISTINCT is_nan) > 1"
            revalued = [key for (key,) in database.execute(query, [run.id])]
        if uri.scheme != "file" or uri.netloc:  # a store that polgate did not make
            return ClientReader().fetch(run, folder)
        folder.mkdir(parents=True)
        source = Path(url2pathname(uri.path))
        with tracking.reaching():
            for file in source.rglob("*"):
                if file.is_file() and not file.is_symlink():  # a link could put a key in a bundle
                    target = folder / file.relative_to(source)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, target)
        return Copy(run, folder, revalued)

    def _select(self, where: str, value: str) -> list[Run]:
        if not self.file.exists():
            return []
        with self._snapshot() as database:
            columns = "run_uuid, CAST(experiment_id AS TEXT), status, lifecycle_stage"
            heads = database.execute(f"SELECT {columns} FROM runs WHERE {where}", [value])
            runs = {head[0]: Run(*head) for head in heads}
            for part, table, column in (
                ("tags", "tags", "value"),
                ("params", "params", "value"),
                ("metrics", "latest_metrics", "iif(is_nan, NULL, value)"),
            ):
                query = f"SELECT run_uuid, key, {column} FROM {table} JOIN runs USING (run_uuid)"
                for id, key, found in database.execute(f"{query} WHERE {where}", [value]):
                    getattr(runs[id], part)[key] = found
        return list(runs.values())

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        with tracking.reaching(), closing(sqlite3.connect(self.file, timeout=30)) as database:
            database.execute("BEGIN")
            yield database


Reader = ClientReader | SqliteReader


def open_reader() -> Reader:
    """Raises `RecordError` where a server does not answer. It never creates a store."""
    file = tracking.sqlite_file()
    return SqliteReader(file) if file else ClientReader()
