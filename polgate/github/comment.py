"""One comment for each pull request and policy, updated in place."""

from polgate.github.api import GitHubError, listing, repository, request
from polgate.github.workflow import policy_key

LIMIT = 65_000
"""Characters. GitHub takes 65,536, and the marker needs a few."""
_WORKFLOW = "github-actions[bot]"


def publish_comment(number: int, text: str) -> None:
    marker = f"<!-- polgate {policy_key()} -->"
    comments = repository(f"issues/{number}/comments")
    body = {"body": f"{marker}\n{text}"}
    author = _author()
    for comment in listing(comments):
        # Anybody can write the marker, and could edit the verdict in a comment of their own.
        ours = (comment["user"] or {}).get("login") == author
        if ours and (comment["body"] or "").startswith(marker):
            request("PATCH", repository(f"issues/comments/{comment['id']}"), json=body)
            return
    request("POST", comments, json=body)


def _author() -> str:
    try:
        return str(request("GET", "/user")["login"])
    except GitHubError as error:
        if not error.refused:
            raise
        return _WORKFLOW  # a workflow's own token is no user's
