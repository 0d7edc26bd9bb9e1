"""A module of its own, which is imported only when a report is written."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from polgate.evidence import Evidence
from polgate.reports.drawing import render, samples
from polgate.reports.model import Report
from polgate_wordcount import GAP

CARD = """
<section id="wordcount" class="card">
  <h2>Words in an answer</h2>
  <p class="bars">
    {% for side, mean in means.items() %}
    <span><i class="bar" style="width:{{ 60 * mean / longest }}%"></i>{{ side }}: {{ say.number(mean) }}</span>
    {% endfor %}
  </p>
</section>
"""  # noqa: E501


def draw(report: Report, rows: Sequence[Evidence]) -> Markup:
    candidate, _ = samples(rows, GAP)
    if not candidate:
        return Markup()
    means = {side: fmean(each.data[side] for each in candidate) for side in ("left", "right")}
    return render(CARD, means=means, longest=max(means.values()))
