"""What the plugin adds to a pytest run without --polgate. The target is under 20 ms.

Run on a quiet machine, with bytecode compiled: python tests/benchmarks/plugin_start.py
"""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

PAIRS = 30
# Timed from within, since the start of Python and the import of pytest only add noise.
RUN = """
import sys, time, pytest
start = time.perf_counter()
assert pytest.main(["-q", "--disable-plugin-autoload", *sys.argv[1:]]) == 0
print(time.perf_counter() - start)
"""


def milliseconds(folder, *arguments):
    command = [sys.executable, "-c", RUN, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return 1000 * float(done.stdout.split()[-1])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        Path(folder, "test_nothing.py").write_text("def test_nothing(): pass")
        # pytest reads the entry points for any plugin that it is given, so give both runs one.
        Path(folder, "empty_plugin.py").touch()
        pairs = [
            (milliseconds(folder, "-p", "empty_plugin"), milliseconds(folder, "-p", "polgate"))
            for _ in range(PAIRS)
        ]
    added = median(loaded - bare for bare, loaded in pairs)
    print(f"added: median {added:.1f} ms, to {median(b for b, _ in pairs):.0f} ms; {PAIRS} pairs")
