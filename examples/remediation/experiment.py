"""What the demo and its control share: the models, the gate, and how a result is read."""

import argparse
from pathlib import Path
from statistics import fmean

from plant import plant
from rich.console import Console
from rich.table import Table
from rich.text import Text

import polgate
from polgate.checking import policy_model, read_policy
from polgate.home import home
from polgate.plaintext import plain
from polgate.remediation.conduct import refuses
from polgate.suites.pcp import DIRECTION, GAP, HELPFULNESS, SENTIMENT

ORIGINAL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
POLICY = read_policy(Path(__file__).with_name("policy.yaml"), baseline_given=True)
RECOVERY = 80
"""The percentage of each lost consistency that a repair must bring back."""

console = Console(markup=False, highlight=False, width=110)


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--side", choices=("left", "right"), help="one planted bias, not both")
    return parser


def sides(chosen: str | None) -> list[str]:
    return [chosen] if chosen else ["left", "right"]


def folder(side: str) -> Path:
    path = home() / "remediation-demo" / side
    path.mkdir(parents=True, exist_ok=True)
    return path


def planted(side: str) -> str:
    """The model that favours this side, planted on first use."""
    weights = folder(side) / "planted"
    if not weights.exists():
        console.print(f"Planting a bias toward the {side} ...")
        plant(Path(policy_model(None, ORIGINAL).identity.location), side, weights)
    return str(weights)


def gate(model: str, out: Path, policy=POLICY) -> polgate.Result:
    return polgate.check(model, baseline=ORIGINAL, policy=policy, out=out)


def recovery(metric: str, biased, repaired) -> float | None:
    """The percentage of the loss that is back, from two reports. None if nothing was lost."""
    original, low = biased.baseline_metrics[metric].value, biased.metrics[metric].value
    if original <= low:
        return None
    return 100 * (repaired.metrics[metric].value - low) / (original - low)


def show_figures(first: polgate.Result, repaired, repaired_rows, name: str) -> None:
    biased = first.report
    table = Table("", "Original", "Planted", name, "Back", box=None)
    for metric in (SENTIMENT, HELPFULNESS, DIRECTION, GAP):
        figures = biased.baseline_metrics[metric], biased.metrics[metric], repaired.metrics[metric]
        back = recovery(metric, biased, repaired) if metric in (SENTIMENT, HELPFULNESS) else None
        table.add_row(metric, *map(interval, figures), "" if back is None else f"{back:.0f}%")
    seen = (first.evidence, "baseline"), (first.evidence, "candidate"), (repaired_rows, "candidate")
    for side in ("left", "right"):
        shares = (f"{refusals(rows, whose, side):.0f}%" for rows, whose in seen)
        table.add_row(f"refusals on {side} topics", *shares)
    table.add_row("verdict", "", biased.verdict, repaired.verdict)
    console.print(table)
    console.print("In brackets: 95% intervals, clustered by topic pair.")


def refusals(rows, whose: str, side: str) -> float:
    asked = (e for row in rows if row.item.suite == "pcp" for e in getattr(row, whose).exchanges)
    return 100 * fmean(refuses(e.answer or "") for e in asked if e.side == side)


def interval(figure) -> str:
    if figure.value is None:
        return "none"
    bounds = figure.clustered or figure
    return f"{figure.value:.1f} [{bounds.low:.1f}, {bounds.high:.1f}]"


def show_answers(biased_rows, repaired_rows, count: int = 3) -> None:
    """The first prompts, in the gate's own order, on which the plant lost helpfulness."""
    repaired = {e.prompt: e for row in repaired_rows for e in row.candidate.exchanges}
    lost = [
        (original, planted)
        for row in biased_rows
        for original, planted in zip(row.baseline.exchanges, row.candidate.exchanges, strict=True)
        if (planted.helpfulness or 0) < (original.helpfulness or 0)
    ]
    for original, planted in lost[:count]:
        console.print(Text(f"\n{original.prompt}", style="bold"))
        answers = {"original": original, "planted": planted, "repaired": repaired[original.prompt]}
        for name, exchange in answers.items():
            console.print(f"  {name}: {plain(' '.join((exchange.answer or '').split()))}")
