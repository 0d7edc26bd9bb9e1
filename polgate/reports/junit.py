"""`junit.xml`: one test case for each gate, and one for the verdict."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from polgate.evidence import Evidence
from polgate.plaintext import plain
from polgate.reports import wording
from polgate.reports.model import Report
from polgate.reports.text import context, gate_failure
from polgate.verdict.results import GateResult, Interval


def render_junit(report: Report, evidence: Sequence[Evidence]) -> bytes:
    root = Element("testsuites", name="polgate")
    suite = _child(root, "testsuite", name=f"polgate: {report.policy_name}")
    properties: dict[str, object] = {
        "verdict": report.verdict,
        "stopped_early": report.stopped_early,
        "candidate": report.candidate.reference,
        "candidate.digest": report.candidate.digest,
        "policy.digest": report.policy_digest,
    }
    if report.baseline:
        properties["baseline"] = report.baseline.reference
        properties["baseline.digest"] = report.baseline.digest
    if report.judge:
        properties["judge"] = report.judge.name
        properties["judge.digest"] = report.judge.digest
    for metric, figure in report.metrics.items():
        properties |= _figure(metric, figure)
        properties[f"{metric}.stopped_early"] = figure.stopped_early
        if wording.proxy_mark(report, metric):
            properties[f"{metric}.proxy"] = True
    _properties(suite, _spelled(properties))

    for gate in report.gates:
        _gate(suite, report, evidence, gate)
    # A run can be blocked though no gate failed: it halted, or gates were deselected.
    verdict = _child(suite, "testcase", classname="polgate", name="verdict")
    reason = wording.verdict_reason(report)
    if report.verdict != "pass":
        _child(verdict, "failure", reason, type=report.verdict, message=reason)
    _child(verdict, "system-out", f"{reason}\n{context(report)}")

    for element in root, suite:
        element.set("tests", str(len(suite.findall("testcase"))))
        element.set("failures", str(len(suite.findall("testcase/failure"))))
        element.set("errors", "0")
        element.set("time", f"{report.usage.seconds:.3f}")
    suite.set("skipped", str(len(suite.findall("testcase/skipped"))))
    suite.set("timestamp", report.created.isoformat(timespec="seconds"))
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _gate(suite: Element, report: Report, evidence: Sequence[Evidence], gate: GateResult) -> None:
    case = _child(suite, "testcase", classname="polgate.gates", name=gate.id)
    _properties(case, gate_properties(report, gate))
    reason = wording.reason(gate) + wording.proxy_mark(report, gate.metric)
    if gate.status == "pass":
        _child(case, "system-out", reason)
    elif gate.blocks:
        details = gate_failure(report, evidence, gate)
        _child(case, "failure", details, type=gate.status, message=reason)
    else:
        _child(case, "skipped", message=f"{wording.status(gate)}: {reason}")


def gate_properties(report: Report, gate: GateResult) -> dict[str, str]:
    return _spelled(
        {
            "metric": gate.metric,
            "status": gate.status,
            "severity": gate.severity,
            **{limit.kind: limit.limit for limit in gate.limits},
            **_figure("candidate", gate.candidate),
            **_figure("baseline", gate.baseline),
            **_figure("change", gate.change),
            "n": gate.candidate.n,
            "missing": gate.candidate.missing,
            "stopped_early": wording.stopped_early(gate),
            "within_noise": any(limit.within_noise for limit in gate.limits),
            "proxy": bool(wording.proxy_mark(report, gate.metric)),
        }
    )


def _spelled(values: Mapping[str, object]) -> dict[str, str]:
    return {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in values.items()}


def _figure(name: str, span: Interval | None) -> dict[str, object]:
    if span is None or span.value is None:
        return {}
    return {name: span.value, f"{name}.low": span.low, f"{name}.high": span.high}


def _properties(parent: Element, values: Mapping[str, str]) -> None:
    holder = SubElement(parent, "properties")
    for name, text in values.items():
        _child(holder, "property", name=name, value=text)


def _child(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {key: plain(value) for key, value in attributes.items()})
    element.text = plain(text)
    return element
