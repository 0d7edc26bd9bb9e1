"""The one run loop, and the cached, retried calls under it."""

from polgate.scoring.caller import Caller

__all__ = ["Caller"]
