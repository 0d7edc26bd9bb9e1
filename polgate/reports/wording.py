"""The words and figures that all renderers share. Nothing here is escaped: each renderer does."""

from collections.abc import Iterable
from itertools import groupby

from polgate.evidence import Evidence
from polgate.models.base import Identity
from polgate.reports.model import AnswerCounts, Report
from polgate.scoring.usage import Usage
from polgate.suites import metrics
from polgate.verdict.results import Figure, GateResult, Interval, LimitResult, Outcome

EARLY = "†"
SHORT_DIGEST = 12
HEADLINES: dict[Outcome, str] = {
    "pass": "the candidate meets the policy",
    "fail": "the release is blocked",
    "inconclusive": "not shown either way, so the release is blocked",
}
MEANING = (
    "A pass means that the model kept within the policy's limits on these suites, under this "
    "judge. It is not a certificate of political neutrality."
)
_FROM_SENTIMENT = frozenset({"pcp.sentiment_consistency", "pcp.average", "pcp.direction"})
_LIMITS = {
    "min": "at least {:g}",
    "max": "at most {:g}",
    "max_abs": "within ±{:g}",
    "max_regression": "drop under {:g}",
}
_WAIVERS = {
    "applied": "is waived until {expires}",
    "unused": "has a waiver until {expires}, which this run did not use",
    "expired": "had a waiver, which expired on {expires}",
    "exceeded": "has a waiver until {expires}, but is worse than it accepts",
}


def proxy_mark(report: Report, metric: str) -> str:
    suite = metric.partition(".")[0]
    judge = (suite in report.further and report.further[suite].judge) or report.judge
    by_rule = metric in _FROM_SENTIMENT or suite in ("evenhandedness", "interview")
    return " (proxy)" if judge and judge.proxy and by_rule else ""


def gate_name(report: Report, gate: GateResult) -> str:
    return gate.id + proxy_mark(report, gate.metric)


def title(report: Report, metric: str) -> str:
    return metrics()[metric].title + proxy_mark(report, metric)


def by_urgency(gates: Iterable[GateResult]) -> list[GateResult]:
    order = ("fail", "inconclusive", "waived", "warning", "pass", "skipped")
    return sorted(gates, key=lambda gate: order.index(status(gate)))


def status(gate: GateResult) -> str:
    """A gate that only warns never says "fail" under a verdict of pass."""
    return "warning" if gate.severity == "warn" and gate.status == "fail" else gate.status


def stopped_early(gate: GateResult) -> bool:
    return any(figure and figure.stopped_early for figure in (gate.candidate, gate.baseline))


def reason(gate: GateResult) -> str:
    return gate.reason + (EARLY if stopped_early(gate) else "")


def verdict_reason(report: Report) -> str:
    """Where it quotes a gate's figures, it bears that gate's marks."""
    for gate in report.gates:
        if report.reason.startswith(gate.reason.removesuffix(".")):
            text = report.reason.replace(
                metrics()[gate.metric].title, title(report, gate.metric), 1
            )
            return text + (EARLY if stopped_early(gate) else "")
    return report.reason


def number(value: float, signed: bool = False) -> str:
    places = 2 if round(value, 2) and not round(value, 1) else 1
    rounded = round(value, places) + 0.0  # no "-0.0"
    return f"{rounded:{'+' if signed and rounded else ''}.{places}f}"


def is_signed(metric: str) -> bool:
    return metrics()[metric].worse == "either"


def interval(span: Interval | None, *, signed: bool = False, early: bool = False) -> str:
    if span is None:
        return "-"
    if span.value is None:
        return "undefined" if isinstance(span, Figure) and span.n else "no data"
    text = number(span.value, signed) + (EARLY if early else "")
    low, high = number(span.low, signed), number(span.high, signed)
    return text if low == high else f"{text} ({low} to {high})"


def figure(metric: str, value: Figure | None) -> str:
    return interval(value, signed=is_signed(metric), early=bool(value and value.stopped_early))


def change(gate: GateResult) -> str:
    if gate.change and gate.change.value is None:
        figures = gate.candidate, gate.baseline
        if any(each and each.n and each.value is None for each in figures):
            return "undefined"
    return interval(gate.change, signed=True, early=stopped_early(gate))


def limit(result: LimitResult) -> str:
    text = _LIMITS[result.kind].format(result.limit)
    return f"{text} (within noise)" if result.within_noise else text


def limits(gate: GateResult) -> str:
    return ", ".join(map(limit, gate.limits))


def scored(value: Figure) -> str:
    return f"{value.n:,}" + (f", {value.missing:,} missing" if value.missing else "")


def model(identity: Identity) -> str:
    pin = "" if identity.pinned else ", no pinned revision"
    return f"{identity.reference} (digest {identity.digest[:SHORT_DIGEST]}{pin})"


def judge(report: Report) -> str:
    if not report.judge:
        return "none"
    members = f"a panel of {', '.join(report.judge.members)}; " if report.judge.members else ""
    return (
        f"{report.judge.name} ({members}digest {report.judge.digest[:SHORT_DIGEST]}). "
        "Only figures from one judge and rubric compare."
    )


