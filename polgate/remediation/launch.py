"""Run a job: in this process, or in several through accelerate."""

import gc
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

from polgate.errors import HaltError, PolgateError
from polgate.libraries import library
from polgate.remediation.job import Job

TRAINER = "polgate.remediation.trainer"


def run_job(job: Job) -> None:
    # vLLM gives its GPU memory back only when its process ends, and the second gate needs it.
    if job.recipe.processes == 1 and not job.recipe.vllm:
        library(TRAINER).train(job)
        return
    job.stopped.unlink(missing_ok=True)
    gc.collect()
    library("torch").cuda.empty_cache()  # else this process keeps what the failed check used
    with subprocess.Popen(command(job), stdin=subprocess.PIPE) as launcher:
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
        *("--module", __name__, str(job.file)),
    ]


def _work(file: Path) -> None:
    """One of the processes that accelerate starts."""
    threading.Thread(target=_end_with_polgate, daemon=True).start()
    job = Job.model_validate_json(file.read_bytes())
    try:
        library(TRAINER).train(job)
    except (HaltError, PolgateError) as reason:
        job.stopped.write_text(str(reason), encoding="utf-8")
        sys.exit(3)
    if (distributed := library("torch.distributed")).is_initialized():
        distributed.destroy_process_group()


def _end_with_polgate() -> None:
    """The input ends when polgate does, even by a kill. Training on would hold every GPU."""
    os.read(0, 1)
    os._exit(3)


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
