"""From what a user types (a folder, a run id, a record's digest) to a record's files."""

import re
import shutil
import tempfile
from pathlib import Path

from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.store.reading import Reader, open_reader
from polgate.governance.store.search import Run
from polgate.home import home

RECORD_NAME = re.compile(r"\s*(?:runs:/)?(?:sha256:)?([0-9a-f]{12,64})/*\s*", re.IGNORECASE)
"""A run id, or at least 12 characters of a record's digest."""


def fetch_record(dir_or_run: str) -> Path:
    """A folder with the record's files. They are not verified."""
    if Path(dir_or_run).is_dir():
        return Path(dir_or_run)
    name, reader = record_name(dir_or_run), open_reader()
    if (run := find_run(reader, name)) is None:
        raise PolgateError(f"MLflow at {tracking.address()} has no run or record {dir_or_run}.")
    kept = home() / "fetched" / run.id
    kept.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        copy = reader.fetch(run, Path(scratch, "record"))
        shutil.rmtree(kept, ignore_errors=True)
        return copy.folder.rename(kept)


def record_name(typed: str) -> str:
    if not (found := RECORD_NAME.fullmatch(typed)):
        raise PolgateError(
            f"{typed!r} is not a folder, an MLflow run id or the digest of a record. "
            "`polgate history` lists the records."
        )
    return found[1].lower()


def find_run(reader: Reader, name: str) -> Run | None:
    """An attempt that was cut off may have left an unfinished run beside the record's own."""
    return max(reader.named(record_name(name)), key=lambda run: run.finished, default=None)
