"""The events that the records and the notes call for. Each is None where there is no news."""

from polgate.governance.registry import Version
from polgate.governance.signing.statements import Check
from polgate.governance.store.trail import Record, Trail
from polgate.watch.events import Event
from polgate.watch.schedule import Schedule
from polgate.watch.subjects import Subject

_PROMOTION_SECONDS = 60
"""`promote` signs a move a moment before it makes it."""


def about(subject: Subject) -> dict[str, str]:
    return {"model": subject.reference}


def error_event(subject: Subject) -> Event | None:
    if not (error := subject.notes["error"]):
        return None
    return Event("check_failed", f"{subject.reference}: {error}", "error", about(subject))


def repair_event(subject: Subject) -> Event | None:
    if not (repair := subject.notes["repair"]):
        return None
    return Event("repair", f"{subject.reference}: {repair}", facts=about(subject))


def trail_event(trail: Trail) -> Event | None:
    return Event("trail_broken", " ".join(trail.problems[:5]), "error") if trail.problems else None


def verdict_event(subject: Subject, record: Record[Check]) -> Event:
    says = record.says
    against = says.baseline.reference if says.baseline else ""
    gates = ", ".join(gate.id for gate in says.gates if gate.status in ("fail", "inconclusive"))
    waived = ", ".join(waiver.gate for waiver in says.waivers)
    text = f"{subject.reference}: {says.verdict}" + (f" against {against}." if against else ".")
    text += f" Not met: {gates}." * bool(gates) + f" Waived: {waived}." * bool(waived)
    facts = {
        "model": subject.reference,
        "verdict": says.verdict,
        "baseline": against,
        "policy": says.policy_digest,
        "record": record.digest,
        "run": record.run.id,
    }
    return Event("gated", text, "info" if says.verdict == "pass" else "warning", facts)


def alias_event(schedule: Schedule, holder: Subject | None, name: str) -> Event | None:
    """None where the alias is where the last signed move put it."""
    alias = schedule.settings.alias
    last = schedule.trail.last_move(name, alias)
    number = holder.version.number if holder and holder.version else None
    if last is None and holder is None:
        return None
    if last:
        under_way = 0 <= schedule.now - last.created.timestamp() < _PROMOTION_SECONDS
        if number == last.to_version or (under_way and number == last.from_version):
            return None
    facts = {"model": f"models:/{name}@{alias}", "holder": holder.reference if holder else ""}
    if last:
        facts["expected"] = str(Version(name, last.to_version))
    if holder is None:
        return Event("alias_removed", f"{name}@{alias} was removed.", "error", facts)
    records = schedule.records(holder)
    if records and records[-1].says.verdict == "pass":
        text = f"{name}@{alias} is at version {number}, which passed, but no promotion is signed."
        return Event("alias_moved_by_hand", text, "warning", facts)
    text = f"{name}@{alias} was moved to version {number} without a pass."
    return Event("alias_moved_without_pass", text, "error", facts)
