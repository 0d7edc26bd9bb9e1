"""Move a registry alias, on the grounds of a verified record, and record the move."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from polgate.errors import PolgateError
from polgate.governance import registry, tracking
from polgate.governance.promotion import grounds, repairs, settings
from polgate.governance.promotion.grounds import RefusedError
from polgate.governance.recording import Receipt, append, staging
from polgate.governance.registry import Version
from polgate.governance.signing import keys
from polgate.governance.signing.keys import Trust
from polgate.governance.signing.origin import origin
from polgate.governance.signing.statements import Check, Model, Move
from polgate.governance.store.reading import open_reader
from polgate.governance.store.trail import Record, Trail, read_trail, settle
from polgate.governance.tracking import Client, RecordError
from polgate.governance.verifying.audits import audit_run
from polgate.home import home
from polgate.policy import LoadedPolicy


@dataclass(frozen=True)
class Promotion:
    move: Move
    receipt: Receipt | None
    """None where an earlier record had already made this move."""


def promote(
    reference: str,
    alias: str,
    policy: LoadedPolicy,
    trust: Trust,
    *,
    rollback: bool = False,
    reason: str = "",
) -> Promotion:
    """Raises `RefusedError`, and leaves the alias alone, unless the records allow the move."""
    keys.signing_key()
    registry.require_alias_name(alias)
    if rollback and not reason.strip():
        raise PolgateError("A rollback needs --reason, which goes into its record.")
    with FileLock(home() / "promote.lock"):
        store = tracking.client()
        version = registry.find_version(store, reference)
        holder = registry.holder(store, version.name, alias)
        folder = registry.resolve_version(str(version))
        models = settings.identities(policy, version, folder)
        held = _holder_identities(policy, holder, rollback)
        trail = _whole_trail(policy.policy.record.experiment, trust)
        last = trail.last_move(version.name, alias)
        settled = last and last.to_version == version.number and holder == version
        if last and settled and last.candidate.content == models[0].content:
            return Promotion(last, None)
        if rollback:
            found = grounds.find_return(trail, policy, version, alias, models[0])
        else:
            found = grounds.find_pass(trail, policy, models, held)
            if not policy.policy.remediation.allow_self_judged:
                _refuse_self_judged(store, trail, found.says, policy, version, folder)
        if found:
            grounds.refuse_expired(found.says, policy, datetime.now(UTC).date())
            _require_intact(found, trust)
        judged = found.says.candidate if found else models[0]
        move = Move(
            kind="rollback" if rollback else "promotion",
            store=tracking.address(),
            experiment=policy.policy.record.experiment,
            origin=origin(),
            candidate=judged.model_copy(update={"reference": str(version)}),
            policy_name=found.says.policy_name if found else policy.name,
            policy_digest=found.says.policy_digest if found else policy.digest,
            name=version.name,
            alias=alias,
            to_version=version.number,
            from_version=holder.number if holder else None,
            displaced=held[0] if held else None,
            check=found.digest if found else None,
            reason=reason,
        )
        return Promotion(move, _move(store, move, holder))


def _holder_identities(policy: LoadedPolicy, holder: Version | None, rollback: bool) -> list[Model]:
    if holder is None:
        return []
    try:
        return settings.identities(policy, holder, registry.resolve_version(str(holder)))
    except PolgateError:
        if rollback:  # a broken holder is a reason for one
            return []
        raise


def _whole_trail(experiment: str, trust: Trust) -> Trail:
    """Any record that is absent or altered could have been a newer fail."""
    if unsent := settle(experiment):
        raise RefusedError("\n".join(unsent))
    trail = read_trail(experiment, trust)
    if trail.problems:
        raise RefusedError("\n".join(["The audit trail is not intact.", *trail.problems]))
    return trail


def _refuse_self_judged(
    store: Client, trail: Trail, says: Check, policy: LoadedPolicy, version: Version, folder: Path
) -> None:
    with tracking.reaching():
        run = store.get_model_version(version.name, version.number).tags.get(repairs.REPAIR_CHECK)
    if sign := repairs.self_judged(trail, says, policy.policy, folder, run):
        raise RefusedError(
            f"These weights are a repair that only its own reward judge has passed ({sign}). "
            "Gate them with another judge, or set remediation.allow_self_judged in the policy."
        )


def _require_intact(record: Record[Check], trust: Trust) -> None:
    if problems := audit_run(open_reader(), record.run, trust).problems:
        heading = f"The pass, record {record.digest[:12]}, is not intact."
        raise RefusedError("\n".join([heading, *problems]))


def _move(store: Client, move: Move, holder: Version | None) -> Receipt:
    """The record comes first, so that no alias ever moves without one."""
    if registry.holder(store, move.name, move.alias) != holder:
        raise RefusedError(f"The alias {move.alias} moved while its records were being verified.")
    with staging() as folder:
        _, receipt = append(move, folder, may_wait=False)
    try:
        with tracking.reaching():
            store.set_registered_model_alias(move.name, move.alias, move.to_version)
    except RecordError as error:
        raise RecordError(
            f"The {move.kind} is signed (record {receipt.digest[:12]}), but the alias did not "
            f"move. {error}. Run the command again."
        ) from None
    return receipt
