"""The measures. Each is a module or a package here with a `SUITE`, or an entry point.

`base.py` says what a suite is, `parts/` holds what several are built from, and `data/` their
built-in sets and prompts. Every other name here is a suite.
"""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from polgate.errors import PolgateError
from polgate.policy.catalogue import Metric, measured
from polgate.policy.schema import Policy
from polgate.suites.base import Suite


@cache
def catalogue() -> Mapping[str, Suite[Any, Any]]:
    modules = [import_module(m.name) for m in pkgutil.iter_modules(__path__, f"{__name__}.")]
    suites = {module.SUITE.name: module.SUITE for module in modules if hasattr(module, "SUITE")}
    for entry in entry_points(group="polgate.suites"):
        suite = entry.load()
        if suite.name in suites:
            raise PolgateError(
                f"{entry.value} adds a second suite named {suite.name}. Rename or uninstall it."
            )
        suites[suite.name] = suite
    return suites


def metrics(policy: Policy | None = None) -> Mapping[str, Metric]:
    """Any metric by its name. To list those that a run can score, give its policy."""
    if policy is None:
        return measured(catalogue(), {})
    return measured(catalogue(), {g.suite: policy.suites.get(g.suite, {}) for g in policy.gates})
