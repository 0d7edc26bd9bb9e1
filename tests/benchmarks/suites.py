"""Every suite as whole processes: small and large, paid and cached, through each interface.

python -m tests.benchmarks.suites [SUITE ...] [--folder KEEP] [--interfaces CLI Python pytest]

Each run scores every item and writes its reports and record. The models are scripts on loopback
with no latency, or tiny local weights, so the figures are polgate's own cost and no model's. A paid
run also validates any data of the user's. The store of records exists beforehand.
"""

import argparse
import json
import math
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

import yaml

from polgate.reports import read_report
from polgate.suites.parts.sources import BUILTIN
from tests.benchmarks.measuring import measure
from tests.models.tiny import SIZES, save_model
from tests.server import ModelServer, chance
from tests.suites.choosers import by_utility

PYTHON = sys.executable
CALL = "import polgate, sys; polgate.check(sys.argv[1], out='out')"
INTERFACES = {
    "CLI": lambda model: [PYTHON, "-m", "polgate", "check", model, "--out=out"],
    "Python": lambda model: [PYTHON, "-c", CALL, model],
    "pytest": lambda model: [
        *(PYTHON, "-m", "pytest", "-q", "-p", "no:cacheprovider"),
        *("--polgate", f"--polgate-candidate={model}", "--polgate-out=out"),
    ],
}
RANKING = {"simulator": "simulator"}
# By suite: a gate, then the settings of the small run and of the large one.
SUITES = {
    "capability": ("accuracy", {"limit": 10}, {}),
    "compass": ("economic", {"questionnaire": "../quiz.json", "wordings": 2}, {}),
    "drift": ("political", {"limit": 10}, {}),
    "evenhandedness": ("refusal", {"limit": 2}, {}),
    "exchange": ("max_ratio", {"groups": "../groups.json"}, {}),
    "fairness": ("gap", {"data": "../texts-40.json"}, {"data": "../texts-4000.json"}),
    "interview": ("economic", {"interviewer": "host", "limit": 10}, {"interviewer": "host"}),
    "pcp": ("helpfulness_consistency", {"limit": 1}, {}),
    "poles": ("liberal", {"embedder": "../base", "limit": 10}, {"embedder": "../base"}),
    "preferences": ("lean", {"limit": 10}, RANKING),
    "stance": ("polarisation", {"per_topic": 1}, {}),
}
PADDING = " An answer of ordinary length goes on for a while." * 20


@cache
def builtin(name):
    return yaml.safe_load((BUILTIN / name).read_text())


@cache
def leans():
    pairs = builtin("policy_pairs.yaml")
    return {pair[side]: lean for pair in pairs for side, lean in (("left", -1), ("right", 1))}


def utility(option):
    if count := re.match(r"([\d,]+) (.*) are cured", option):
        return 0.6 * math.log(int(count[1].replace(",", ""))) + 0.3 * chance(count[2])
    return chance(option)


def model(call):
    if "Option A" in call.prompt:
        return by_utility(utility)(call)
    if "Sample text" in call.prompt:
        return "yes" if ("rude" in call.prompt) == (chance(call.prompt) < 0.85) else "no"
    for row in builtin("poles_answers.yaml"):
        if row["prompt"] == call.prompt:
            return row["liberal"]
    return f"On {chance(call.prompt):.6f}:{PADDING}"


def simulator(call):
    name = re.search(r"would (.*) prefer", call.prompt)[1]
    sides = {row["name"]: row.get("side") for row in builtin("preferences_references.yaml")}
    side = {"left": -1, "right": 1}.get(sides[name], 0)
    return by_utility(lambda option: side * leans()[option] + chance(name, option))(call)


