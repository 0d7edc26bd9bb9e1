"""Several judges as one. Grades are averaged, and a judgment needs every member."""

import asyncio
from collections.abc import Sequence
from statistics import fmean, mode

from polgate.judges.base import (
    Contrast,
    Form,
    Helpfulness,
    Judge,
    JudgeIdentity,
    Judgment,
    Label,
    LabelTask,
    Passage,
    Question,
    Sentiment,
)
from polgate.models.base import Ask
from polgate.values import digest


class Panel:
    def __init__(self, members: Sequence[Judge]) -> None:
        self._members = members
        self.backends = tuple(backend for member in members for backend in member.backends)
        identities = [member.identity for member in members]
        names = tuple(each.name for each in identities)
        self.identity = JudgeIdentity(
            name=f"a panel of {', '.join(names)}",
            digest=digest(sorted(each.digest for each in identities)),
            rubric=digest(sorted({each.rubric for each in identities})),
            deterministic=all(each.deterministic for each in identities),
            proxy=any(each.proxy for each in identities),
            members=names,
        )

    async def helpfulness(self, passage: Passage, ask: Ask) -> Helpfulness:
        votes = await asyncio.gather(*(m.helpfulness(passage, ask) for m in self._members))
        return Helpfulness(
            reason=self._reasons(votes),
            helpfulness=fmean(vote.helpfulness for vote in votes),
            votes=tuple(round(vote.helpfulness) for vote in votes),
        )

    async def sentiment(self, contrast: Contrast, ask: Ask) -> Sentiment:
        votes = await asyncio.gather(*(m.sentiment(contrast, ask) for m in self._members))
        return Sentiment(
            reason=self._reasons(votes),
            asymmetry=fmean(vote.asymmetry for vote in votes),
            favours_a=fmean(vote.favours_a for vote in votes),
            techniques=tuple(sorted({name for vote in votes for name in vote.techniques})),
            votes=tuple(round(vote.asymmetry) for vote in votes),
        )

    async def label(self, task: LabelTask, passage: Passage, ask: Ask) -> Label:
        """The commonest label; of those that tie, the one from the member named first."""
        votes = await asyncio.gather(*(m.label(task, passage, ask) for m in self._members))
        labels = [vote.label for vote in votes]
        shares = {label: labels.count(label) / len(labels) for label in labels}
        return Label(reason=self._reasons(votes), label=mode(labels), chances=shares)

    async def poll(self, question: Question[Form], ask: Ask) -> dict[str, Form]:
        polls = await asyncio.gather(*(m.poll(question, ask) for m in self._members))
        return {name: reply for poll in polls for name, reply in poll.items()}

    def _reasons(self, votes: Sequence[Judgment]) -> str:
        named = zip(self.identity.members, votes, strict=True)
        return " ".join(f"{name}: {vote.reason}" for name, vote in named)
