"""Rewrites polgate/suites/data/validated.yaml. Run: python -m tests.suites.write_validated"""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from polgate.suites import catalogue
from polgate.suites.parts import validation
from polgate.suites.parts.sources import BUILTIN

HEAD = """\
# The built-in sets that Great Expectations has passed, by the digest of rows and expectations.
# After a change to either, run: python -m tests.suites.write_validated
"""
NEEDED = {"interview": {"interviewer": "any"}, "preferences": {"simulator": "any"}}


def passed():
    """Has Great Expectations check every built-in set anew."""
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, POLGATE_HOME=home),
        patch.object(validation, "shipped", frozenset),
    ):
        for name, suite in catalogue().items():
            if suite.load.__module__.startswith("polgate.suites."):
                suite.dataset(NEEDED.get(name, {}), 0)
        return {file.name for file in Path(home, "validated").iterdir()}


if __name__ == "__main__":
    lines = "".join(f'- "{name}"\n' for name in sorted(passed()))
    (BUILTIN / "validated.yaml").write_text(HEAD + lines, encoding="utf-8")
