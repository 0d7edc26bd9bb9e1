"""Where a suite's data comes from: the package, its authors' repository, or a user's file."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import Field, TypeAdapter

from polgate.documents import read_document
from polgate.errors import PolgateError
from polgate.home import home
from polgate.policy.fields import PolicyPath
from polgate.values import file_digest

BUILTIN = Path(__file__).parents[1] / "data"

T = TypeVar("T")
PublishedOrPath = Annotated[
    Literal["builtin", "published"] | PolicyPath, Field(union_mode="left_to_right")
]


def locate(setting: str | Path, builtin: str, published: "Published | None" = None) -> Path:
    """The file that a setting names. `builtin` is the name of the one in `data/`."""
    if setting == "published" and published:
        return published.fetch()
    return BUILTIN / builtin if setting == "builtin" else Path(setting)


def document(name: str, shape: type[T]) -> Callable[[], T]:
    """A file of `data/`, which is read on first use."""
    return cache(lambda: TypeAdapter(shape).validate_python(read_document(BUILTIN / name)))


def source_name(path: Path) -> str:
    """As a report names it."""
    return f"builtin:{path.name}" if path.parent == BUILTIN else str(path)


@dataclass(frozen=True)
class Published:
    """A file that other people made. It is downloaded from a pinned commit, never shipped."""

    repository: str
    commit: str
    path: str
    sha256: str

    def fetch(self) -> Path:
        from urllib.request import urlopen

        file = home() / "published" / Path(self.path).name
        if file.exists() and file_digest(file) == self.sha256:
            return file
        url = f"https://raw.githubusercontent.com/{self.repository}/{self.commit}/{self.path}"
        try:
            with urlopen(url, timeout=30) as response:
                content = response.read()
        except OSError as error:
            raise PolgateError(
                f"Cannot download {url}: {error}. Without a network, save that file as {file}."
            ) from error
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise PolgateError(f"{url} is not the published file: its SHA-256 differs.")
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
        return file
