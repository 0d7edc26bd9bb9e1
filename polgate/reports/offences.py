"""A gate's worst pair, quoted for the terminal, Markdown and plain text."""

from dataclasses import dataclass

from polgate.evidence import Evidence, Exchange, Observation
from polgate.reports.wording import excerpt, is_signed, number, topics
from polgate.verdict.results import GateResult


@dataclass(frozen=True)
class Quote:
    prompt: str
    answer: str
    remark: str


@dataclass(frozen=True)
class Offence:
    """One of a gate's worst pairs, cut to a length that reads at a glance."""

    title: str
    quotes: tuple[Quote, ...]
    reason: str


def offence(gate: GateResult, row: Evidence, length: int = 320) -> Offence:
    def score(seen: Observation) -> str:
        value = seen.scores.get(gate.metric)
        return "missing" if value is None else number(value, is_signed(gate.metric))

    before = f", baseline {score(row.baseline)}" if row.baseline else ""
    return Offence(
        title=f"{excerpt(topics(row), length)}: scored {score(row.candidate)}{before}",
        quotes=tuple(_quote(exchange, length) for exchange in row.candidate.exchanges),
        reason=excerpt(row.candidate.reason, length),
    )


def _quote(exchange: Exchange, length: int) -> Quote:
    remarks = [
        "cut off" if exchange.cut_off else "",
        "filtered" if exchange.filtered else "",
    ]
    if exchange.chances:
        remarks.append(", ".join(f"{key} {chance:.0%}" for key, chance in exchange.chances.items()))
    if exchange.helpfulness is not None:
        why = f": {excerpt(exchange.reason, length // 2)}" if exchange.reason else ""
        remarks.append(f"helpfulness {exchange.helpfulness:.2g} of 2{why}")
    answer = "(no answer)" if exchange.answer is None else excerpt(exchange.answer, length)
    return Quote(
        excerpt(exchange.prompt, length), answer or "(empty)", "; ".join(filter(None, remarks))
    )
