"""The policy: what a model must show before it ships."""

from polgate.policy.loader import LoadedPolicy, load_policy
from polgate.policy.schema import Policy

__all__ = ["LoadedPolicy", "Policy", "load_policy"]
