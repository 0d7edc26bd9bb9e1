"""Where a suite's data comes from: the package, its authors' repository, or a user's file."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from polgate.errors import PolgateError
from polgate.home import home
from polgate.values import file_digest

BUILTIN = Path(__file__).parent / "data"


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