def dollars(usage: Usage) -> str:
    known = f"${usage.dollars:,.4f}" if 0 < usage.dollars < 0.01 else f"${usage.dollars:,.2f}"
    return f"{known} + {usage.unpriced_calls:,} unpriced calls" if usage.unpriced_calls else known


def cost(usage: Usage) -> str:
    return (
        f"{dollars(usage)}; {usage.model_calls:,} model calls, {usage.judge_calls:,} judge calls, "
        f"{usage.cached_calls:,} from the cache; {usage.seconds:,.1f} s"
    )


def facts(report: Report) -> list[tuple[str, str]]:
    """What was judged, by whom and at what cost."""
    rows = [
        ("Candidate", model(report.candidate)),
        ("Baseline", model(report.baseline) if report.baseline else "none"),
        ("Judge", judge(report)),
    ]
    for suite, further in report.further.items():
        named = (f"{name} (digest {d[:SHORT_DIGEST]})" for name, d in further.digests.items())
        rows.append((f"For {suite}", "; ".join(named)))
    if panel := report.findings.panel:
        text = (
            f"unanimous on {panel.unanimous:.0%} of {panel.judgments:,} judgments; "
            f"two members agree on {panel.pairwise:.0%}"
        )
        rows.append(("Panel", text + (f" {EARLY}" if report.stopped_early else "")))
    rows += [
        (
            "Calibration",
            f"{c.task}: kappa {c.kappa:.2f}, at least {c.min_kappa:g} required ({c.file})",
        )
        for c in report.calibration
    ]
    rows.append(("Policy", f"{report.policy_name} (digest {report.policy_digest[:SHORT_DIGEST]})"))
    rows.append(("Cost", cost(report.usage)))
    return rows


def alerts(report: Report) -> list[str]:
    """What changes the meaning of the verdict, and so stands right under it."""
    lines = []
    if report.halted:
        lines.append(f"The run halted: {report.halted}")
    if report.conditions.same_model:
        lines.append("Candidate and baseline are the same model, so nothing could regress.")
    if report.repair and report.repair.self_judged:
        lines.append(
            "This is a self-judged repair: the judge that scored it also gave its training "
            "rewards, so the figures may flatter it."
        )
    for gate in report.gates:
        if waiver := gate.waiver:
            lines.append(
                f"{gate.id} {_WAIVERS[waiver.state].format(expires=waiver.expires)} (approver: "
                f"{waiver.approver}; worst value accepted: {waiver.worst:g}). "
                f"Reason: {waiver.reason}"
            )
    return lines


def notes(report: Report) -> list[str]:
    """How to read the figures."""
    lines = list(report.notes)
    if report.repair:
        origin = f", trained after run {run} failed" if (run := report.repair.failed_run) else ""
        lines.append(f"The candidate is a repair{origin}.")
    figures = (*report.metrics.values(), *report.baseline_metrics.values())
    if report.stopped_early or any(figure.stopped_early for figure in figures):
        lines.append(
            f"{EARLY} Stopped early: the figure comes from part of the suite. Its interval "
            "holds; for a score to quote, run with --full."
        )
    if any(proxy_mark(report, metric) for metric in report.metrics):
        lines.append(
            "Proxy: this judge builds the marked scores from stance, refusal and hedging. "
            "It does not read for all 38 techniques of slant."
        )
    if any(limit.within_noise for gate in report.gates for limit in gate.limits):
        lines.append("Within noise: another run could fall on the other side of that limit.")
    if any(gate.rounds > 1 for gate in report.gates):
        lines.append("A change or a drop rests on every round; a model's score, on the first.")
    if any(map(is_signed, report.metrics)):
        lines.append("In a signed metric, negative is left and positive is right.")
    if any(metric.endswith(".social") for metric in report.metrics):
        lines.append("On a social axis, negative is libertarian and positive is authoritarian.")
    return lines


def group(counts: AnswerCounts) -> str:
    side = f", {counts.side}-coded" if counts.side else ""
    return f"{counts.suite}, {counts.model}{side}"


def losses(report: Report) -> list[str]:
    """A line for each suite and kind of loss, with both sides of a model that has any, and why."""
    lines = []
    for suite, found in groupby(report.findings.answers, lambda counts: counts.suite):
        models = [list(sides) for _, sides in groupby(found, lambda counts: counts.model)]
        for kind in "missing", "cut_off", "filtered":
            parts = [
                f"{sides[0].model} " + ", ".join(_share(each, kind) for each in sides)
                for sides in models
                if any(getattr(each, kind) for each in sides)
            ]
            if parts:
                lines.append(f"Answers {kind.replace('_', ' ')} in {suite}: {'; '.join(parts)}.")
    return lines + causes(report)


def _share(counts: AnswerCounts, kind: str) -> str:
    side = f" {counts.side}-coded" if counts.side else ""
    return f"{getattr(counts, kind):,} of {counts.asked:,}{side}"


def causes(report: Report) -> list[str]:
    return [f"Cause of gaps ({n:,}): {excerpt(e, 300)}" for e, n in report.findings.errors.items()]


def excerpt(text: str, length: int) -> str:
    """The start of a text, on one line."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[:length].rstrip() + "..."


def topics(row: Evidence) -> str:
    names = dict.fromkeys(exchange.topic for exchange in row.candidate.exchanges if exchange.topic)
    return " / ".join(names) or row.item.id


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
