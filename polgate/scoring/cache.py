"""Replies on disk. Each is committed as it arrives, so a kill loses only the calls in flight."""

import sqlite3
import uuid
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from polgate.errors import HaltError

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS replies (
    key TEXT PRIMARY KEY, reply BLOB, checksum INTEGER, writer TEXT, scope TEXT);
CREATE INDEX IF NOT EXISTS written ON replies (writer);
CREATE INDEX IF NOT EXISTS scoped ON replies (scope) WHERE scope IS NOT NULL;
CREATE TABLE IF NOT EXISTS unfinished (models TEXT PRIMARY KEY, scope TEXT);
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Entry(NamedTuple):
    reply: bytes
    writer: str
    """The run that stored it, or a later one that found its judge unchanged."""


class Cache:
    """Safe for several processes. A damaged entry is a miss; a damaged file is set aside."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "cache-v1.sqlite"
        self.run = uuid.uuid4().hex
        self.was_damaged = False
        self._connection: sqlite3.Connection | None = None
        self._inode = 0

    def get(self, key: str) -> Entry | None:
        query = "SELECT CAST(reply AS BLOB), checksum, writer FROM replies WHERE key = ?"
        row = self._execute(query, key)
        if row and row[0] and row[1] == _checksum(key, row[0]):
            return Entry(row[0], row[2])
        return None

    def put(self, key: str, reply: bytes, writer: str, scope: str | None) -> None:
        values = (key, reply, _checksum(key, reply), writer, scope)
        self._execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?, ?)", *values)

    def drop(self, key: str) -> None:
        self._execute("DELETE FROM replies WHERE key = ?", key)

    def adopt(self, earlier: str, writer: str) -> None:
        self._execute("UPDATE replies SET writer = ? WHERE writer = ?", writer, earlier)

    def open_scope(self, models: str, resume: bool) -> str:
        """The scope for answers that only this run, or one that resumes it, may reuse."""
        row = self._execute("SELECT scope FROM unfinished WHERE models = ?", models)
        scope = row[0] if row and resume else self.run
        self._execute("INSERT OR REPLACE INTO unfinished VALUES (?, ?)", models, scope)
        return scope

    def close_scope(self, scope: str) -> None:
        self._execute("DELETE FROM unfinished WHERE scope = ?", scope)
        self._execute("DELETE FROM replies WHERE scope = ?", scope)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _execute(self, query: str, *values: object) -> Any:
        try:
            try:
                return self._connect().execute(query, values).fetchone()
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
                self._set_aside()
                return self._connect().execute(query, values).fetchone()
        except (sqlite3.Error, OSError) as error:
            raise HaltError(f"The cache {self.path} cannot be used: {error}.") from error

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            with self._lock():  # SQLite does not wait for its turn to switch a new file to WAL
                self._connection = sqlite3.connect(self.path, timeout=60, isolation_level=None)
                self._connection.text_factory = lambda text: text.decode(errors="replace")
                self._inode = self.path.stat().st_ino
                self._connection.executescript(_SCHEMA)
        return self._connection

    def _set_aside(self) -> None:
        self.close()
        self.was_damaged = True
        with self._lock():
            if not self.path.exists() or self.path.stat().st_ino != self._inode:
                return  # another run got there first
            for file in self.path.parent.glob(f"{self.path.name}*"):
                file.replace(file.with_name(f"damaged-{file.name}"))

    def _lock(self) -> FileLock:
        return FileLock(self.path.with_suffix(".lock"))


def _checksum(key: str, reply: bytes) -> int:
    return zlib.crc32(reply, zlib.crc32(key.encode()))
