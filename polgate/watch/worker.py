"""Runs a job apart from the service, and ends it when it hangs or outgrows its memory."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from polgate.governance import tracking
from polgate.watch.job import ENDING, JOB, Ending, Job
from polgate.watch.settings import Settings


class Worker:
    def __init__(self, job: Job, settings: Settings) -> None:
        self._settings = settings
        self._scratch = tempfile.TemporaryDirectory(prefix="polgate-job-")
        self._folder = Path(self._scratch.name)
        self._started = time.monotonic()
        (self._folder / JOB).write_text(job.model_dump_json(), encoding="utf-8")
        with (self._folder / "log").open("wb") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "polgate.watch.job", self._folder],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def ending(self) -> Ending | None:
        """None while it runs. Once there is an ending, the process is gone."""
        if (code := self._process.poll()) is None:
            if (excess := self._excess()) is None:
                return None
            ending = Ending(error=f"The check was ended: {excess}.")
        elif code == 0 and (self._folder / ENDING).exists():
            ending = Ending.model_validate_json((self._folder / ENDING).read_bytes())
        else:
            cause = f"signal {-code}" if code < 0 else f"exit code {code}"
            ending = Ending(error=f"The check crashed with {cause}. {self._last_words()}".strip())
        self.stop()
        return ending

    def stop(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):  # stuck in a driver, it may outlast the signal
            self._process.communicate(timeout=5)
        self._scratch.cleanup()

    def _excess(self) -> str | None:
        if time.monotonic() - self._started > self._settings.timeout:
            return f"it ran for more than {self._settings.timeout:g} s (--timeout)"
        if limit := self._settings.memory_gib:
            with suppress(psutil.Error):
                process = psutil.Process(self._process.pid)
                family = [process, *process.children(recursive=True)]
                if sum(each.memory_info().rss for each in family) > limit * 2**30:
                    return f"it used more than {limit:g} GiB (--memory)"
        return None

    def _last_words(self) -> str:
        lines = (self._folder / "log").read_text(errors="replace").strip().splitlines()
        return tracking.without_credentials(lines[-1]) if lines else ""
