"""GitHub's REST API, for this repository."""

import os
from collections.abc import Iterator
from itertools import count
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from polgate.github.workflow import given

_PAGE = 100
_TIMEOUT = 10.0


class GitHubError(Exception):
    """GitHub refused, or did not answer. This never changes a verdict."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def refused(self) -> bool:
        return self.status is not None and 400 <= self.status < 500


def repository(path: str) -> str:
    return f"/repos/{os.environ['GITHUB_REPOSITORY']}/{path}"


def request(method: str, path: str, **options: Any) -> Any:
    # A POST that seemed to fail may have worked, and a second would make a second comment.
    attempts = Retrying(
        retry=retry_if_exception(lambda e: isinstance(e, GitHubError) and not e.refused),
        stop=stop_after_attempt(1 if method == "POST" else 3),
        wait=wait_exponential(0.3),
        reraise=True,
    )
    return attempts(_once, method, path, **options)


def listing(path: str, field: str | None = None, **query: str) -> Iterator[Any]:
    """Every entry of every page. `field` holds the entries, where a page is an object."""
    for number in count(1):
        page = request("GET", path, params={**query, "per_page": _PAGE, "page": number})
        entries = page[field] if field else page
        yield from entries
        if len(entries) < _PAGE:
            return


def _once(method: str, path: str, **options: Any) -> Any:
    headers = {"Accept": "application/vnd.github+json", "Authorization": f"Bearer {given('token')}"}
    address = os.environ["GITHUB_API_URL"].rstrip("/") + path
    try:
        reply = httpx.request(method, address, headers=headers, timeout=_TIMEOUT, **options)
        if not reply.is_success:
            raise GitHubError(f"GitHub answered {reply.status_code}", reply.status_code)
        return reply.json()
    except (httpx.HTTPError, ValueError) as error:  # whose text may quote the token
        raise GitHubError(f"GitHub did not answer ({type(error).__name__})") from None
