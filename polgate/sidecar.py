"""Work in a second Python process, to keep a library's import out of this one's time or memory."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from errno import ECHILD
from pkgutil import resolve_name
from typing import TypeVar

T = TypeVar("T")
Process = subprocess.Popen[bytes]

_READY = b"polgate is ready\n"
_recorder: ContextVar[Process | None] = ContextVar("recorder", default=None)


@contextmanager
def importing_mlflow() -> Iterator[None]:
    """Beside a check, for its record: that import takes longer than a cached check does."""
    if _recorder.get() or "mlflow" in sys.modules:
        yield
        return
    with _started("polgate.governance.tracking:warm_up") as process:
        token = _recorder.set(process)
        try:
            yield
        finally:
            _recorder.reset(token)


def with_mlflow(work: Callable[[], T]) -> T:
    """In the process that has imported MLflow, or else in this one."""
    return work() if "mlflow" in sys.modules else _ask(_recorder.get(), work)


def apart(work: Callable[[], T]) -> T:
    """In a process of its own, with which the memory goes."""
    with _started() as process:
        return _ask(process, work)


@contextmanager
def _started(*preparations: str) -> Iterator[Process | None]:
    if (process := _start(preparations)) is None:
        yield None
        return
    try:
        yield process
    finally:
        process.kill()
        with suppress(BrokenPipeError), process:  # closes its pipes, and waits for it
            pass


def _start(preparations: tuple[str, ...]) -> Process | None:
    try:
        return subprocess.Popen(
            [sys.executable or "", "-P", "-m", __name__, *preparations],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # out of Ctrl-C's reach: an interrupted check is recorded too
        )
    except OSError:  # an embedded Python has no executable, and a container may be at its limit
        return None


def _ready(process: Process) -> bool:
    """Waits for it, and passes over whatever the site's Python prints as it starts."""
    assert process.stdout
    return any(line.endswith(_READY) for line in process.stdout) and process.poll() is None


def _ask(process: Process | None, work: Callable[[], T]) -> T:
    if process is None or not _ready(process):
        return work()
    assert process.stdin and process.stdout
    try:
        pickle.dump(work, process.stdin)
        process.stdin.flush()
        result: T | Exception = pickle.load(process.stdout)
    except (EOFError, BrokenPipeError):
        raise OSError(ECHILD, "polgate's second process was ended") from None
    if isinstance(result, Exception):
        raise result
    return result


def _serve(preparations: list[str]) -> None:
    results = os.dup(1)
    os.dup2(2, 1)  # whatever a library prints
    gc.disable()
    for name in preparations:
        resolve_name(name)()
    # These two errors say that the first process was killed.
    with suppress(EOFError, BrokenPipeError), os.fdopen(results, "wb") as pipe:
        while True:
            pipe.write(_READY)
            pipe.flush()
            work = pickle.load(sys.stdin.buffer)
            try:
                result = work()
            except Exception as error:
                result = error
            pickle.dump(result, pipe)


if __name__ == "__main__":
    _serve(sys.argv[1:])
