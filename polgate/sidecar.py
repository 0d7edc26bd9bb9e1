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

_recorder: ContextVar["subprocess.Popen[bytes] | None"] = ContextVar("recorder", default=None)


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
    process = _recorder.get()
    if process is None or process.poll() is not None or "mlflow" in sys.modules:
        return work()
    return _ask(process, work)


def apart(work: Callable[[], T]) -> T:
    """In a process of its own, with which the memory goes."""
    with _started() as process:
        return _ask(process, work)


@contextmanager
def _started(*preparations: str) -> Iterator["subprocess.Popen[bytes]"]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *preparations],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        start_new_session=True,  # Ctrl-C must not reach it: an interrupted check is recorded too
    )
    try:
        yield process
    finally:
        process.kill()
        with suppress(BrokenPipeError), process:  # closes its pipes, and waits for it
            pass


def _ask(process: "subprocess.Popen[bytes]", work: Callable[[], T]) -> T:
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
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints
    gc.disable()
    for name in preparations:
        resolve_name(name)()
    with suppress(EOFError, BrokenPipeError):  # the first process was killed
        while work := pickle.load(sys.stdin.buffer):
            try:
                result = work()
            except Exception as error:
                result = error
            pickle.dump(result, results)
            results.flush()


if __name__ == "__main__":
    _serve(sys.argv[1:])
