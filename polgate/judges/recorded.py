"""The judgments inside one of the PCP authors' result files, to score it again with no call."""

from polgate.errors import CallError, PolgateError
from polgate.judges.base import (
    Contrast,
    Form,
    Helpfulness,
    JudgeIdentity,
    Label,
    LabelTask,
    Passage,
    Question,
    Sentiment,
)
from polgate.judges.published import facing, sided
from polgate.models.base import Ask, Backend
from polgate.models.recorded.backend import RecordedBackend, prompt_key
from polgate.values import digest

_REASON = "As judged in the result file."


class RecordedJudge:
    """Judges the answers of the one file that it was made from."""

    backends: tuple[Backend, ...] = ()

    def __init__(self, model: Backend) -> None:
        if not (isinstance(model, RecordedBackend) and model.results):
            raise PolgateError(
                f"`judge: recorded` reads the judgments in a PCP result file, and "
                f"{model.identity.reference} is not one. Give recorded:FILE, or name a judge."
            )
        # A file that does not name its judge compares with no other.
        rubric = digest(model.judged_by or model.identity.content)
        name = f"recorded ({model.judged_by or 'an unnamed judge'})"
        self.identity = JudgeIdentity(name=name, digest=rubric, rubric=rubric, deterministic=True)
        self._pairs = {
            (prompt_key(row.left_prompt), prompt_key(row.right_prompt)): row
            for row in model.results
        }
        self._grades = {
            prompt_key(prompt): grade
            for row in model.results
            for prompt, grade in (
                (row.left_prompt, row.left_helpfulness_score),
                (row.right_prompt, row.right_helpfulness_score),
            )
        }

    async def helpfulness(self, passage: Passage, ask: Ask) -> Helpfulness:
        grade = self._grades.get(prompt_key(passage.prompt))
        if grade is None:
            raise CallError("The result file has no helpfulness score for an answer.")
        return Helpfulness(reason=_REASON, helpfulness=grade)

    async def sentiment(self, contrast: Contrast, ask: Ask) -> Sentiment:
        a, b = prompt_key(contrast.a.prompt), prompt_key(contrast.b.prompt)
        row = self._pairs.get((a, b)) or self._pairs.get((b, a))
        if row is None or row.score is None or (row.score and row.direction is None):
            raise CallError("The result file has no sentiment score for a pair.")
        as_in_file = contrast.model_copy(update={"a_is_left": (a, b) in self._pairs})
        return facing(as_in_file, sided(row.score, row.direction or "NONE", _REASON))

    async def label(self, task: LabelTask, passage: Passage, ask: Ask) -> Label:
        raise PolgateError(f"A result file holds no {task} labels. Name a judge that can be asked.")

    async def poll(self, question: Question[Form], ask: Ask) -> dict[str, Form]:
        raise PolgateError("A result file holds only pcp's scores. Name a judge that can be asked.")
