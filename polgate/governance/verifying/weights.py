"""Which weights a reference names, by the digest that records hold."""

from pathlib import Path

from polgate.governance.registry import resolve_version
from polgate.models import open_model, weights_digest
from polgate.policy.schema import ModelSpec, Policy


def content_of(model: str, policy: Policy | None = None) -> str:
    """`model` is a reference, or a key of the policy's `models`."""
    spec = policy.spec(model) if policy else ModelSpec(model=model)
    # These two need no torch, which an auditor may not have installed.
    if spec.model.startswith("models:"):
        return weights_digest(resolve_version(spec.model))
    if Path(spec.model).is_dir() and not spec.api_base:
        return weights_digest(Path(spec.model))
    return open_model(spec).identity.content
