"""The error that users see, and the two ways in which a call to a model goes wrong."""


class PolgateError(Exception):
    """Bad usage or input: what is wrong, where, and what to do. Exit code 2, no traceback."""


class CallError(Exception):
    """One call gave nothing usable. Unless another attempt mends it, it leaves a gap."""


class UnreadableError(CallError):
    """A reply came, but not in the form that was asked for."""


class TransientError(CallError):
    """A timeout, a dropped connection or a server fault: worth another attempt."""


class ThrottledError(TransientError):
    """The provider asks for fewer requests, and may say how many seconds to wait."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ReplicaError(TransientError):
    """One replica of a model failed, and another can take the call at once."""


class HaltError(Exception):
    """No further call can help (budget or quota spent, endpoint dead): the run is inconclusive."""
