"""A real Ray cluster of two nodes, on loopback."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

LOOPBACK = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this keeps Ray on 127.0.0.1
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_AUTH_MODE": "token",
    "RAY_enable_metrics_collection": "0",
    "RAY_prestart_worker_first_driver": "0",
    "RAY_enable_worker_prestart": "0",
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Node:
    def __init__(self, folder, cpus, *arguments):
        tools = Path(sys.executable).parent
        # Without this file, the head asks each cloud's metadata address where it is running, even
        # with usage statistics off.
        (folder / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        environment = os.environ | {
            "HOME": str(folder),
            "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")),
            "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(Path(__file__).parents[1]),
            "POLGATE_HOME": str(folder / "home"),
            "PYTHONUNBUFFERED": "1",
        }
        command = [
            *(tools / "ray", "start", "--block", "--node-ip-address=127.0.0.1"),
            *(f"--num-cpus={cpus}", "--num-gpus=0", f"--object-store-memory={80 * 2**20}"),
            *("--min-worker-port=0", "--max-worker-port=0"),
            *(f"--dashboard-agent-listen-port={free_port()}", *arguments),
        ]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        self._process = psutil.Popen(command, env=environment, cwd=folder, **pipes)

    def wait(self):
        said = []
        for line in self._process.stdout:
            if "block forever" in line:
                return
            said.append(line)
        pytest.fail("".join(said))

    def replicas(self):
        found = []
        for child in self._process.children(recursive=True):
            with suppress(psutil.Error):
                found += [child] * " ".join(child.cmdline()).startswith("ray::Host")
        return found

    def kill(self):
        """As a machine that loses its power."""
        with suppress(psutil.NoSuchProcess):
            for process in [self._process, *self._process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._process.wait()
        self._process.stdout.close()


@contextmanager
def cluster(cpus=2):
    """The head and a worker, with RAY_ADDRESS set."""
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        # Short, because Ray keeps its sockets there.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        for name, value in {**LOOPBACK, "RAY_AUTH_TOKEN": secrets.token_hex(32)}.items():
            patch.setenv(name, value)
        patch.setenv("RAY_TMPDIR", str(folder))
        port, nodes = free_port(), []
        head = ["--head", f"--port={port}", "--dashboard-host=127.0.0.1"]
        head += [f"--dashboard-port={free_port()}", f"--ray-client-server-port={free_port()}"]
        for arguments in head, [f"--address=127.0.0.1:{port}"]:
            nodes.append(Node(folder, cpus, *arguments))
            stack.callback(nodes[-1].kill)
            nodes[-1].wait()
        patch.setenv("RAY_ADDRESS", f"127.0.0.1:{port}")
        stack.callback(lambda: "ray" in sys.modules and sys.modules["ray"].shutdown())
        yield nodes
