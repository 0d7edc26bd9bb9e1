"""`GET /health`: 200 while polls succeed, 503 otherwise."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from polgate.errors import PolgateError


@dataclass
class Health:
    patience: float
    """Seconds without a good poll after which the service counts as stuck."""
    last_good: float | None = None
    failing: bool = False
    running: int = 0

    def polled(self, *, well: bool) -> None:
        self.failing = not well
        if well:
            self.last_good = time.monotonic()

    @property
    def status(self) -> str:
        if self.failing:
            return "failing"
        if self.last_good is None:
            return "starting"
        return "stuck" if time.monotonic() - self.last_good > self.patience else "ok"


@contextmanager
def serving(address: str, health: Health) -> Iterator[int]:
    """`address` is PORT or HOST:PORT. Yields the port."""

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            if self.path.partition("?")[0] != "/health":
                self.send_error(404)
                return
            status = health.status
            self.send_response(200 if status == "ok" else 503)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"status": status, "running": health.running}).encode())

        def log_message(self, format: str, *args: object) -> None:
            """Probes would drown the log."""

    host, _, port = address.rpartition(":")
    try:
        server = ThreadingHTTPServer((host or "127.0.0.1", int(port)), Handler)
    except (OSError, ValueError, OverflowError) as error:
        raise PolgateError(f"--health {address}: {error}. Give a free PORT or HOST:PORT.") from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server.server_address[1]
    finally:
        server.shutdown()
        server.server_close()
