"""What a run has spent, and how far it has come."""

from collections.abc import Collection

from polgate.values import Value


class Usage(Value):
    model_calls: int = 0
    judge_calls: int = 0
    cached_calls: int = 0
    retries: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    dollars: float = 0
    unpriced_calls: int = 0
    """Calls to a served model with no known price, which `dollars` leaves out."""
    seconds: float = 0


def total(parts: Collection[Usage]) -> Usage:
    return Usage(**{key: sum(getattr(part, key) for part in parts) for key in Usage.model_fields})


class Progress(Value):
    done: dict[str, int]
    """Items scored in this round, by suite."""
    total: dict[str, int]
    round: int
    usage: Usage
    replies: int = 0
    """To the calls in `usage`, which counts each when it is sent."""
    waiting: str = ""
    """The provider batches that are out."""
