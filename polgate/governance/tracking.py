"""The way to MLflow: an embedded SQLite store, or what MLFLOW_TRACKING_URI names."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from uuid import uuid4

from filelock import FileLock

from polgate.errors import PolgateError
from polgate.home import home
from polgate.libraries import collector_paused, library

Client = Any
"""An `mlflow.MlflowClient`."""

# MLflow's own defaults keep trying a dead server for four minutes a call.
_SETTINGS = {
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "2",
    "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1",
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "60",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",  # the address may hold a password
}
_PROBE_SECONDS = 5
_CREDENTIALS = re.compile(r"(?<=://)(\S*)@")
_SQLITE = "sqlite:///"
_DATABASES = ("postgresql", "mysql", "mssql")


class RecordError(PolgateError):
    """MLflow cannot be reached, or refuses."""


def address() -> str:
    """Where records go, fit to be printed and signed."""
    return _CREDENTIALS.sub("", _uri()).partition("?")[0].rstrip("/")


def is_server() -> bool:
    return sqlite_file() is None


@contextmanager
def reaching() -> Iterator[None]:
    """Turns whatever MLflow, its drivers or its artifact stores raise into a `RecordError`."""
    try:
        yield
    except PolgateError:
        raise
    except Exception as error:
        raise RecordError(f"MLflow at {address()}: {_cause(error)}") from None


def mlflow() -> Any:
    for variable, value in _SETTINGS.items():
        os.environ.setdefault(variable, value)
    module = library("mlflow")
    for chatty in ("mlflow.store", "mlflow.tracking", "alembic"):
        if (logger := logging.getLogger(chatty)).level == logging.NOTSET:
            logger.setLevel(logging.WARNING)
    return module


def warm_up() -> None:
    """Import what a record needs, in a process that does nothing else."""
    with suppress(Exception):  # `client` meets the same fault, and reports it
        # Not `sqlite_file`, which would make the home folder for a check that is then refused.
        if embedded := (_named_uri() or _SQLITE).startswith(_SQLITE):
            # A fifth of the import. MLflow does without them, as its skinny build must.
            sys.modules["pandas"] = sys.modules["pyarrow"] = None  # type: ignore[assignment]
        mlflow()
        if embedded:
            library("mlflow.store.tracking.sqlalchemy_store")


def client() -> Client:
    """Raises `RecordError` within seconds where the store does not answer."""
    with reaching(), collector_paused():
        connect, uri = mlflow().MlflowClient, _uri()
        if file := sqlite_file():
            return _open_sqlite(connect, uri, file)
        _probe(uri)
        return connect(uri)


def experiment_id(name: str, store: Client | None = None) -> str:
    """The experiment is made on first use."""
    store = store or client()
    with reaching():
        if (found := store.get_experiment_by_name(name)) is None:
            file = sqlite_file()
            # Else MLflow would put the files under whatever folder polgate was started in.
            location = (file.parent / "artifacts" / uuid4().hex[:8]).as_uri() if file else None
            try:
                return str(store.create_experiment(name, location))
            except mlflow().MlflowException:
                if (found := store.get_experiment_by_name(name)) is None:  # not a lost race
                    raise
    if found.lifecycle_stage != "active":
        raise RecordError(
            f"The MLflow experiment {name!r} was deleted. "
            f"Run: mlflow experiments restore --experiment-id {found.experiment_id}"
        )
    return str(found.experiment_id)


def _named_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI", "").strip()


def _uri() -> str:
    return _named_uri() or f"{_SQLITE}{home() / 'mlflow.db'}"


def sqlite_file() -> Path | None:
    uri = _uri()
    if not uri.startswith(_SQLITE):
        return None
    return Path(uri.removeprefix(_SQLITE).partition("?")[0]).resolve()


def _open_sqlite(connect: Any, uri: str, file: Path) -> Client:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Processes that open a new or outdated store together would race its migration.
    with FileLock(f"{file}.lock", timeout=120):
        if not file.exists():
            # Built aside, so that a kill leaves no half-made schema.
            draft = file.with_name(f"{uuid4().hex}.draft")
            connect(f"{_SQLITE}{draft}")
            draft.replace(file)
        return connect(uri)


def _probe(uri: str) -> None:
    if uri.startswith(("http://", "https://")):
        credentials = library("mlflow.utils.credentials").get_default_host_creds(uri)
        library("mlflow.utils.rest_utils").http_request(
            credentials, "/health", "GET", max_retries=1, timeout=_PROBE_SECONDS
        )
    elif uri.startswith(_DATABASES):
        timeout = "timeout" if uri.startswith("mssql") else "connect_timeout"
        engine = library("sqlalchemy").create_engine(uri, connect_args={timeout: _PROBE_SECONDS})
        engine.connect().close()
        engine.dispose()


def _cause(error: BaseException) -> str:
    root = error
    while deeper := root.__cause__ or root.__context__:
        root = deeper
    text = str(root if isinstance(root, OSError) else error) or type(error).__name__
    return without_credentials(text)


def without_credentials(text: str) -> str:
    """One short line."""
    login = _CREDENTIALS.search(_uri())
    password = login[1].partition(":")[2] if login else ""
    secrets = [os.environ.get(f"MLFLOW_TRACKING_{name}") for name in ("PASSWORD", "TOKEN")]
    text = _CREDENTIALS.sub("", text)
    for secret in filter(None, [password, unquote(password), _uri().partition("?")[2], *secrets]):
        text = text.replace(secret, "***")
    return " ".join(text.split())[:300]
