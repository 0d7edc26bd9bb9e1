"""`polgate remediate` as a Ray job: the same command, on a node that has the GPUs."""

import os
import shlex
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from polgate.errors import HaltError, PolgateError
from polgate.home import home
from polgate.models.ray.cluster import job_client
from polgate.plaintext import plain
from polgate.values import digest

IN_JOB = "POLGATE_RAY_JOB"
"""Set in the job, where the command does the work and submits nothing."""
_POLL = 1.0


def run_on_ray(arguments: Sequence[str], gpus: int) -> int:
    """Submit this command, unless its job is running. Follow the job, and give its exit code."""
    client = job_client()
    # Paths alone are sent. Keys come from the cluster's own environment.
    variables = {IN_JOB: "1", "POLGATE_HOME": str(home())}
    command = f"cd {shlex.quote(str(Path.cwd()))} || exit 2; polgate {shlex.join(arguments)}"
    mark = {"polgate": digest(command, variables)}
    try:
        running = (
            j for j in client.list_jobs() if j.metadata == mark and not j.status.is_terminal()
        )
        if id := next((job.submission_id for job in running), None):
            print("This command's job is running, with the policy as it was.", file=sys.stderr)
        id = id or client.submit_job(
            entrypoint=command,
            runtime_env={"env_vars": variables},
            metadata=mark,
            entrypoint_num_cpus=1,
            entrypoint_num_gpus=gpus,
        )
    except (OSError, RuntimeError, ValueError) as error:
        raise PolgateError(f"Cannot submit a job to the Ray cluster: {error}") from error
    print(f"Ray job {id}. It goes on if this command ends: `ray job stop {id}`.", file=sys.stderr)
    try:
        job = _follow(client, id)
    except (OSError, RuntimeError) as error:
        raise HaltError(
            f"Lost sight of the Ray job {id}. Run again to follow it: {error}"
        ) from error
    if job.status == "SUCCEEDED":
        return 0
    if job.status == "FAILED" and job.driver_exit_code in (1, 2, 3):
        return int(job.driver_exit_code)
    why = (job.message or "").partition("\n")[0]
    raise HaltError(
        f"The Ray job {id} ended without a verdict ({why}). Run again to go on where it stopped."
    )


def is_job() -> bool:
    return IN_JOB in os.environ


def _follow(client: Any, id: str) -> Any:
    shown = 0
    while True:
        job = client.get_job_info(id)
        ended, log = job.status.is_terminal(), client.get_job_logs(id)
        end = len(log) if ended else log.rfind("\n") + 1
        print(plain(log[shown:end]), end="", flush=True)
        shown = max(shown, end)
        if ended:
            return job
        time.sleep(_POLL)
