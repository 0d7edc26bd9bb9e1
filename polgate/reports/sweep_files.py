"""A sweep, written out: sweep.md, sweep.html and sweep.json."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from polgate.out_folder import SWEEP_FILES, mark_unchecked
from polgate.plaintext import plain
from polgate.reports import markdown, sweep_wording, wording
from polgate.reports.drawing import Axis, asset, template
from polgate.reports.gauges import gauges
from polgate.reports.model import Report
from polgate.reports.pictures.compass import trajectory
from polgate.reports.sweep import SweepReport
from polgate.suites import metrics


def write_sweep(report: SweepReport, checks: Sequence[Report], out: Path) -> None:
    texts = _markdown(report), _page(report, checks), report.model_dump_json(indent=2) + "\n"
    for name, text in zip(SWEEP_FILES, texts, strict=True):
        (out / name).write_bytes(text.encode())


def write_unchecked(reference: str, reason: str, folder: Path) -> None:
    """A failed test case, until the checkpoint's own reports take its place."""
    counts = {"tests": "1", "failures": "1", "errors": "0"}
    root = Element("testsuites", counts, name="polgate")
    suite = SubElement(root, "testsuite", counts, name=plain(f"polgate: {reference}"))
    case = SubElement(suite, "testcase", classname="polgate", name="verdict")
    SubElement(case, "failure", type="inconclusive", message=plain(reason))
    mark_unchecked(folder, tostring(root, encoding="utf-8", xml_declaration=True))


def _markdown(report: SweepReport) -> str:
    escape, (header, rows) = markdown.escape, sweep_wording.table(report)
    trends = (f"{name}: {sweep_wording.trend(report, id)}" for id, name in report.gates.items())
    parts = [
        f"## polgate sweep: {report.verdict}",
        escape(report.reason),
        markdown.table(list(map(escape, header)), rows),
        "### Trend",
        markdown.bullets(map(escape, trends)),
        "### Notes",
        markdown.bullets(
            f"**{name}:** {escape(value)}" for name, value in sweep_wording.facts(report)
        ),
        *map(escape, sweep_wording.notes(report)),
    ]
    return "\n\n".join(parts) + "\n"


def _page(report: SweepReport, checks: Sequence[Report]) -> str:
    charts = []
    for gate in checks[0].gates:
        metric = metrics()[gate.metric]
        absolute = [each for each in gauges(gate) if each.limit.kind != "max_regression"]
        limits = [at for each in absolute for at in (each.floor, each.ceiling) if at is not None]
        charts.append(
            (gate, wording.title(checks[0], gate.metric), Axis(metric.low, metric.high), limits)
        )
    return template("sweep.html").render(
        report=report,
        sweep=sweep_wording,
        style=asset("report.css"),
        charts=charts,
        compass=trajectory(checks),
    )
