"""What the service has to say: a line of JSON in its log, and a POST to its webhook."""

import html
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

import httpx

from polgate.errors import PolgateError
from polgate.values import digest
from polgate.watch.subjects import Notes

_WEBHOOK_SECONDS = 5


@dataclass(frozen=True)
class Event:
    event: str
    text: str
    level: Literal["info", "warning", "error"] = "info"
    facts: dict[str, str] = field(default_factory=dict)

    def document(self) -> dict[str, object]:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        head = {"version": 1, "time": now, "level": self.level, "event": self.event}
        return {**head, **self.facts, "text": self.text}


def log(event: Event) -> None:
    print(json.dumps(event.document()), flush=True)


def require_address(webhook: str) -> None:
    try:
        usable = (url := httpx.URL(webhook)).scheme in ("http", "https") and bool(url.host)
    except httpx.InvalidURL:
        usable = False
    if not usable:
        raise PolgateError("The webhook's address must start with https:// or http://.")


@dataclass
class Announcer:
    """For one poll. After a failure the webhook is left alone until the next."""

    webhook: str | None = field(repr=False)
    _down: bool = False

    def announce(self, notes: Notes, slot: str, event: Event | None) -> None:
        """Log an event once, and offer it to the webhook until that takes it."""
        mark = digest(event.event, event.text, event.facts)[:16] if event else ""
        if event and notes[slot] != mark:
            if notes[slot] != f"unsent {mark}":
                log(event)
            if self.webhook:
                self._down = self._down or not _post(self.webhook, event)
                mark = f"unsent {mark}" if self._down else mark
        notes.set(**{slot: mark})


def _post(webhook: str, event: Event) -> bool:
    """Whether it arrived. The address is often the credential, so no log line has it."""
    # Slack and its like show `text`, in which <...> would be a link or a mention.
    body = event.document() | {"text": html.escape(event.text, quote=False)}
    try:
        response = httpx.post(webhook, json=body, timeout=_WEBHOOK_SECONDS)
        cause = None if response.is_success else f"status {response.status_code}"
    except httpx.HTTPError as error:
        cause = type(error).__name__
    if cause:
        log(
            Event("webhook_failed", f"The webhook failed ({cause}). It will be retried.", "warning")
        )
    return cause is None
