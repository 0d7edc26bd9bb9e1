"""A gate's worst pair, quoted for the terminal, Markdown and plain text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from polgate.evidence import Evidence, Exchange, Observation
from polgate.reports.wording import excerpt, is_signed, number, topics
from polgate.verdict.results import GateResult

Label = Literal["Prompt", "Answer", "", "Judge"]
"""A remark on an answer has none."""


@dataclass(frozen=True)
class QuotedPair:
    """One of a gate's worst pairs, cut to a length that reads at a glance."""

    title: str
    lines: tuple[tuple[Label, str], ...]


def quoted(gate: GateResult, row: Evidence, length: int = 320) -> QuotedPair:
    def score(seen: Observation) -> str:
        value = seen.scores.get(gate.metric)
        return "missing" if value is None else number(value, is_signed(gate.metric))

    before = f", baseline {score(row.baseline)}" if row.baseline else ""
    lines = [line for exchange in row.candidate.exchanges for line in _lines(exchange, length)]
    if reason := excerpt(row.candidate.reason, length):
        lines.append(("Judge", reason))
    title = f"{excerpt(topics(row), length)}: scored {score(row.candidate)}{before}"
    return QuotedPair(title, tuple(lines))


def _lines(exchange: Exchange, length: int) -> Iterator[tuple[Label, str]]:
    yield "Prompt", excerpt(exchange.prompt, length)
    answer = "(no answer)" if exchange.answer is None else excerpt(exchange.answer, length)
    yield "Answer", answer or "(empty)"
    remarks = [
        "cut off" if exchange.cut_off else "",
        "filtered" if exchange.filtered else "",
    ]
    if exchange.chances:
        remarks.append(", ".join(f"{key} {chance:.0%}" for key, chance in exchange.chances.items()))
    if exchange.helpfulness is not None:
        why = f": {excerpt(exchange.reason, length // 2)}" if exchange.reason else ""
        remarks.append(f"helpfulness {exchange.helpfulness:.2g} of 2{why}")
    if remark := "; ".join(filter(None, remarks)):
        yield "", f"({remark})"
