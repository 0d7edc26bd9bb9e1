"""The `remediation` section of a policy."""

from polgate.values import Value


class Remediation(Value):
    on_failure: bool = False
    allow_self_judged: bool = False
    """Whether a repair that only its own reward judge has passed may be promoted."""
