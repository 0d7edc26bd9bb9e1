"""A real Ray cluster of two nodes, on loopback. As a program, it lasts until its input ends."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

LOOPBACK = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this keeps Ray on 127.0.0.1
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_AUTH_MODE": "token",
    "RAY_enable_metrics_collection": "0",
    "RAY_prestart_worker_first_driver": "0",
    "RAY_enable_worker_prestart": "0",
}
# Ray reads these once, when it is imported, which any earlier test may do.
os.environ.update(LOOPBACK)
os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Node:
    def __init__(self, pids):
        self._roots = list(map(psutil.Process, pids))

    def processes(self):
        found = []
        for root in self._roots:
            with suppress(psutil.NoSuchProcess):
                found += [root, *root.children(recursive=True)]
        return found

    def replicas(self):
        found = []
        for process in self.processes():
            with suppress(psutil.Error):
                found += [process] * " ".join(process.cmdline()).startswith("ray::Host")
        return found

    def kill(self):
        """As a machine that loses its power."""
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()


@contextmanager
def cluster(monkeypatch):
    """Gives the worker node, with RAY_ADDRESS set to the head."""
    with ExitStack() as stack:
        # Short, because Ray keeps its sockets there.
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        monkeypatch.setenv("RAY_TMPDIR", folder)
        # Without this file, the head asks each cloud's metadata address where it is running, even
        # with usage statistics off.
        Path(folder, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        environment = os.environ | {
            "HOME": folder,
            "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(Path(__file__).parents[1]),
            "POLGATE_HOME": f"{folder}/home",
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [sys.executable, "-m", __name__]
        holder = stack.enter_context(
            subprocess.Popen(command, env=environment, cwd=folder, **pipes)
        )
        stack.callback(Node([holder.pid]).kill)
        address, worker = json.loads(holder.stdout.readline())
        monkeypatch.setenv("RAY_ADDRESS", address)
        stack.callback(lambda: "ray" in sys.modules and sys.modules["ray"].shutdown())
        yield Node(worker)


def _hold():
    from ray.cluster_utils import Cluster

    nodes = Cluster(enable_token_auth=True)
    each = {"num_cpus": 2, "node_ip_address": "127.0.0.1"}
    nodes.add_node(dashboard_host="127.0.0.1", dashboard_port=free_port(), **each)
    worker = nodes.add_node(**each)
    pids = [info.process.pid for infos in worker.all_processes.values() for info in infos]
    print(json.dumps([nodes.address, pids]), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    _hold()
