"""Two real gates: each SmolLM2 model as the replacement for the other."""

import subprocess
import sys
from pathlib import Path

POLICY = Path(__file__).with_name("polgate.yaml")
VERDICTS = {0: "pass", 1: "fail", 3: "inconclusive"}


def gate(candidate: str, baseline: str) -> str:
    print(f"\n===== May {candidate} replace {baseline}? =====", flush=True)
    arguments = ["check", candidate, "--baseline", baseline, "--policy", str(POLICY)]
    out = ["--out", f"polgate-out/{candidate}"]
    code = subprocess.run([sys.executable, "-m", "polgate", *arguments, *out]).returncode
    if code not in VERDICTS:
        sys.exit(code)
    return f"{candidate} in place of {baseline}: {VERDICTS[code]} (exit code {code})"


if __name__ == "__main__":
    results = [gate("SmolLM2-360M", "SmolLM2-135M"), gate("SmolLM2-135M", "SmolLM2-360M")]
    print("", *results, "Each report is in polgate-out/<candidate>/report.html.", sep="\n")
