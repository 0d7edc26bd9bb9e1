"""Evidence and a policy in, a verdict out. Pure: all gate statistics live here."""

from polgate.verdict.order import draw_order
from polgate.verdict.referee import Referee, decide

__all__ = ["Referee", "decide", "draw_order"]
