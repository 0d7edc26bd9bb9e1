"""The cluster is named by the environment alone, so that no policy can send a run elsewhere."""

import logging
import os
import socket
import subprocess
import sys
from typing import Any, Literal
from urllib.parse import urlsplit

from polgate.errors import PolgateError
from polgate.libraries import library, require_extra

SECONDS_TO_JOIN = 45.0
_SECONDS_TO_CONNECT = 10


def joined() -> Any:
    """The `ray` module, connected. A program that has called `ray.init` keeps its connection."""
    require_extra("ray", "A Ray cluster", "ray")
    return library("ray") if library("ray").is_initialized() else _reach("driver")


def job_client() -> Any:
    require_extra("ray", "A Ray cluster", "ray")
    return _reach("jobs")


def _reach(role: Literal["driver", "jobs"]) -> Any:
    address = os.environ.get("RAY_ADDRESS", "").strip()
    if address in ("", "local"):  # Ray would start a cluster of one machine
        raise PolgateError("Set RAY_ADDRESS to the head of a Ray cluster, such as 10.0.0.1:6379.")
    try:
        _rehearse(role, address)
        return _connect(role, address)
    except (OSError, RuntimeError, ValueError) as error:
        raise PolgateError(f"Cannot join the Ray cluster in RAY_ADDRESS: {error}") from error


def _rehearse(role: str, address: str) -> None:
    """In a process that can be ended: Ray tries for many minutes, and cannot be interrupted."""
    head = urlsplit(address if "://" in address else f"//{address}")
    if head.port:
        socket.create_connection((head.hostname, head.port), _SECONDS_TO_CONNECT).close()
    command = [sys.executable, "-P", "-m", __name__, role, address]
    try:
        done = subprocess.run(command, capture_output=True, timeout=SECONDS_TO_JOIN)
    except subprocess.TimeoutExpired:
        raise TimeoutError(
            f"it did not let this machine join in {SECONDS_TO_JOIN:g} s. Check that the port is "
            "the head's (6379 by default), and that this machine is one of its nodes."
        ) from None
    if done.returncode:
        raise ConnectionError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])


def _connect(role: str, address: str) -> Any:
    if role == "jobs":
        return library("ray.job_submission").JobSubmissionClient(address)
    library("ray").init(address, log_to_driver=False, logging_level=logging.ERROR)
    return library("ray")


if __name__ == "__main__":
    try:
        _connect(*sys.argv[1:])
    except Exception as error:
        sys.exit(" ".join(str(error).split())[:600])
