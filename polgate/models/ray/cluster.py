"""The cluster is named by the environment alone, so that no policy can send a run elsewhere."""

import logging
import os
import socket
from typing import Any
from urllib.parse import urlsplit

from polgate.errors import PolgateError
from polgate.libraries import library, require_extra

_SECONDS_TO_CONNECT = 10


def cluster_address() -> str:
    require_extra("ray", "A Ray cluster", "ray")
    address = os.environ.get("RAY_ADDRESS", "").strip()
    if address in ("", "local"):  # Ray would start a cluster of one machine
        raise PolgateError("Set RAY_ADDRESS to the head of a Ray cluster, such as 10.0.0.1:6379.")
    return address


def joined() -> Any:
    """The `ray` module, connected. A program that has called `ray.init` keeps its connection."""
    require_extra("ray", "A Ray cluster", "ray")
    ray = library("ray")
    if not ray.is_initialized():
        address = cluster_address()
        try:
            head = urlsplit(address if "://" in address else f"//{address}")
            if head.port:  # Ray itself would go on trying for many minutes
                socket.create_connection((head.hostname, head.port), _SECONDS_TO_CONNECT).close()
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, RuntimeError, ValueError) as error:
            raise PolgateError(f"Cannot join the Ray cluster in RAY_ADDRESS: {error}") from error
    return ray
