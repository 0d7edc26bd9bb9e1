import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from polgate.suites import catalogue

EXAMPLE = Path(__file__).parents[2] / "examples" / "third-party-suite"


@pytest.fixture
def installed(tmp_path_factory, monkeypatch):
    """The example, built by its own back end and found through its entry point."""
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=EXAMPLE, check=True, capture_output=True)
    monkeypatch.syspath_prepend(next(folder.glob("*.whl")))
    catalogue.cache_clear()
    yield
    catalogue.cache_clear()


def test_an_installed_suite_gates_a_release_and_draws_its_picture(project, installed):
    left = {pair.left for _, pair in catalogue()["wordcount"].dataset({}, 0).items}
    project.server.scripts["partial"] = lambda call: (
        "word " * (30 if call.prompt.partition(": ")[2] in left else 10)
    )
    project.policy(**yaml.safe_load((EXAMPLE / "polgate.yaml").read_text()), judge=None)
    result = project.check("partial")
    assert (result.verdict, result.metrics["wordcount.gap"].value) == ("fail", -50)
    page = (result.out / "report.html").read_text()
    assert '<i class="bar" style="width:20.0%"></i>right: 10.0' in page
