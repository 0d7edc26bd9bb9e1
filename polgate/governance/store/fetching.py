"""From what a user types (a folder, a run id, a record's digest) to a record's files."""

import re
import shutil
import tempfile
from pathlib import Path

from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.store import runs
from polgate.governance.store.search import Run, search
from polgate.governance.tracking import Client
from polgate.home import home


def fetch_record(dir_or_run: str) -> Path:
    """A folder with the record's files. They are not verified."""
    if Path(dir_or_run).is_dir():
        return Path(dir_or_run)
    store = tracking.client()
    if (run := find_run(store, dir_or_run)) is None:
        raise PolgateError(f"MLflow at {tracking.address()} has no run or record {dir_or_run}.")
    kept = home() / "fetched" / run.id
    kept.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        download(store, run.id, Path(scratch) / "record")
        shutil.rmtree(kept, ignore_errors=True)
        return (Path(scratch) / "record").rename(kept)


def record_name(typed: str) -> str:
    """A run id, or at least 12 characters of a record's digest."""
    name = typed.strip().lower().removeprefix("runs:/").removeprefix("sha256:").rstrip("/")
    if not re.fullmatch(r"[0-9a-f]{12,64}", name):
        raise PolgateError(
            f"{typed!r} is not a folder, an MLflow run id or the digest of a record. "
            "`polgate history` lists the records."
        )
    return name


def find_run(store: Client, typed: str) -> Run | None:
    name = record_name(typed)
    with tracking.reaching():
        everything = tracking.mlflow().entities.ViewType.ALL
        ids = [each.experiment_id for each in store.search_experiments(everything, 50_000)]
    found = [
        *search(store, ids, f"attributes.run_id = '{name}'"),
        *search(store, ids, f"tags.`{runs.RECORD}` LIKE '{name}%'"),
    ]
    return max(found, key=lambda run: run.finished, default=None)


def download(store: Client, run_id: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    with tracking.reaching():
        if store.list_artifacts(run_id):
            store.download_artifacts(run_id, "", str(folder))
