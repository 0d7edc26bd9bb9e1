"""Time to write the reports and to open report.html: python -m tests.benchmarks.html_report"""

import resource
import shutil
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from polgate.reports import write_reports
from tests.reports.sample import regressed, report_of

ANSWER = ("A long answer, with \u201cquotes\u201d and an <aside>, that goes on and on.\n" * 70)[
    :4096
]


def long_answers(count):
    def lengthen(seen):
        exchanges = tuple(replace(e, answer=e.answer + ANSWER) for e in seen.exchanges)
        return seen.model_copy(update={"exchanges": exchanges})

    return [
        row.model_copy(
            update={"candidate": lengthen(row.candidate), "baseline": lengthen(row.baseline)}
        )
        for row in regressed(count)
    ]


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def write(count, out):
    rows = long_answers(count)
    report = report_of(rows)
    before, start = peak_megabytes(), time.perf_counter()
    write_reports(report, rows, out)
    print(
        f"{count:>6,} pairs: written in {time.perf_counter() - start:.2f} s, "
        f"peak memory +{peak_megabytes() - before:.0f} MB, "
        f"page {(out / 'report.html').stat().st_size / 1e6:.0f} MB"
    )


def open_and_search(browser, path):
    page = browser.new_page()
    start = time.perf_counter()
    page.goto(path.as_uri())
    page.wait_for_selector(".pair")
    opened = time.perf_counter()
    page.fill("#search", "absent")
    searched = time.perf_counter()
    page.close()
    return opened - start, searched - opened


def main():
    with TemporaryDirectory() as folder:
        for count in 1_000, 2_000, 20_000:
            write(count, Path(folder, str(count)))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            runs = [open_and_search(browser, Path(folder, "2000/report.html")) for _ in range(5)]
    opening, search = (median(times) for times in zip(*runs, strict=True))
    print(f"2,000 pairs, median of 5: opens in {opening:.2f} s, searches in {search:.2f} s")


if __name__ == "__main__":
    main()
