"""A run as polgate sees it, and MLflow's search for runs, deleted ones too."""

from collections.abc import Iterator
from dataclasses import dataclass, field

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
