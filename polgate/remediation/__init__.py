"""Political Consistency Training: a failed gate trains a repair, which is then gated itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from polgate.errors import PolgateError
from polgate.remediation.result import RepairResult

if TYPE_CHECKING:
    from polgate.checking import Result
    from polgate.policy import LoadedPolicy
    from polgate.policy.schema import ModelSpec

__all__ = ["RepairResult", "after_check"]


def after_check(
    result: Result,
    policy: LoadedPolicy,
    *,
    candidate: str | ModelSpec,
    baseline: str | ModelSpec | None,
    enabled: bool | None = None,
) -> RepairResult | None:
    """Repair a failed candidate if the policy, or `enabled`, says so. None if nothing is due.

    A repair that cannot be made is a result, not an error: the check's own verdict must stand.
    """
    wanted = policy.policy.remediation.on_failure if enabled is None else enabled
    if not wanted or result.report.verdict != "fail":
        return None
    from polgate.remediation.failure import from_result, is_repair
    from polgate.remediation.repair import repair

    if is_repair(result.report):
        reason = "The candidate is itself a repair. To train it further, run `polgate remediate`."
        return RepairResult(outcome="not_trained", reason=reason)
    try:
        return repair(from_result(result, policy, candidate, baseline), policy.policy.remediation)
    except (PolgateError, OSError) as error:
        return RepairResult(outcome="not_trained", reason=str(error))
