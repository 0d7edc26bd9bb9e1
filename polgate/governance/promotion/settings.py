"""The system prompt and sampling under which a policy judges a registered model."""

from pathlib import Path

from polgate.governance.registry import Version
from polgate.governance.signing.statements import Model
from polgate.models import weights_digest
from polgate.models.weights import possible_digests
from polgate.policy import LoadedPolicy
from polgate.policy.roles import instruments
from polgate.policy.schema import WEIGHTS, ModelSpec


def specs_for(loaded: LoadedPolicy, version: Version) -> list[ModelSpec]:
    """The settings that count as the policy's own for this version, the likeliest first.

    Entries of `models` that name the registered model decide. Without one, the policy's
    `sampling` does, or any entry for local weights: a checkpoint is often gated before it is
    registered. An interviewer's or a judge's system prompt is not one that the model ships with.
    """
    policy = loaded.policy
    others = set(instruments(loaded)) - {policy.baseline}
    entries = [spec for key, spec in policy.models.items() if key not in others]
    prefixes = (f"models:/{version.name}/", f"models:/{version.name}@")
    own = [spec for spec in entries if spec.model.startswith(prefixes)]
    own.sort(key=lambda spec: spec.model != str(version))
    local = [spec for spec in entries if spec.model.startswith(WEIGHTS) and not spec.api_base]
    return [
        policy.spec(spec.model_copy(update={"model": str(version)}))
        for spec in own or [ModelSpec(model=str(version)), *local]
    ]


def identities(loaded: LoadedPolicy, version: Version, folder: Path) -> list[Model]:
    """Under each of `specs_for`, on any machine. `folder` holds what is behind the version now."""
    content = weights_digest(folder)
    return [
        Model(reference=str(version), kind="weights", digest=digest, content=content)
        for spec in specs_for(loaded, version)
        for digest in possible_digests(content, spec)
    ]
