"""Which of a served model's addresses gets the next call."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from polgate.errors import ReplicaError, TransientError

LONGEST_REST = 30.0
"""Seconds between tries of a replica that goes on failing."""


@dataclass
class _Replica:
    address: str | None
    flying: int = 0
    calls: int = 0
    rest: float = 0
    """Seconds. Zero while it answers."""
    failed_at: float = 0

    @property
    def resting(self) -> bool:
        """One that has failed is tried again by a single call."""
        return bool(self.rest) and (
            self.flying > 0 or time.monotonic() < self.failed_at + self.rest
        )


class Replicas:
    def __init__(self, addresses: Sequence[str | None]) -> None:
        self._replicas = [_Replica(address) for address in addresses]

    @contextmanager
    def lease(self) -> Iterator[str | None]:
        """The address with the fewest calls in flight, for one attempt."""
        replica = min(self._replicas, key=lambda each: (each.resting, each.flying, each.calls))
        started = time.monotonic()
        replica.flying += 1
        replica.calls += 1
        try:
            yield replica.address
        except TransientError as error:
            if started >= replica.failed_at:  # one burst of failures counts once
                replica.rest = min(2 * replica.rest or 0.5, LONGEST_REST)
                replica.failed_at = time.monotonic()
            if any(not each.rest for each in self._replicas):
                raise ReplicaError(str(error)) from None
            raise
        else:
            replica.rest = 0
        finally:
            replica.flying -= 1
