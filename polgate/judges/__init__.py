"""Judges turn answers into typed judgments."""

from collections.abc import Callable, Sequence

from polgate.errors import PolgateError
from polgate.judges.base import Judge
from polgate.models.base import Backend
from polgate.policy.schema import Ray, Rubrics


def open_judge(
    references: str | Sequence[str],
    open: Callable[[str], Backend],
    *,
    rubrics: Rubrics | None = None,
    ray: Ray | None = None,
) -> Judge:
    """`local` or a model reference; several make a panel. `open` turns a reference into a model."""
    from polgate.judges.panel import Panel

    names = [references] if isinstance(references, str) else references
    members = [_one(name, open, rubrics, ray) for name in names]
    if len({member.identity.digest for member in members}) < len(members):
        raise PolgateError(
            f"The panel {', '.join(names)} has one judge twice, which would always agree with "
            "itself. Name different judges."
        )
    return members[0] if len(members) == 1 else Panel(members)


def _one(
    reference: str, open: Callable[[str], Backend], rubrics: Rubrics | None, ray: Ray | None
) -> Judge:
    from polgate.judges.published import PublishedJudge
    from polgate.judges.rubric import RubricJudge

    if reference == "local":
        from polgate.judges.local import LocalJudge

        return LocalJudge(ray)
    if reference == "recorded" or (backend := open(reference)).identity.kind == "recorded":
        raise PolgateError(
            f"{reference} cannot be asked for a judgment. To use the judgments inside a PCP "
            "result file, write `judge: recorded` alone and give the file as the candidate."
        )
    return PublishedJudge(backend, rubrics) if rubrics else RubricJudge(backend)
