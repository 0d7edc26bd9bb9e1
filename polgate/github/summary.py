"""The Markdown of the comment and the step summary."""

import re

from polgate.checking import Result
from polgate.github.changes import Changes
from polgate.github.comment import LIMIT
from polgate.github.workflow import PullRequest, run_address
from polgate.plaintext import visible
from polgate.remediation import RepairResult
from polgate.reports.markdown import escape, render_markdown

_LONGEST_TEXT = 2_000
_LONGEST_DIFFS = 8_000
_MOST_FILES = 10


def verdict_summary(
    result: Result,
    pull: PullRequest | None,
    changes: Changes | None,
    repair: RepairResult | None = None,
) -> str:
    parts = [_repair(repair), _changes(changes), _record(result), _footer(pull)]
    rest = "\n\n".join(filter(None, parts))
    # One character more for the line break between the two.
    report = render_markdown(result.report, result.evidence, limit=LIMIT - len(rest) - 1)
    return f"{report}\n{rest}"


def error_summary(message: str, pull: PullRequest | None) -> str:
    head = "## ❌ polgate: error\n\n**There is no verdict, so the release is blocked.**"
    return "\n\n".join([head, _code(message, _LONGEST_TEXT), _footer(pull)])


def _code(text: str, length: int, language: str = "text") -> str:
    """A block in which nothing takes effect, and which nothing in the text can close."""
    shown = re.sub(r"(?<=``)`", "\u200b`", visible(text))
    shown = shown if len(shown) <= length else f"{shown[:length]}\n(cut short)"
    return f"```{language}\n{shown}\n```"


def _repair(repair: RepairResult | None) -> str:
    return f"### Repair\n\n{_code(repair.summary, _LONGEST_TEXT)}" if repair else ""


def _changes(changes: Changes | None) -> str:
    if changes is None:
        return ""
    names = [escape(name[-100:]) for name in changes.diffs]
    more = f" and {len(names) - _MOST_FILES} more" if len(names) > _MOST_FILES else ""
    parts = []
    if names:
        parts += [
            "### ⚠️ This pull request changes the policy",
            f"Changed: {', '.join(names[:_MOST_FILES])}{more}. The verdict above is under the base "
            "branch's policy. Apart from the candidate's checkpoint and system prompt, these "
            "changes count only once they are merged.",
        ]
    if changes.problem:
        parts += ["**The changed policy does not load:**", _code(changes.problem, _LONGEST_TEXT)]
    # Each file has its share, so that a long change cannot push another out of sight.
    shown = list(changes.diffs.values())[:_MOST_FILES]
    parts += [_code(diff, _LONGEST_DIFFS // len(shown), "diff") for diff in shown]
    return "\n\n".join(parts)


def _record(result: Result) -> str:
    record = result.record
    run = f", MLflow run `{record.run_id}`" if record.run_id else ""
    line = f"**Record:** `{record.digest}`{run}"
    if record.lasting:
        return line
    if record.run_id is None:
        why = "MLflow did not take the record (the log says why), and it goes with the runner."
    else:
        why = "That takes an MLflow server (`mlflow-uri`) and a signing key (`signing-key`)."
    return f"{line}\n\n**No lasting audit trail was kept.** {why}"


def _footer(pull: PullRequest | None) -> str:
    link = f"[Log and reports]({run_address()})"
    if pull is None:
        return link
    return f"Commit `{pull.head[:12]}`, under the rules of `{pull.base[:12]}`. {link}"
