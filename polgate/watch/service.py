"""The loop: read the registry and the records, announce what is new, start what is due."""

import time
from dataclasses import dataclass, field

from polgate.checking import read_policy
from polgate.errors import PolgateError
from polgate.governance import preflight, registry, tracking
from polgate.governance.signing import keys
from polgate.governance.signing.statements import Check
from polgate.governance.store import waiting
from polgate.governance.store.trail import read_trail
from polgate.governance.tracking import Client
from polgate.policy import LoadedPolicy
from polgate.values import digest
from polgate.watch import events, news, subjects
from polgate.watch.events import Announcer, Event, log
from polgate.watch.health import Health
from polgate.watch.job import Ending, Job
from polgate.watch.schedule import WATCHED, Schedule
from polgate.watch.settings import Settings
from polgate.watch.subjects import Subject
from polgate.watch.worker import Worker

_TICK = 0.2
_NOTE_LENGTH = 2000


@dataclass
class Service:
    settings: Settings
    health: Health
    _running: dict[str, Worker] = field(default_factory=dict)
    _ended: dict[str, Ending] = field(default_factory=dict)
    """Until MLflow has taken note of them."""
    _announcer: Announcer = field(init=False)

    def prepare(self) -> None:
        """Refuse at the start what no later poll could get past."""
        if not self.settings.names and not self.settings.hosted:
            raise PolgateError("Nothing to watch. Name a registered model, or give --hosted.")
        registry.require_alias_name(self.settings.alias)
        if self.settings.webhook:
            events.require_address(self.settings.webhook)
        preflight(self._policy().policy)
        keys.trusted_keys()

    def run(self, *, once: bool = False) -> None:
        """With `once`, until nothing is due; else until interrupted."""
        next_poll = 0.0
        try:
            while True:
                if self._reap() or time.monotonic() >= next_poll:
                    errors = self._poll()
                    self.health.polled(well=not errors)
                    self.health.running = len(self._running)
                    next_poll = time.monotonic() + self.settings.interval
                    if once and not self._running:
                        if errors:
                            raise PolgateError(" ".join(errors))
                        return
                time.sleep(_TICK)
        finally:
            for worker in self._running.values():
                worker.stop()

    def _policy(self) -> LoadedPolicy:
        """Read at every poll, so that a new waiver needs no restart."""
        return read_policy(self.settings.policy, baseline_given=not self.settings.hosted)

    def _reap(self) -> bool:
        ended = {key: done for key, worker in self._running.items() if (done := worker.ending())}
        for key in ended:
            del self._running[key]
        self._ended |= ended
        return bool(ended)

    def _poll(self) -> list[str]:
        errors: list[str] = []
        due: list[tuple[Subject, Job]] = []
        self._announcer = Announcer(self.settings.webhook)
        try:
            policy, store = self._policy(), tracking.client()
            errors += waiting.deliver_all(store)
            unsent = [each.says for each in waiting.waiting().values()]
            experiment = tracking.experiment_id(policy.policy.record.experiment, store)
            trail = read_trail(policy.policy.record.experiment, keys.trusted_keys())
            schedule = Schedule(self.settings, policy, trail, time.time())
            notes = subjects.experiment_notes(store, experiment, "trail")
            self._announcer.announce(notes, "alert", news.trail_event(trail))
            for name in self.settings.names:
                try:
                    due += self._survey_model(store, name, schedule)
                except PolgateError as error:  # the other models are still watched
                    errors.append(f"{name}: {error}")
            for name in self.settings.hosted:
                notes = subjects.experiment_notes(store, experiment, digest(name)[:12])
                self._report(subject := Subject(name, name, notes), schedule)
                due += schedule.due_hosted(subject)
            busy = {says.tags.get(WATCHED) for says in unsent if isinstance(says, Check)}
            self._start([pair for pair in due if pair[0].key not in {*busy, *self._running}])
        except (PolgateError, OSError) as error:
            errors.append(str(error))
        for text in errors:
            log(Event("poll_failed", text, "error"))
        return errors

    def _survey_model(
        self, store: Client, name: str, schedule: Schedule
    ) -> list[tuple[Subject, Job]]:
        alias = self.settings.alias
        champion = registry.holder(store, name, alias)
        versions = subjects.versions(store, name)
        for subject in versions:
            self._report(subject, schedule)
        holder = next((subject for subject in versions if subject.version == champion), None)
        notes = subjects.model_notes(store, name, alias)
        self._announcer.announce(notes, "alert", news.alias_event(schedule, holder, name))
        if not notes["watched_after"].isdecimal():
            numbers = (subject.version.number for subject in versions if subject.version)
            notes.set(watched_after=max(numbers, key=int, default="0"))
        return list(schedule.due_versions(versions, champion, int(notes["watched_after"])))

    def _start(self, due: list[tuple[Subject, Job]]) -> None:
        # A version that took the whole service down with it goes to the back of the queue.
        due.sort(key=lambda pair: _attempts(pair[0]))
        for subject, job in due[: self.settings.workers - len(self._running)]:
            repairing = "true" if job.remediate else ""
            subject.notes.set(
                attempts=str(_attempts(subject) + 1), repairing=repairing, failed_at=""
            )
            self._running[subject.key] = Worker(job, self.settings)
            log(Event("checking", f"Checking {subject.reference}.", facts=news.about(subject)))

    def _report(self, subject: Subject, schedule: Schedule) -> None:
        notes = subject.notes
        if ending := self._ended.get(subject.key):
            error = (ending.error or "")[:_NOTE_LENGTH]
            notes.set(error=error, failed_at=str(schedule.now) if error else "", repairing="")
            if not error:
                notes.set(attempts="0", repair=(ending.repair or notes["repair"])[:_NOTE_LENGTH])
            del self._ended[subject.key]
        if records := schedule.records(subject):
            newest = records[-1]
            notes.set(verdict=newest.says.verdict, record=newest.digest, run=newest.run.id)
            self._announcer.announce(notes, "told_verdict", news.verdict_event(subject, newest))
        elif notes["error"] or notes["verdict"]:  # no record backs what the tag may say
            notes.set(verdict="error" if notes["error"] else "")
        self._announcer.announce(notes, "told_error", news.error_event(subject))
        self._announcer.announce(notes, "told_repair", news.repair_event(subject))


def _attempts(subject: Subject) -> int:
    return int(note) if (note := subject.notes["attempts"]).isdecimal() else 0
