"""The action's main step: check, publish, and repair if that is due."""

import os
import secrets
import shutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from github_action_utils import error, overwrite_job_summary, set_output, stop_commands, warning

from polgate.checking import Result, check
from polgate.errors import HaltError, PolgateError
from polgate.github import comment, workflow
from polgate.github.annotations import annotate
from polgate.github.api import GitHubError
from polgate.github.base_tree import up_to_date
from polgate.github.summary import error_summary, verdict_summary
from polgate.github.terms import Terms, terms_of
from polgate.github.workflow import Inputs, PullRequest
from polgate.governance import tracking
from polgate.governance.signing import keys
from polgate.plaintext import plain
from polgate.remediation import after_check
from polgate.reports.progress import progress_bars
from polgate.reports.terminal import print_summary

_VARIABLES = {"mlflow_uri": "MLFLOW_TRACKING_URI", "signing_key": keys.SIGNING_KEY}


def gate() -> int:
    """The exit code, which is that of `polgate check`."""
    pull = None
    try:
        pull = workflow.pull_request()
        inputs = Inputs.read()
        out = _prepare()
        pull = pull and up_to_date(pull, workflow.workspace())
        with terms_of(inputs, pull) as terms:
            _require_lasting_store(terms)
            result = _check(terms, out, inputs.full)
            _conclude(result, terms, inputs, pull)
        return result.exit_code
    except (PolgateError, HaltError) as problem:
        _give_up(str(problem), pull)
        return 2 if isinstance(problem, PolgateError) else 3
    except Exception:  # Python's own exit code would be 1, which is the verdict `fail`
        print(plain(traceback.format_exc()))
        _give_up("polgate failed. The log has the traceback.", pull)
        return 3


def _prepare() -> Path:
    """Point polgate at the runner's own state, and name a folder for the reports."""
    # Never the checkout's: a pull request could commit a cache of judgments, or a signing key.
    os.environ["POLGATE_HOME"] = str(workflow.scratch() / "home")
    workflow.scratch().mkdir(exist_ok=True)
    for name, variable in _VARIABLES.items():
        if value := workflow.given(name):
            os.environ[variable] = value
    return workflow.scratch() / f"polgate-reports-{secrets.token_hex(4)}"


def _require_lasting_store(terms: Terms) -> None:
    store = tracking.sqlite_file()
    if terms.policy.policy.record.required and store and store.is_relative_to(workflow.scratch()):
        raise PolgateError(
            "The policy has `record.required`, and the input `mlflow-uri` is empty, so the record "
            "would go with the runner. Give the address of an MLflow server."
        )


def _check(terms: Terms, out: Path, full: bool) -> Result:
    with _commands_off():
        with progress_bars() as progress:
            result = check(
                terms.candidate,
                baseline=terms.baseline,
                policy=terms.policy,
                out=out,
                full=full,
                progress=progress,
                tags=terms.tags,
            )
        print_summary(result.report, result.evidence)
        print(plain(result.whereabouts))
    return result


def _conclude(result: Result, terms: Terms, inputs: Inputs, pull: PullRequest | None) -> None:
    with _aside("set the outputs"):
        outputs = {
            "verdict": result.verdict,
            "report-path": result.out,
            "run-id": result.record.run_id or "",
            "record-digest": result.record.digest,
            "artifact": result.out.name,
        }
        for name, value in outputs.items():
            set_output(name, value)
    with _aside("annotate the policy"):
        annotate(result.report, terms)
    with _aside("publish the verdict"):
        _publish(verdict_summary(result, pull, terms.changes), pull)
    with _aside("repair the model"):
        with _commands_off():
            repair = after_check(
                result,
                terms.policy,
                candidate=terms.candidate,
                baseline=terms.baseline,
                enabled=inputs.remediate,
            )
        if repair is None:
            return
        print(plain(repair.summary))
        if repair.adapter and not tracking.is_server():  # else it would go with the runner
            shutil.copytree(repair.adapter, result.out / "repair")
        _publish(verdict_summary(result, pull, terms.changes, repair), pull)


def _give_up(message: str, pull: PullRequest | None) -> None:
    error(plain(message), "polgate: error")
    with _aside("set the outputs"):
        set_output("verdict", "error")
    with _aside("publish the error"):  # so that an earlier commit's pass does not stay up
        _publish(error_summary(message, pull), pull)


def _publish(text: str, pull: PullRequest | None) -> None:
    with _aside("write the summary"):
        overwrite_job_summary(text)
    if pull and pull.number:
        try:
            comment.publish_comment(pull.number, text)
        except GitHubError as problem:
            note = f"The verdict is in the summary, but not in a comment: {problem}."
            cause = "A fork's token cannot comment; any other needs `pull-requests: write`."
            warning(f"{note} {cause}" if problem.refused else note)


@contextmanager
def _aside(task: str) -> Iterator[None]:
    """Nothing that follows the verdict may change it, or the exit code."""
    try:
        yield
    except Exception as problem:
        warning(plain(f"polgate could not {task}: {type(problem).__name__}: {problem}"))


@contextmanager
def _commands_off() -> Iterator[None]:
    """Libraries log what models and servers say, and the runner would obey a command in it."""
    with stop_commands():
        try:
            yield
        finally:
            print(file=sys.stderr, flush=True)  # ends a half-written line, such as a progress bar
