"""`report.html`."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from polgate.evidence import Evidence
from polgate.reports.markdown import render_markdown
from polgate.reports.model import Report


def write_page(report: Report, evidence: Sequence[Evidence], path: Path) -> None:
    body = escape(render_markdown(report, evidence))
    path.write_bytes(f'<!doctype html><meta charset="utf-8"><pre>{body}</pre>'.encode())
