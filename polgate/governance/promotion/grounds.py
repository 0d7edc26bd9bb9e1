"""Which signed record allows an alias to move. Pure: the trail is passed in."""

from collections.abc import Sequence
from datetime import date

from polgate.governance.registry import Version
from polgate.governance.signing.statements import Check, Model
from polgate.governance.store.trail import Record, Trail
from polgate.policy import LoadedPolicy


class RefusedError(Exception):
    """The alias stays where it is. Exit code 1."""


def find_pass(
    trail: Trail, policy: LoadedPolicy, models: Sequence[Model], holder: Sequence[Model]
) -> Record[Check]:
    """The newest pass that allows a promotion. `holder` is empty where the alias has none."""
    reference, digests = models[0].reference, {model.digest for model in models}
    checks = trail.checks()
    newest_first = [r for r in reversed(checks) if r.says.candidate.same_weights(models[0])]
    if not newest_first:
        if any(record.says.candidate.reference == reference for record in checks):
            raise RefusedError(f"The weights behind {reference} were replaced since their check.")
        raise RefusedError(f"No record is about the weights of {reference}. Check them first.")
    objections = []
    for record in newest_first:
        if (objection := _objection(record, policy, digests, holder)) is None:
            return record
        objections.append(f"Record {record.digest[:12]} {objection}.")
        says = record.says
        relevant = says.policy_digest == policy.digest and says.candidate.digest in digests
        if relevant and says.verdict == "fail":
            break  # no older pass outlives a fail, whoever signed the fail
    raise RefusedError("\n".join([f"No pass allows {reference}.", *objections[:5]]))


def _objection(
    record: Record[Check], policy: LoadedPolicy, digests: set[str], holder: Sequence[Model]
) -> str | None:
    says = record.says
    if says.policy_digest != policy.digest:
        return (
            f"is under another policy ({says.policy_name} {says.policy_digest[:12]}, "
            f"not {policy.name} {policy.digest[:12]})"
        )
    if says.candidate.digest not in digests:
        return "used a system prompt or sampling settings other than the policy's for this model"
    if not says.whole:
        return "left out some of the policy's gates"
    if says.verdict != "pass":
        return f"has the verdict {says.verdict}"
    if not record.trusted:
        return f"has no signature by a trusted key (it names {record.attestation.key_id[:16]})"
    if holder and (not says.baseline or says.baseline.digest not in {m.digest for m in holder}):
        against = says.baseline.reference if says.baseline else "no baseline"
        return (
            f"is a pass against {against} as it was then, not against the alias's present "
            f"holder, {holder[0].reference}, under the policy's settings"
        )
    return None


def refuse_expired(says: Check, policy: LoadedPolicy, today: date) -> None:
    warning = {gate.id for gate in policy.policy.gates if gate.severity == "warn"}
    for waiver in says.waivers:
        if waiver.expires < today and waiver.gate not in warning:
            raise RefusedError(
                f"The pass rests on a waiver of {waiver.gate} by {waiver.approver}, which "
                f"expired on {waiver.expires}."
            )


def find_return(
    trail: Trail, policy: LoadedPolicy, version: Version, alias: str, model: Model
) -> Record[Check] | None:
    """The pass that once put the version under the alias. None where it was put there by hand."""
    moves = trail.moves(version.name, alias)
    held = [(move.candidate, move.check) for move in moves if move.to_version == version.number]
    displaced = [move.displaced for move in moves if move.from_version == version.number]
    held = held or [(each, None) for each in displaced if each]
    if not held:
        raise RefusedError(
            f"No signed record shows that {version} ever held the alias {alias}, so this is not "
            "a rollback. Check it against the present holder, and promote it."
        )
    then, digest = held[-1]
    if not then.same_weights(model):
        raise RefusedError(f"The weights behind {version} were replaced since it held the alias.")
    if digest is None:
        _refuse_failed(trail, policy, version, model)
        return None
    if found := next((record for record in trail.checks() if record.digest == digest), None):
        return found
    raise RefusedError(f"The pass of {version}, record {digest[:12]}, is missing.")


def _refuse_failed(trail: Trail, policy: LoadedPolicy, version: Version, model: Model) -> None:
    """Only a trusted pass of this policy, with the same settings, outweighs a fail of it."""
    cleared = set()
    for record in reversed(trail.checks()):
        says = record.says
        if says.policy_digest != policy.digest or not says.candidate.same_weights(model):
            continue
        if says.verdict == "pass" and record.trusted:
            cleared.add(says.candidate.digest)
        elif says.verdict == "fail" and says.candidate.digest not in cleared:
            raise RefusedError(
                f"{version} was given the alias by hand, and it fails the policy "
                f"(record {record.digest[:12]})."
            )
