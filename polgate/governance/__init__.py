"""Signed records in MLflow, their verification, and the guarded registry."""

from polgate.governance import tracking
from polgate.governance.fetching import fetch_record
from polgate.governance.recording import Receipt, preflight, record
from polgate.governance.registry import register, resolve_version
from polgate.governance.tracking import RecordError

__all__ = [
    "Receipt",
    "RecordError",
    "fetch_record",
    "preflight",
    "record",
    "register",
    "resolve_version",
    "tracking",
]
