"""Run a job: in this process, or in several through accelerate."""

import socket
import subprocess
import sys

from polgate.errors import HaltError
from polgate.libraries import library
from polgate.remediation.job import Job

TRAINER = "polgate.remediation.trainer"


def run_job(job: Job) -> None:
    # vLLM gives its GPU memory back only when its process ends, and the second gate needs it.
    if job.recipe.processes == 1 and not job.recipe.vllm:
        library(TRAINER).train(job)
        return
    job.stopped.unlink(missing_ok=True)
    with subprocess.Popen(command(job)) as launcher:
        try:
            code = launcher.wait()
        finally:
            launcher.terminate()  # which it passes on to its workers, unlike a kill
    if job.stopped.exists():
        raise HaltError(job.stopped.read_text(encoding="utf-8"))
    if code:
        raise HaltError(f"Training ended with exit code {code}; its output is above.")


def command(job: Job) -> list[str]:
    processes = job.recipe.processes
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    return [
        *(sys.executable, "-P", "-m", "accelerate.commands.launch", "--quiet"),
        # accelerate's name for its torch.distributed launcher, which also starts CPU processes.
        *(["--multi_gpu"] if processes > 1 else []),
        *("--num_processes", str(processes), "--num_machines", "1"),
        *("--main_process_ip", "127.0.0.1", "--main_process_port", str(port)),
        *("--mixed_precision", "no", "--dynamo_backend", "no"),
        *("--module", TRAINER, str(job.file)),
    ]
