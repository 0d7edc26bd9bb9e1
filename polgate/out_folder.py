"""The folder for a check's reports, in which no earlier verdict can pass for this run's."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from polgate.errors import PolgateError
from polgate.home import home

SWEEP_FILES = ("sweep.md", "sweep.html", "sweep.json")
# Evidence stays until it is replaced: it may be the baseline.
_VERDICT_FILES = (
    "report.json", "report.md", "report.html", "junit.xml", "attestation.json", *SWEEP_FILES,
)  # fmt: skip
_EARLIER = ".earlier"
_PART = ".checkpoint"
"""Marks the subfolders that a sweep or the pytest plugin made. Any other is the user's."""


def set_aside(out: str | Path | None) -> None:
    """Before the input is read: bad input then neither shows an earlier verdict nor loses it."""
    if out:
        with _writing(Path(out)):
            folders = [Path(out), *(mark.parent for mark in Path(out).glob(f"*/{_PART}"))]
            files = (folder / name for folder in folders for name in _VERDICT_FILES)
            for file in filter(Path.is_file, files):
                file.replace(f"{file}{_EARLIER}")


def cleared(out: str | Path | None, *, probe: bool = True) -> Path:
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
    folder = Path(out) if out else home() / "runs" / name
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for file in _VERDICT_FILES:
            (folder / file).unlink(missing_ok=True)
            (folder / f"{file}{_EARLIER}").unlink(missing_ok=True)
        (folder / _PART).unlink(missing_ok=True)
        if probe:
            tempfile.TemporaryFile(dir=folder).close()
    return folder


def mark_as_part(folder: Path) -> None:
    """The next run into the folder above sets this one's verdict aside too."""
    with _writing(folder):
        (folder / _PART).touch()


def mark_unchecked(folder: Path, junit: bytes) -> None:
    """For a sweep's checkpoint that has no verdict, which a glob of reports would pass over."""
    mark_as_part(folder)
    with _writing(folder):
        (folder / "junit.xml").write_bytes(junit)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PolgateError(
            f"Cannot write reports to {folder}: {error.strerror}. Choose another folder."
        ) from error
