"""Whether only the judge that trained a repair has passed it."""

from pathlib import Path

from polgate.governance.signing.statements import Check
from polgate.governance.store.trail import Trail
from polgate.models.files.layout import read_settings
from polgate.policy import Policy

MARK = "polgate-repair.json"
"""Beside the weights that remediation trained. It names the judge that gave the rewards."""
REPAIR_CHECK = "polgate.repair_check"
"""On a version that remediation made: the run of the check that it passed."""


def self_judged(
    trail: Trail, says: Check, policy: Policy, folder: Path, repair_run: str | None
) -> str | None:
    """What shows that the pass `says` is self-judged, or None. `folder` holds its weights.

    A second check by the same judge is no second opinion, though it carries no such mark.
    """
    marked = [
        record
        for record in trail.checks()
        if record.says.repair
        and (record.says.candidate.same_weights(says.candidate) or record.run.id == repair_run)
    ]
    for record in marked:
        other = record.says
        same_judge = other.judge_digest == says.judge_digest or _among(says, other.judge_models)
        if other.repair == "self-judged" and same_judge:
            return f"record {record.digest[:12]}"
    told = (record.says for record in marked if record.trusted)
    if any(each.repair == "self-judged" or each.judge_digest == says.judge_digest for each in told):
        return None
    # No record says how this judge stands to the repair: they may have gone with a CI runner.
    reward = read_settings(folder / MARK).get("reward_judge")
    if reward and _among(says, (policy.spec(str(reward)).model,)):
        return f"its {MARK} names {reward}"
    return None


def _among(says: Check, models: tuple[str, ...]) -> bool:
    return bool(says.judge_models) and set(says.judge_models) <= set(models)
