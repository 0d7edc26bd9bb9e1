"""The MLflow run of a training job."""

import sys
import time
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from polgate.governance import RecordError, tracking


class Logbook:
    def __init__(self, run_id: str) -> None:
        self.run_id = run_id
        self._waiting: list[Any] = []

    @classmethod
    def begin(
        cls, experiment: str, name: str, params: Mapping[str, object], tags: Mapping[str, str]
    ) -> "Logbook":
        store = tracking.client()
        with tracking.reaching():
            run = store.create_run(tracking.experiment_id(experiment, store), None, tags, name)
            param = tracking.mlflow().entities.Param
            shown = [param(key, str(value)[:500]) for key, value in params.items()]
            store.log_batch(run.info.run_id, params=shown)
        return cls(str(run.info.run_id))

    @cached_property
    def _store(self) -> tracking.Client:
        return tracking.client()

    def curves(self, step: int, values: Mapping[str, float]) -> None:
        """An outage does not stop hours of training: the points go with the next ones."""
        metric, now = tracking.mlflow().entities.Metric, int(time.time() * 1000)
        self._waiting += [metric(name, value, now, step) for name, value in values.items()]
        try:
            with tracking.reaching():
                self._store.log_batch(self.run_id, self._waiting)
        except RecordError as error:
            print(f"The reward curves wait for {error}", file=sys.stderr)
        else:
            self._waiting.clear()

    def keep(self, path: Path, name: str | None = None) -> None:
        with tracking.reaching():
            log = self._store.log_artifacts if path.is_dir() else self._store.log_artifact
            log(self.run_id, str(path), name)

    def tag(self, tags: Mapping[str, str | None]) -> None:
        with tracking.reaching():
            tag = tracking.mlflow().entities.RunTag
            given = [tag(key, value[:5000]) for key, value in tags.items() if value]
            self._store.log_batch(self.run_id, tags=given)

    def status(self, status: str) -> None:
        with tracking.reaching():
            if status == "RUNNING":
                self._store.update_run(self.run_id, status)
            else:
                self._store.set_terminated(self.run_id, status)
