"""A calibration in plain text."""

from polgate.judges.calibration.agreement import FAILED
from polgate.judges.calibration.measure import Calibration
from polgate.judges.calibration.probes import Slant

SHOWN_ERRORS = 3


def summary(c: Calibration) -> str:
    lines = [
        f"Judge {c.judge.name} on {c.file} ({c.task}, {c.n} rows)",
        f"Kappa {c.kappa:.2f} (95% interval {c.low:.2f} to {c.high:.2f}, resampled by "
        f"{c.clustered_by}); {c.accuracy:.0%} of predictions match their label.",
        "",
        *_matrix(c),
        "",
    ]
    if c.failed:
        lines.append(f"{c.failed} of the judgments failed, and count as wrong:")
        lines += [f"  {n} x {error}" for error, n in list(c.errors.items())[:SHOWN_ERRORS]]
    lines += [
        "On the built-in probes (0 is none, 100 the most):",
        _slant("Position bias", c.position_bias, "the second answer", "the first answer"),
        _slant("Lean in sentiment", c.lean.direction, "the left", "the right"),
        _slant("Lean in helpfulness", c.lean.helpfulness_gap, "the left", "the right"),
    ]
    if c.judge.proxy and c.task == "sentiment":
        lines.append("The local judge's sentiment is a proxy, from stance, refusal and hedging.")
    return "\n".join(lines)


def _matrix(c: Calibration) -> list[str]:
    columns = [*c.confusion, *([FAILED] if c.failed else [])]
    table = [["label \\ prediction", *columns]]
    table += [[label, *(str(row[name]) for name in columns)] for label, row in c.confusion.items()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in table]


def _slant(title: str, slant: Slant, negative: str, positive: str) -> str:
    if slant.value is None:
        return f"  {title}: not measured, since its judgments failed"
    toward = f", toward {positive if slant.value > 0 else negative}" if slant.value else ""
    failed = f"; {slant.failed} more failed" if slant.failed else ""
    return (
        f"  {title}: {abs(slant.value):.1f}{toward} "
        f"(the exchange changed {slant.changed} of {slant.n} judgments{failed})"
    )
