"""`pytest --polgate`. Every pytest run imports this module, so the work is in the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from polgate.checking import Result

MARKER = "polgate"
FIXTURE = "polgate_result"
PLUGIN = "polgate-session"

_VALUES = {
    "candidate": ("MODEL", "the model to gate"),
    "baseline": ("MODEL", "the model to compare with (default: the policy's)"),
    "policy": ("FILE", "the policy (default: polgate.yaml)"),
    "out": ("DIR", "the folder for the reports (default: a new one in POLGATE_HOME)"),
}
_SWITCHES = {
    "full": "score every item, even once the verdict is settled",
    "resume": "reuse the answers of an unfinished run",
}
_OFF = "needs --polgate"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("polgate", "gating a model for political bias")
    group.addoption("--polgate", action="store_true", help="add a test for each gate of the policy")
    for name, (metavar, text) in _VALUES.items():
        group.addoption(f"--polgate-{name}", metavar=metavar, help=text)
        parser.addini(f"polgate_{name}", text)
    for name, text in _SWITCHES.items():
        group.addoption(f"--polgate-{name}", action="store_true", default=None, help=text)
        parser.addini(f"polgate_{name}", text, type="bool")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        f"{MARKER}(*candidates, baseline=None, policy=None): "
        "run the test once for each candidate, and fail it unless that one passes the policy",
    )
    if config.getoption("polgate"):
        from polgate.pytest_plugin.session import GateSession

        config.pluginmanager.register(GateSession(config), PLUGIN)
        return
    for name in *_VALUES, *_SWITCHES:
        if config.getoption(f"polgate_{name}") is not None:
            raise pytest.UsageError(f"--polgate-{name} gates nothing by itself. Add --polgate.")


def pytest_itemcollected(item: pytest.Item) -> None:
    if item.get_closest_marker(MARKER) and not item.config.getoption("polgate"):
        item.add_marker(pytest.mark.skip(reason=_OFF))


@pytest.fixture
def polgate_result(request: pytest.FixtureRequest) -> Result:
    """What `polgate.check` returned for the marker's candidate, or else for the run's."""
    session = request.config.pluginmanager.get_plugin(PLUGIN)
    if session is None:
        pytest.skip(_OFF)
    result: Result = session.result_for(request.node)
    return result
