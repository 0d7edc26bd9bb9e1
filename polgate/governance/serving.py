"""The system prompt and sampling under which a policy judges a registered model."""

from polgate.governance.recording import judges
from polgate.governance.registry import Version, resolve_version
from polgate.governance.statements import Model
from polgate.models import weights_digest
from polgate.models.weights import possible_digests
from polgate.policy.schema import ModelSpec, Policy

_WEIGHTS = ("/", ".", "~", "hf:", "models:", "vllm:")


def specs_for(policy: Policy, version: Version) -> list[ModelSpec]:
    """The settings that count as the policy's own for this version, the likeliest first.

    Entries of `models` that name the registered model decide. Without one, the policy's
    `sampling` does, or any entry for local weights: a checkpoint is often gated before it is
    registered.
    """
    entries = [spec for key, spec in policy.models.items() if key not in judges(policy)]
    prefixes = (f"models:/{version.name}/", f"models:/{version.name}@")
    own = [spec for spec in entries if spec.model.startswith(prefixes)]
    own.sort(key=lambda spec: spec.model != str(version))
    local = [spec for spec in entries if spec.model.startswith(_WEIGHTS) and not spec.api_base]
    return [
        policy.spec(spec.model_copy(update={"model": str(version)}))
        for spec in own or [ModelSpec(model=str(version)), *local]
    ]


def identities(policy: Policy, version: Version) -> list[Model]:
    """Under each of `specs_for`, on any machine, from the files behind the version now."""
    content = weights_digest(resolve_version(str(version)))
    return [
        Model(reference=str(version), kind="weights", digest=digest, content=content)
        for spec in specs_for(policy, version)
        for digest in possible_digests(content, spec)
    ]
