"""Keeps a large run's answers on disk, so that its memory does not grow with their length."""

import os
import tempfile
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import IO

from polgate.evidence import Evidence
from polgate.home import home

IN_MEMORY = 16_000_000
"""Characters. A run with fewer opens no file."""


class Shelf:
    """Its file has no name, and goes with the last row that needs it."""

    def __init__(self) -> None:
        self._seen = 0
        self._lock = threading.Lock()

    def stow(self, row: Evidence) -> None:
        """The row reads the same afterwards."""
        baseline = row.baseline if row.baseline is not row.candidate else None
        for exchange in row.candidate.exchanges + (baseline.exchanges if baseline else ()):
            self._seen += len(answer := exchange.answer or "")
            if answer and self._seen > IN_MEMORY:
                with suppress(OSError):  # it stays in memory, and the cache reports the full disk
                    exchange.release_answer(self._write(answer))

    def _read(self, start: int, size: int) -> str:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size).decode()

    def _write(self, answer: str) -> Callable[[], str]:
        data = answer.encode()
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            if self._file.write(data) < len(data):
                raise OSError
        return partial(self._read, start, len(data))

    @cached_property
    def _file(self) -> IO[bytes]:
        # Not in the system's folder for such files, which is often memory itself.
        file = tempfile.TemporaryFile(buffering=0, dir=home())  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file
