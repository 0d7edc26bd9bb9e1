"""What `polgate watch` is told."""

import re
from dataclasses import dataclass, field

from polgate.errors import PolgateError

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


@dataclass(frozen=True)
class Settings:
    """Times are in seconds."""

    policy: str
    names: tuple[str, ...] = ()
    alias: str = "champion"
    hosted: tuple[str, ...] = ()
    every: float = 86400
    interval: float = 60
    timeout: float = 6 * 3600
    memory_gib: float | None = None
    workers: int = 2
    webhook: str | None = field(default=None, repr=False)


def seconds(option: str, text: str) -> float:
    parts = re.fullmatch(r"(\d+(?:\.\d+)?) *([smhd])", text.strip().lower())
    if not parts or not float(parts[1]):
        raise PolgateError(f"{option} {text}: write a time with its unit, such as 30s, 6h or 1d.")
    return float(parts[1]) * _UNITS[parts[2]]
