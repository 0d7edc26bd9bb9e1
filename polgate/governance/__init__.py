"""Signed records in MLflow, their verification, and the guarded registry.

Each part imports only those above it:

    signing      what a record says, its keys and its signature
    tracking     the way to MLflow
    store        records as runs: sent, kept waiting, read back as an audit trail
    flavour      MLflow's layout of a transformers model, made a plain checkpoint
    registry     model versions as folders of weights
    recording    a check's reports in, a signed and stored record out
    verifying    `polgate verify`
    promotion    `polgate promote`
    history      `polgate history` and `polgate export`
"""

from polgate.governance import tracking
from polgate.governance.recording import Receipt, preflight, record
from polgate.governance.registry import register, resolve_version
from polgate.governance.store.fetching import fetch_record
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
