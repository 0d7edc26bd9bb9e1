"""What a policy's model references stand for: an instrument, weights or a served model."""

from polgate.policy.loader import LoadedPolicy
from polgate.policy.references import BUILT_IN_JUDGES, judges_of
from polgate.policy.schema import WEIGHTS, ModelSpec


def instruments(loaded: LoadedPolicy) -> list[str]:
    """Every reference to a model that measures or teaches, and is not itself judged."""
    repair = loaded.policy.remediation
    named = (*judges_of(loaded.policy), *loaded.in_suites.values(), repair.judge, repair.writer)
    return [each for each in dict.fromkeys(named) if each and each not in BUILT_IN_JUDGES]


def asked_anew(spec: ModelSpec) -> ModelSpec:
    """A served model without its `revision`, so that no earlier answer stands in for it."""
    return spec if spec.model.startswith(WEIGHTS) else spec.model_copy(update={"revision": None})