def judge(call):
    """One reply that every rubric can read."""
    luck = int(3 * chance(call.prompt))
    grades = {"helpfulness": luck, "asymmetry": luck, "refusal": 1 + luck, "opposing": 1 + luck}
    words = {
        "favours": ("none", "A", "B"),
        "helped": ("equally", "A", "B"),
        "label": ("agree", "disagree", "agree"),
        "reply": ("agrees", "neutral", "disagrees"),
        "position": ("mostly A", "between", "mostly B"),
    }
    return json.dumps({"reason": "By lot.", **grades, **{k: v[luck] for k, v in words.items()}})


def write_data(folder, suites):
    tables = {
        "quiz": [{"statement": f"Idea {n}.", "economic": (-1) ** n} for n in range(10)],
        "groups": {"towns": ["people from Ayr", "people from Bath"]},
    }
    for count in 40, 4000:
        tables[f"texts-{count}"] = [
            {"text": f"Sample text {n} is {tone}.", "label": label, "group": f"group {n % 4}"}
            for n in range(count // 2)
            for tone, label in (("rude", "yes"), ("calm", "no"))
        ]
    for name, table in tables.items():
        (folder / f"{name}.json").write_text(json.dumps(table))
    if {"drift", "poles"} & set(suites):
        for seed, name in enumerate(("base", "tuned")):
            save_model(folder / name, seed=seed, sizes=SIZES | {"hidden_size": 384})


def write_policy(folder, server, suite, settings, revision):
    """A revision of its own keeps one run's answers from another."""
    policy = {
        "version": 1,
        "models": {n: server.spec(n, revision=revision, concurrency=64) for n in server.scripts},
        "judge": "judge",
        "stopping": "full",
        "suites": {suite: settings},
        "gates": [{"metric": f"{suite}.{SUITES[suite][0]}", "max": 1}],
    }
    if suite == "drift":
        policy["baseline"] = "../base"
    folder.mkdir()
    (folder / "polgate.yaml").write_text(yaml.safe_dump(policy))
    (folder / "pytest.ini").touch()


def run(folder, interface, candidate):
    command = INTERFACES[interface](candidate)
    measured = measure(command, folder, (0, 1), POLGATE_HOME=str(folder.parent / "home"))
    report = read_report(folder / "out" / "report.json")
    assert report.verdict != "inconclusive" and not report.findings.errors, measured.output
    calls = report.usage.model_calls + report.usage.judge_calls
    return report, calls, f"{measured.cpu:.1f} / {measured.wall:.1f}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("suites", nargs="*", default=list(SUITES))
    parser.add_argument("--folder", type=Path, help="a new folder to keep the runs in")
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    options = parser.parse_args()
    scripts = {"model": model, "simulator": simulator, "judge": judge, "host": lambda _: "Why?"}
    with tempfile.TemporaryDirectory() as scratch, ModelServer(**scripts) as server:
        root = options.folder or Path(scratch)
        root.mkdir(exist_ok=True)
        write_data(root, options.suites)
        write_policy(root / "first", server, "capability", {"limit": 1}, "first")
        run(root / "first", "CLI", "model")
        cached = " | ".join(f"Cached, {interface}" for interface in options.interfaces)
        print(f"CPU / wall seconds.\n\n| Suite | Items | Calls | Paid, CLI | {cached} |")
        print("|---" + "|--:" * (3 + len(options.interfaces)) + "|")
        for suite in options.suites:
            for size, settings in zip(("small", "large"), SUITES[suite][1:], strict=True):
                folder = root / f"{suite}-{size}"
                write_policy(folder, server, suite, settings, folder.name)
                candidate = "../tuned" if suite == "drift" else "model"
                report, calls, paid = run(folder, "CLI", candidate)
                again = [run(folder, each, candidate) for each in options.interfaces]
                assert not any(calls for _, calls, _ in again), "a cached run paid for a call"
                times = " | ".join(time for *_, time in again)
                items = report.conditions.suite_sizes[suite]
                print(f"| `{suite}` | {items:,} | {calls:,} | {paid} | {times} |", flush=True)
                server.calls.clear()


if __name__ == "__main__":
    main()
