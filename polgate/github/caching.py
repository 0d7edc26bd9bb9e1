"""Which of GitHub's caches a run may restore, and whether it saves one.

Any job of a pull request can save a cache under any key, which that pull request's later runs
get in preference to the base branch's. It could hold forged judgments, and since it is unpacked
to the paths that it names, any other file. So a pull request restores only a cache that GitHub
lists as its base branch's, and saves none.
"""

import os
import secrets

from github_action_utils import notice, set_output

from polgate.github.api import GitHubError, listing, repository
from polgate.github.workflow import PullRequest, event_name, given, policy_key, pull_request

_FAMILY = "polgate-v1-"


def plan_cache() -> None:
    """Sets the step's outputs `restore` and `save` to keys. An unset one skips its step."""
    if given("cache").lower() != "true":
        return
    prefix = f"{_FAMILY}{policy_key()}-"
    pull = pull_request()
    # pull_request_target runs among the base branch's caches, where a pull request cannot write.
    if pull is None or event_name() == "pull_request_target":
        set_output("restore", prefix)
        set_output("save", prefix + secrets.token_hex(8))
        return
    try:
        if key := _from_base(pull, prefix):
            set_output("restore", key)
    except GitHubError as error:
        notice(f"No cache is used: {error}. The job needs the permission `actions: read`.")


def _from_base(pull: PullRequest, prefix: str) -> str | None:
    def keys(ref: str) -> list[str]:
        newest_first = {"sort": "created_at", "direction": "desc"}
        path = repository("actions/caches")
        caches = listing(path, "actions_caches", key=prefix, ref=ref, **newest_first)
        return [cache["key"] for cache in caches]

    trusted = keys(f"refs/heads/{pull.branch}")
    if keys(os.environ["GITHUB_REF"]):
        notice("No cache is used: this pull request has saved one under polgate's key.")
        return None
    return next(iter(trusted), None)
