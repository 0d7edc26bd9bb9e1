"""One real `mlflow server` for all tests, and a relay in front of it that can be cut.

POLGATE_TEST_STORE names its database, such as postgresql+psycopg://...; the default is SQLite.
"""

import os
import select
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import httpx

from polgate.libraries import library


class MlflowServer:
    def __init__(self, database=None):
        self._scratch = tempfile.TemporaryDirectory()
        folder = Path(self._scratch.name)
        self.database = database or f"sqlite:///{folder}/mlflow.db"
        self.artifacts = folder / "artifacts"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        options = {
            "--backend-store-uri": self.database,
            "--artifacts-destination": self.artifacts,
            "--port": self.port,
            "--workers": 1,
        }
        lean = {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", "MLFLOW_DISABLE_TELEMETRY": "true"}
        with (folder / "log").open("w") as log:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "mlflow",
                    "server",
                    *(f"{k}={v}" for k, v in options.items()),
                ],
                env=os.environ | lean,
                cwd=folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        while not self._answers():
            assert self._process.poll() is None, (folder / "log").read_text()
            time.sleep(0.2)

    def _answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/health").is_success

    def close(self):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._scratch.cleanup()

    def files(self, run_id):
        (folder,) = self.artifacts.glob(f"*/{run_id}/artifacts")
        return folder

    def purge(self, run_id):
        """What `mlflow gc` does, without the cost of its process."""
        stores = library("mlflow.store.tracking.sqlalchemy_store")
        store = stores.SqlAlchemyStore(self.database, self.artifacts.as_uri())
        store.delete_run(run_id)
        store._hard_delete_run(run_id)


@cache
def shared_server(config):
    server = MlflowServer(os.environ.get("POLGATE_TEST_STORE"))
    config.add_cleanup(server.close)
    return server


class Relay(socketserver.ThreadingTCPServer):
    """Drops every connection while `up` is false, or from a request that contains `cut_at`."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target, self.up, self.cut_at = port, True, None
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        relay = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.target)) as upstream:
            other = {self.request: upstream, upstream: self.request}
            while True:
                source = select.select(list(other), [], [])[0][0]
                data = source.recv(65536)
                if relay.cut_at and relay.cut_at in data:
                    relay.up, relay.cut_at = False, None
                if not data or not relay.up:
                    return
                other[source].sendall(data)
