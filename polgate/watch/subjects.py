"""What is watched, with the service's notes on it, which are tags in MLflow.

Notes only say what was announced and when to try again. What has been gated is read from the
signed records, so an edited tag skips no version.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from polgate.governance import tracking
from polgate.governance.registry import Version
from polgate.governance.tracking import Client


@dataclass(frozen=True)
class Notes:
    _tags: dict[str, str]
    _write: Callable[[str, str], None]
    _prefix: str = "polgate."

    def __getitem__(self, name: str) -> str:
        return self._tags.get(self._prefix + name, "")

    def set(self, **notes: str) -> None:
        for name, value in notes.items():
            if self[name] != value:
                with tracking.reaching():
                    self._write(self._prefix + name, value)
                self._tags[self._prefix + name] = value


@dataclass(frozen=True)
class Subject:
    reference: str
    key: str
    """The reference, and for a version its time of birth: a name can be deleted and used again."""
    notes: Notes
    version: Version | None = None


def versions(store: Client, name: str) -> list[Subject]:
    """Those that are ready, oldest first."""
    quote = '"' if "'" in name else "'"
    found, token = [], None
    with tracking.reaching():
        while True:
            page = store.search_model_versions(f"name = {quote}{name}{quote}", page_token=token)
            found += [each for each in page if each.status == "READY"]
            if not (token := page.token):
                break
    subjects = []
    for each in sorted(found, key=lambda each: int(each.version)):
        version = Version(name, str(each.version))
        notes = Notes(dict(each.tags), partial(store.set_model_version_tag, name, version.number))
        key = f"{version} {each.creation_timestamp}"
        subjects.append(Subject(str(version), key, notes, version))
    return subjects


def model_notes(store: Client, name: str, alias: str) -> Notes:
    with tracking.reaching():
        tags = dict(store.get_registered_model(name).tags)
    return Notes(tags, partial(store.set_registered_model_tag, name), f"polgate.{alias}.")


def experiment_notes(store: Client, experiment_id: str, prefix: str) -> Notes:
    with tracking.reaching():
        tags = dict(store.get_experiment(experiment_id).tags)
    return Notes(tags, partial(store.set_experiment_tag, experiment_id), f"polgate.{prefix}.")
