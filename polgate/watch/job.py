"""One check and its repair, as a process of its own: `python -m polgate.watch.job FOLDER`."""

import os
import shutil
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

from polgate.errors import HaltError, PolgateError
from polgate.policy.schema import ModelSpec
from polgate.values import Value

JOB, ENDING = "job.json", "ending.json"


class Job(Value):
    policy: str
    candidate: str | ModelSpec
    baseline: ModelSpec | None
    tags: dict[str, str]
    """Signed into the record, which is how the service later knows what is done."""
    remediate: bool


class Ending(Value):
    """The verdict is not here: the service reads it from the signed record."""

    error: str | None = None
    repair: str | None = None


def work(job: Job) -> Ending:
    from polgate.checking import check, read_policy
    from polgate.remediation import after_check

    try:
        policy = read_policy(job.policy, baseline_given=job.baseline is not None)
        result = check(job.candidate, baseline=job.baseline, policy=policy, tags=job.tags)
        repair = after_check(
            result, policy, candidate=job.candidate, baseline=job.baseline, enabled=job.remediate
        )
    except (PolgateError, HaltError) as error:
        return Ending(error=str(error))
    if result.record.run_id:  # MLflow has the files, and a service would pile them up
        shutil.rmtree(result.out, ignore_errors=True)
    return Ending(repair=repair.summary if repair else None)


def _end_with_the_service() -> None:
    """The service holds the other end of standard input, until it dies in whatever way."""
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGKILL)


def main(folder: Path) -> None:
    threading.Thread(target=_end_with_the_service, daemon=True).start()
    with suppress(OSError):  # when memory runs out, Linux is to end this and not the service
        Path("/proc/self/oom_score_adj").write_text("1000")
    ending = work(Job.model_validate_json((folder / JOB).read_bytes()))
    (folder / ENDING).write_text(ending.model_dump_json(), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
