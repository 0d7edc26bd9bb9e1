"""One report, written out for each of its readers."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from polgate.errors import PolgateError
from polgate.evidence import Evidence, write_evidence
from polgate.reports.counts import findings
from polgate.reports.junit import render_junit
from polgate.reports.markdown import render_markdown
from polgate.reports.model import Report
from polgate.reports.page import write_page

__all__ = ["findings", "read_report", "write_reports"]


def write_reports(report: Report, evidence: Sequence[Evidence], out: Path) -> None:
    """Write evidence.jsonl, report.md, report.html, junit.xml and report.json into `out`."""
    out.mkdir(parents=True, exist_ok=True)
    write_evidence(evidence, out / "evidence.jsonl")
    (out / "junit.xml").write_bytes(render_junit(report, evidence))
    (out / "report.md").write_bytes(render_markdown(report, evidence).encode())
    write_page(report, evidence, out / "report.html")
    (out / "report.json").write_bytes(report.model_dump_json(indent=2).encode() + b"\n")


def read_report(path: Path) -> Report:
    """Read a `report.json`."""
    try:
        return Report.model_validate_json(path.read_bytes())
    except OSError as error:
        raise PolgateError(f"Cannot read the report {path}: {error.strerror}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise PolgateError(
            f"{path} is not a report that this release of polgate reads: {where}: {first['msg']}."
        ) from error
