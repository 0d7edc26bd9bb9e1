"""A vLLM process: orders come on standard input, and outcomes go to standard output."""

import atexit
import os
import queue
import shutil
import signal
import threading
import time
import traceback
from typing import BinaryIO

from polgate.errors import PolgateError
from polgate.libraries import library
from polgate.models.vllm.messages import STARTED, Launch, Order, Outcome

_GRACE = 10
"""Seconds for a clean end once polgate has gone."""


def main() -> None:
    orders, outcomes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # vLLM logs to standard output

    def tell(outcome: Outcome) -> None:
        outcomes.write(outcome.model_dump_json().encode() + b"\n")
        outcomes.flush()

    launch = Launch.model_validate_json(orders.readline())
    atexit.register(shutil.rmtree, launch.stage, ignore_errors=True)  # if polgate was killed
    inbox: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders, inbox), daemon=True).start()
    try:
        engine = library("polgate.models.vllm.engine").Engine(launch, tell)
    except Exception as error:  # the loaders share no error type
        traceback.print_exc()
        said = " ".join(str(error).split())[:400]
        cause = "" if isinstance(error, PolgateError) else f"vLLM cannot load {launch.base.base}: "
        tell(Outcome(id=STARTED, refusal=cause + said))
        return
    tell(Outcome(id=STARTED))
    while True:
        if engine.busy and inbox.empty():
            engine.step()
        elif order := inbox.get():
            engine.take(order)
        else:
            return


def _listen(orders: BinaryIO, inbox: "queue.SimpleQueue[Order | None]") -> None:
    """The input ends when polgate does, even by a kill, and no engine may outlive it."""
    try:
        for line in orders:
            inbox.put(Order.model_validate_json(line))
    finally:
        inbox.put(None)
        signal.alarm(_GRACE + 1)  # for an exit that hangs after Python has stopped this thread
        time.sleep(_GRACE)
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
