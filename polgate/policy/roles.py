"""What a policy's model references stand for: a judge, another instrument, or weights."""

from polgate.policy.loader import LoadedPolicy
from polgate.policy.schema import ModelSpec, Policy

FOLDERS = (".", "/", "~")
WEIGHTS = (*FOLDERS, "hf:", "models:")
"""How the `model` of weights that polgate loads begins."""


def judges(policy: Policy) -> tuple[str, ...]:
    """The policy's judge, or the members of its panel."""
    return (policy.judge,) if isinstance(policy.judge, str) else policy.judge or ()


def instruments(loaded: LoadedPolicy) -> list[str]:
    """Every reference to a model that measures or teaches, and is not itself judged."""
    repair = loaded.policy.remediation
    named = (*judges(loaded.policy), *loaded.in_suites.values(), repair.judge, repair.writer)
    return [each for each in dict.fromkeys(named) if each and each not in ("local", "recorded")]


def asked_anew(spec: ModelSpec) -> ModelSpec:
    """A served model without its `revision`, so that no earlier answer stands in for it."""
    return spec if spec.model.startswith(WEIGHTS) else spec.model_copy(update={"revision": None})
