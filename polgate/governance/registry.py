"""Versions in MLflow's model registry, as folders of weights."""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from polgate.errors import PolgateError
from polgate.governance import tracking
from polgate.governance.flavour import plain_checkpoint
from polgate.governance.tracking import Client
from polgate.home import home
from polgate.values import digest, file_digest

_REFERENCE = re.compile(r"models:/(?P<name>[^/]+?)(?:/(?P<number>\d+)|@(?P<alias>[\w-]+))")
_KEEP_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Version:
    name: str
    number: str

    def __str__(self) -> str:
        return f"models:/{self.name}/{self.number}"


def find_version(store: Client, reference: str) -> Version:
    if not (parts := _REFERENCE.fullmatch(reference)):
        raise PolgateError(
            f"{reference!r} is not a registry version. Write models:/NAME/3 or models:/NAME@ALIAS."
        )
    name = parts["name"]
    if parts["alias"]:
        if found := holder(store, name, parts["alias"]):
            return found
        raise PolgateError(f"No version of {name!r} has the alias {parts['alias']!r}.")
    with tracking.reaching():
        return Version(name, str(store.get_model_version(name, parts["number"]).version))


def require_alias_name(alias: str) -> None:
    if not re.fullmatch(r"[\w-]{1,255}", alias) or re.fullmatch(r"(?i)latest|v\d+", alias):
        raise PolgateError(
            f"MLflow does not allow the alias {alias!r}. Use a word such as champion."
        )


def holder(store: Client, name: str, alias: str) -> Version | None:
    with tracking.reaching():
        number = store.get_registered_model(name).aliases.get(alias)
    return None if number is None else Version(name, str(number))


def resolve_version(reference: str) -> Path:
    """A folder with what is behind the version now.

    It is fetched every time, because a version's files can be replaced under the same number.
    """
    store = tracking.client()
    version = find_version(store, reference)
    shelf = home() / "registry"
    shelf.mkdir(exist_ok=True)
    _prune(shelf)
    with tempfile.TemporaryDirectory(dir=shelf) as scratch:
        with tracking.reaching():
            fetched = tracking.mlflow().artifacts.download_artifacts(
                store.get_model_version_download_uri(version.name, version.number),
                dst_path=scratch,
                tracking_uri=store.tracking_uri,
                registry_uri=os.environ.get("MLFLOW_REGISTRY_URI") or store.tracking_uri,
            )
        if not Path(fetched).is_dir() or not any(Path(fetched).iterdir()):
            raise PolgateError(
                f"{version} is not a folder of weights. Register a saved checkpoint."
            )
        folder = plain_checkpoint(Path(fetched))
        kept = shelf / _folder_digest(folder)[:32]
        if kept.exists() and _folder_digest(kept)[:32] != kept.name:
            shutil.rmtree(kept)
        with suppress(OSError):  # it is there already
            folder.rename(kept)
    os.utime(kept)
    return kept


def register(name: str, folder: Path, run_id: str, tags: Mapping[str, str]) -> str:
    """Log `folder` under the run, and make it the next version of `name`. No alias moves."""
    store = tracking.client()
    path = f"model-{_folder_digest(folder)[:12]}"
    with tracking.reaching():
        store.log_artifacts(run_id, str(folder), path)
        try:
            store.create_registered_model(name)
        except tracking.mlflow().MlflowException as error:
            if error.error_code != "RESOURCE_ALREADY_EXISTS":
                raise
        source = f"{store.get_run(run_id).info.artifact_uri}/{path}"
        return str(store.create_model_version(name, source, run_id, dict(tags)).version)


def _folder_digest(folder: Path) -> str:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return digest({file.relative_to(folder).as_posix(): file_digest(file) for file in files})


def _prune(shelf: Path) -> None:
    for folder in shelf.iterdir():
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < time.time() - _KEEP_SECONDS:
                shutil.rmtree(folder)
