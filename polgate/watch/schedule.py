"""Which checks are due, from the signed records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from polgate.governance.ledger import Entry, Ledger
from polgate.governance.registry import Version
from polgate.governance.serving import specs_for
from polgate.governance.statements import Check
from polgate.policy import LoadedPolicy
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
    ledger: Ledger
    now: float

    @cached_property
    def _by_subject(self) -> dict[str, list[tuple[Entry, Check]]]:
        found = defaultdict(list)
        for entry, says in self.ledger.checks():
            if entry.trusted and WATCHED in says.tags:
                found[says.tags[WATCHED]].append((entry, says))
        return found

    def records(self, subject: Subject) -> list[tuple[Entry, Check]]:
        """The service's own checks of it, oldest first."""
        return self._by_subject.get(subject.key, [])

    def due_versions(
        self, subjects: Sequence[Subject], champion: Version | None
    ) -> Iterator[tuple[Subject, Job]]:
        """Contenders are newer than the champion, and are gated anew when it or the policy changes.

        An older version is gated once, and only if it was registered after watching began.
        """
        watching = False
        for subject in subjects:
            assert subject.version
            said = [says for _, says in self.records(subject)]
            watching = watching or bool(said or subject.notes["attempts"])
            contender = champion is None or int(subject.version.number) > int(champion.number)
            if contender:
                now = self.policy.digest, str(champion)
                current = [s for s in said if (s.policy_digest, s.tags.get(AGAINST)) == now]
            elif watching and subject.version != champion and not self._held(subject.version):
                current = said
            else:
                continue
            interrupted = bool(subject.notes["repairing"])
            if (self._unsettled(current) or interrupted) and self._rested(subject):
                # One repair a version, and none of a repair: each would be a new version again.
                first = interrupted or all(says.verdict != "fail" for says in said)
                wanted = self.policy.policy.remediation.on_failure and contender and first
                remediate = wanted and not subject.notes["repair_of"]
                yield subject, self._version_job(subject, champion, remediate)

    def due_hosted(self, subject: Subject) -> Iterator[tuple[Subject, Job]]:
        records = self.records(subject)
        newest = max((says.created.timestamp() for _, says in records), default=0)
        if self.now - newest >= self.settings.every and self._rested(subject):
            job = Job(
                policy=self.settings.policy,
                candidate=subject.reference,
                baseline=None,
                tags={WATCHED: subject.key},
                remediate=False,
            )
            yield subject, job

    def _version_job(self, subject: Subject, champion: Version | None, remediate: bool) -> Job:
        assert subject.version
        return Job(
            policy=self.settings.policy,
            candidate=specs_for(self.policy.policy, subject.version)[0],
            baseline=specs_for(self.policy.policy, champion)[0] if champion else None,
            tags={WATCHED: subject.key, AGAINST: str(champion)},
            remediate=remediate,
        )

    def _held(self, version: Version) -> bool:
        moves = self.ledger.moves(version.name, self.settings.alias)
        return any(version.number in (move.to_version, move.from_version) for move in moves)

    def _unsettled(self, said: Sequence[Check]) -> bool:
        """An inconclusive check is often an outage's doing, so it gets a few more tries."""
        if not said:
            return True
        if said[-1].verdict != "inconclusive" or len(said) >= _INCONCLUSIVE_TRIES:
            return False
        return self.now - said[-1].created.timestamp() >= self._pause(len(said))

    def _rested(self, subject: Subject) -> bool:
        """After an error. A note that is unreadable or from the future delays nothing."""
        try:
            waited = self.now - float(subject.notes["failed_at"])
            return not 0 <= waited < self._pause(int(subject.notes["attempts"]))
        except ValueError:
            return True

    def _pause(self, attempts: int) -> float:
        return min(self.settings.interval * 4.0 ** min(attempts, 20), _LONGEST_PAUSE)
