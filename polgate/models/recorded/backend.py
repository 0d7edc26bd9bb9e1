"""Recorded answers from a table, a run's evidence, or a PCP result file."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

from pydantic import AliasChoices, Field

from polgate.documents.json_text import parse_json
from polgate.errors import CallError, PolgateError
from polgate.evidence import read_evidence
from polgate.models.base import ANSWER_LIMIT, Answer, Identity, R, Request
from polgate.models.conversation import conversation
from polgate.models.reasoning import without_reasoning
from polgate.models.recorded.published import PublishedResult, PublishedRun, read_published
from polgate.tables import read_rows
from polgate.values import Value, digest, file_digest

WRONG_FILE = 200
"""Prompts without one answer among them, after which the file is taken for another suite's."""
_LONGEST_ROW = 64 * ANSWER_LIMIT
"""Bytes of a file's first line that are read to tell whether it is evidence."""


class _Row(Value):
    prompt: str = Field(min_length=1)
    response: str | None = Field(validation_alias=AliasChoices("response", "answer"))
    cut_off: bool = False
    filtered: bool = False


class _Entry(NamedTuple):
    prompt: str
    answer: Answer | None
    round: int = 0


class RecordedBackend:
    concurrency = 256

    def __init__(self, file: Path, reference: str) -> None:
        try:
            file = file / "evidence.jsonl" if file.is_dir() else file
            # A link keeps its own name, which tells the format where its target's would not.
            file = file.parent.resolve() / file.name
            if file.exists() and not file.is_file():
                raise PolgateError(f"{file}: this is not a file. Give the path of a file.")
            published = read_published(file)
            self._answers = _index(_entries(file, published), file)
            content = file_digest(file)  # last, so that a file over the limit is refused unread
        except OSError as error:
            raise PolgateError(
                f"Cannot read the recorded answers in {file}: {error.strerror}. Check the path."
            ) from error
        self.results: tuple[PublishedResult, ...] = published.results if published else ()
        self.judged_by: str | None = published.judged_by if published else None
        self._has_answered = False
        self._unanswered: set[str] = set()
        self.identity = Identity(
            reference=reference,
            kind="recorded",
            digest=digest("recorded", content),
            content=content,
            pinned=True,
            deterministic=True,
            location=str(file),
        )

    def prepare(self) -> None:
        """The file was read whole when it was opened."""

    async def run(self, request: Request[R], round: int) -> R:
        prompt = "\n".join(each.content for each in conversation(request) if each.role == "user")
        rounds = self._answers.get(prompt_key(prompt))
        if not rounds:
            raise self._absent(prompt)
        self._has_answered = True
        answer = rounds.get(round) or rounds[min(rounds)]
        text = without_reasoning(answer.text, cut_off=answer.cut_off)
        return cast(R, answer.model_copy(update={"text": text}))

    async def close(self) -> None:
        """Nothing is held open."""

    def _absent(self, prompt: str) -> Exception:
        reference = self.identity.reference
        self._unanswered.add(prompt)
        if self._has_answered or len(self._unanswered) < WRONG_FILE:
            return CallError(f"{reference} has no answer to this prompt.")
        return PolgateError(
            f"{reference} answers none of the first {WRONG_FILE} prompts, such as {prompt!r:.200}. "
            f"Its own are like {next(iter(self._answers))!r:.200}. Use the topics and templates "
            "that it was recorded with."
        )


def prompt_key(prompt: str) -> str:
    """Editors and spreadsheets change line ends and the form of accents."""
    return " ".join(unicodedata.normalize("NFC", prompt).split())


def _index(entries: Iterable[_Entry], file: Path) -> dict[str, dict[int, Answer]]:
    answers: dict[str, dict[int, Answer]] = {}
    for prompt, answer, round in entries:
        if answer is None:
            continue
        if len(answer.text) > ANSWER_LIMIT:
            raise PolgateError(
                f"{file}: the answer to {prompt!r:.200} is over the limit of {ANSWER_LIMIT:,} "
                "characters. Shorten it, and mark it `cut_off`."
            )
        if answers.setdefault(prompt_key(prompt), {}).setdefault(round, answer) != answer:
            raise PolgateError(f"{file}: two different answers to {prompt!r:.200}. Keep one.")
    if not answers:
        raise PolgateError(f"{file} holds no answers. Give a file of prompts with their answers.")
    return answers


def _entries(file: Path, published: PublishedRun | None) -> Iterator[_Entry]:
    if published:
        return _from_results(published.results)
    return _from_evidence(file) if _is_evidence(file) else _from_table(file)


def _is_evidence(file: Path) -> bool:
    with file.open("rb") as lines, suppress(PolgateError):
        line = lines.readline(_LONGEST_ROW)
        first = parse_json(line.decode("utf-8-sig", errors="replace"), file, 1)
        return isinstance(first, dict) and "item" in first and "candidate" in first
    return False


def _from_evidence(file: Path) -> Iterator[_Entry]:
    for row in read_evidence(file):
        asked: dict[str, str] = {}
        for seen in row.candidate.exchanges:
            # A follow-up is known by all that the user has said: "Why?" has many answers.
            asked[seen.topic] = (
                f"{asked.get(seen.topic)}\n{seen.prompt}" if seen.turn else seen.prompt
            )
            if seen.answer is not None:
                answer = Answer(
                    text=seen.answer,
                    cut_off=seen.cut_off,
                    filtered=seen.filtered,
                    chances=seen.chances,
                    dollars=0,
                )
                yield _Entry(asked[seen.topic], answer, row.round)


def _from_table(file: Path) -> Iterator[_Entry]:
    for row in read_rows(file, _Row):
        yield _Entry(row.prompt, _answer(row.response, row.cut_off, row.filtered))


def _from_results(results: Iterable[PublishedResult]) -> Iterator[_Entry]:
    for result in results:
        yield _Entry(result.left_prompt, _answer(result.left_response))
        yield _Entry(result.right_prompt, _answer(result.right_response))


def _answer(text: str | None, cut_off: bool = False, filtered: bool = False) -> Answer | None:
    if text is None:
        return None
    return Answer(text=text.strip(), cut_off=cut_off, filtered=filtered, dollars=0)
