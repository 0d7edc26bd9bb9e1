"""Which checks are due, from the signed records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from polgate.governance.promotion.settings import specs_for
from polgate.governance.registry import Version
from polgate.governance.signing.statements import Check
from polgate.governance.store.trail import Record, Trail
from polgate.policy import LoadedPolicy
from polgate.policy.roles import asked_anew
from polgate.watch.job import Job
from polgate.watch.settings import Settings
from polgate.watch.subjects import Subject

WATCHED, AGAINST = "polgate.watched", "polgate.against"
_INCONCLUSIVE_TRIES = 3
_LONGEST_PAUSE = 3600.0


@dataclass(frozen=True)
class Schedule:
    settings: Settings
    policy: LoadedPolicy
    trail: Trail
    now: float

    @cached_property
    def _by_subject(self) -> dict[str, list[Record[Check]]]:
        found = defaultdict(list)
        for record in self.trail.checks():
            if record.trusted and WATCHED in record.says.tags:
                found[record.says.tags[WATCHED]].append(record)
        return found

    def records(self, subject: Subject) -> list[Record[Check]]:
        """The service's own checks of it, oldest first."""
        return self._by_subject.get(subject.key, [])

    def due_versions(
        self, subjects: Sequence[Subject], champion: Version | None, watched_after: int
    ) -> Iterator[tuple[Subject, Job]]:
        """Contenders are newer than the champion, and are gated anew when their terms change.

        Any other is gated once, and only if it was registered after watching began, which is
        after the version `watched_after` or one that the service has checked.
        """
        watching = False
        for subject in subjects:
            version = subject.version
            assert version
            said = [record.says for record in self.records(subject)]
            number = int(version.number)
            watching = watching or bool(said or subject.notes["attempts"]) or number > watched_after
            contender = champion is None or number > int(champion.number)
            against = self._displaced(version) if version == champion else champion
            if contender:
                current = [says for says in said if self._stands(says, champion)]
            elif watching and against and not self._held(version):
                current = said
            else:
                continue
            interrupted = bool(subject.notes["repairing"])
            if (self._unsettled(current, said) or interrupted) and self._rested(subject):
                # One repair a version, and none of a repair: each would be a new version again.
                first = interrupted or all(says.verdict != "fail" for says in said)
                wanted = self.policy.policy.remediation.on_failure and contender and first
                remediate = wanted and not subject.notes["repair_of"]
                yield subject, self._version_job(subject, against, remediate)

    def due_hosted(self, subject: Subject) -> Iterator[tuple[Subject, Job]]:
        records = self.records(subject)
        newest = max((record.says.created.timestamp() for record in records), default=0)
        if self.now - newest >= self.settings.every and self._rested(subject):
            entry = self.policy.policy.models.get(subject.reference)
            job = Job(
                policy=self.settings.policy,
                candidate=asked_anew(entry) if entry and entry.revision else subject.reference,
                baseline=None,
                tags={WATCHED: subject.key},
                remediate=False,
            )
            yield subject, job

    def _version_job(self, subject: Subject, against: Version | None, remediate: bool) -> Job:
        assert subject.version
        return Job(
            policy=self.settings.policy,
            candidate=specs_for(self.policy, subject.version)[0],
            baseline=specs_for(self.policy, against)[0] if against else None,
            tags={WATCHED: subject.key, AGAINST: str(against)},
            remediate=remediate,
        )

    def _stands(self, says: Check, champion: Version | None) -> bool:
        """Whether it is under today's policy, champion and waivers."""
        today = datetime.fromtimestamp(self.now, UTC).date()
        same = (says.policy_digest, says.tags.get(AGAINST)) == (self.policy.digest, str(champion))
        return same and all(waiver.expires >= today for waiver in says.waivers)

    def _displaced(self, champion: Version) -> Version | None:
        """Where the last signed move put the alias."""
        last = self.trail.last_move(champion.name, self.settings.alias)
        return Version(champion.name, last.to_version) if last else None

    def _held(self, version: Version) -> bool:
        moves = self.trail.moves(version.name, self.settings.alias)
        return any(version.number in (move.to_version, move.from_version) for move in moves)

    def _unsettled(self, current: Sequence[Check], said: Sequence[Check]) -> bool:
        """`current` are those of `said` that still count."""
        if not current:
            return True
        # The version's tag shows the newest, which may be under a waiver that was since withdrawn.
        overlaid = said[-1] is not current[-1]
        # An inconclusive check is often an outage's doing, so it gets a few more tries.
        again = said[-1].verdict == "inconclusive" and len(current) < _INCONCLUSIVE_TRIES
        rested = self.now - said[-1].created.timestamp() >= self._pause(len(current))
        return (overlaid or again) and rested

    def _rested(self, subject: Subject) -> bool:
        """After an error. A note that is unreadable or from the future delays nothing."""
        try:
            waited = self.now - float(subject.notes["failed_at"])
            return not 0 <= waited < self._pause(int(subject.notes["attempts"]))
        except ValueError:
            return True

    def _pause(self, attempts: int) -> float:
        return min(self.settings.interval * 4.0 ** min(attempts, 20), _LONGEST_PAUSE)
