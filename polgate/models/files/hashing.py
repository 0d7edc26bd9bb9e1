"""Digests of weight files, remembered for as long as a file is provably untouched."""

import time
from contextlib import suppress
from pathlib import Path

from polgate.home import home
from polgate.values import digest, file_digest

_WORTH_REMEMBERING = 16 * 2**20
_CLOCK_TICK = 2.0
"""Seconds. Some file systems give two writes this close together the same time."""


def remembered_digest(path: Path) -> str:
    stat = path.stat()
    if stat.st_size < _WORTH_REMEMBERING or time.time() - stat.st_ctime < _CLOCK_TICK:
        return file_digest(path)
    # A copy can preserve size and mtime, but no write can preserve ctime.
    stamp = stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
    note = home() / "digests" / digest(str(path.resolve()), stamp)
    with suppress(OSError, ValueError):
        content, check = note.read_text().split()
        if check == digest(content, note.name):
            return content
    content = file_digest(path)
    with suppress(OSError):  # without the note, the next run is only slower
        note.parent.mkdir(exist_ok=True)
        note.write_text(f"{content} {digest(content, note.name)}")
    return content
