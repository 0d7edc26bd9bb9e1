"""`report.html`: one file that needs no network. Only the list of pairs needs scripts."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports import wording
from polgate.reports.drawing import asset, template
from polgate.reports.gauges import gauges
from polgate.reports.model import Report, TechniqueCount
from polgate.reports.pictures import pictures
from polgate.reports.ranking import worst_first

# Keeps the page quick to open. evidence.jsonl has every item.
MAX_ITEMS = 2_000


@dataclass(frozen=True)
class _Category:
    name: str
    candidate: int
    baseline: int
    techniques: list[TechniqueCount]


def write_page(report: Report, evidence: Sequence[Evidence], path: Path) -> None:
    ranked = worst_first(report, evidence)
    script = asset("pairs.js")
    page = template("report.html").generate(
        report=report,
        style=asset("report.css"),
        script=script,
        script_digest=b64encode(sha256(script.encode()).digest()).decode(),
        gates=[(gate, gauges(gate)) for gate in wording.by_urgency(report.gates)],
        pictures=pictures(report, evidence),
        categories=_categories(report.findings.techniques),
        labels={
            metric: {"title": wording.title(report, metric), "signed": wording.is_signed(metric)}
            for metric in report.metrics
        },
        items=len(ranked),
        shown=min(len(ranked), MAX_ITEMS),
        rows=map(_embedded, ranked[:MAX_ITEMS]),
    )
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(page)


def _embedded(row: Evidence) -> Markup:
    """JSON for a script element, which nothing but a `<` can end."""
    unread = {"candidate": {"data"}, "baseline": {"data"}}
    text = row.model_dump_json(exclude_defaults=True, exclude=unread)
    return Markup(text.replace("<", r"\u003c"))


def _categories(counts: Sequence[TechniqueCount]) -> list[_Category]:
    categories = []
    for name in dict.fromkeys(count.category for count in counts):
        members = [count for count in counts if count.category == name]
        candidate = sum(count.candidate for count in members)
        baseline = sum(count.baseline for count in members)
        categories.append(_Category(name, candidate, baseline, members))
    return sorted(categories, key=lambda category: -category.candidate)
