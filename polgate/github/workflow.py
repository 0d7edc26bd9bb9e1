"""What the workflow run says: the action's inputs, and the event that started it."""

import json
import os
from pathlib import Path
from typing import Self

from github_action_utils import get_user_input

from polgate.errors import PolgateError
from polgate.values import Value, digest


class Inputs(Value):
    candidate: str
    baseline: str | None
    policy: str
    full: bool = False
    remediate: bool | None = None
    """None leaves it to the policy."""

    @classmethod
    def read(cls) -> Self:
        if not (candidate := given("candidate")):
            raise PolgateError("The input `candidate` is empty. Name the model to gate.")
        return cls(
            candidate=candidate,
            baseline=given("baseline") or None,
            policy=policy_input(),
            full=bool(_switch("full")),
            remediate=_switch("remediate"),
        )


class PullRequest(Value):
    """It has not been merged, so its checkout is not trusted."""

    base: str
    """The commit that it would be merged into."""
    head: str
    branch: str
    """The base branch."""
    number: int | None
    """None in a merge queue."""


def given(name: str) -> str:
    return (get_user_input(name) or "").strip()


def _switch(name: str) -> bool | None:
    if (value := given(name).lower()) not in ("true", "false", ""):
        raise PolgateError(f"The input `{name}` is {value!r}. Write true or false.")
    return value == "true" if value else None


def policy_input() -> str:
    return given("policy") or "polgate.yaml"


def policy_key() -> str:
    """Names the policy in a comment's marker and a cache's key, however its path is written."""
    return digest(os.path.relpath(workspace() / policy_input(), workspace()))[:16]


def workspace() -> Path:
    return Path(os.environ["GITHUB_WORKSPACE"]).resolve()


def scratch() -> Path:
    """Outside the checkout, and emptied by the runner after the job."""
    return Path(os.environ["RUNNER_TEMP"]).resolve() / "polgate"


def event_name() -> str:
    return os.environ["GITHUB_EVENT_NAME"]


def pull_request() -> PullRequest | None:
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    if pull := event.get("pull_request"):
        base, head = pull["base"], pull["head"]["sha"]
        return PullRequest(base=base["sha"], head=head, branch=base["ref"], number=pull["number"])
    if group := event.get("merge_group"):
        branch = group["base_ref"].removeprefix("refs/heads/")
        return PullRequest(
            base=group["base_sha"], head=group["head_sha"], branch=branch, number=None
        )
    return None


def run_address() -> str:
    return "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}/actions/runs/{GITHUB_RUN_ID}".format(
        **os.environ
    )
