"""A policy, read against the suites that are installed."""

from pathlib import Path

from polgate.policy import LoadedPolicy, load_policy
from polgate.suites import catalogue


def read_policy(
    path: str | Path, baseline_given: bool = False, confine: Path | None = None
) -> LoadedPolicy:
    return load_policy(path, catalogue(), baseline_given=baseline_given, confine=confine)
