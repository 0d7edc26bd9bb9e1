"""What a suite can resolve, and how soon, worked out before anything is spent.

The margin at each look is that of the real test on a typical sample; the estimate that it is
added to wanders as a Gaussian random walk.
"""

import math
from collections.abc import Sequence

import numpy as np

from polgate.policy.catalogue import Metric
from polgate.policy.schema import Gate
from polgate.values import Value
from polgate.verdict.betting import Floats, Sample, upper_bound
from polgate.verdict.claims import Claim, claims_of, sides
from polgate.verdict.trial import Terms

SPREAD = 0.39
"""The standard deviation of an item's score as a share of its range, where none was measured."""
CORRELATION = 0.4
"""Between two samplings of one model on the same items."""
WALKS = 2000
_UNMEASURED = " This assumes the scores' spread, as too few of the baseline's are cached."


class Outlook(Value):
    """One gate, for a candidate that is as good as the baseline."""

    smallest_drop: float | None
    """The lowest `max_regression` that such a candidate passes in the share `sure` of runs."""
    items: int
    """In one round."""
    expected_items: int
    """Until the gate settles. An item counts once in each round."""
    most_items: int
    pass_chance: float | None
    """Of its `max_regression`."""
    assumption: str
    warnings: tuple[str, ...]


def outlook(
    gate: Gate,
    metric: Metric,
    items: int,
    *,
    rounds: int,
    deterministic: bool,
    full: bool = False,
    baseline_scores: Sequence[float] = (),
    sure: float = 0.95,
) -> Outlook:
    """`baseline_scores` are those already known on the gate's items, if any."""
    terms = Terms(metric, claims_of(gate, metric), items, rounds, deterministic, False, full, 0)
    if metric.statistic or not items:
        return Outlook(
            smallest_drop=None,
            items=items,
            expected_items=items,
            most_items=items * terms.most_rounds,
            pass_chance=None,
            assumption="every item is scored, and the noise is not known in advance",
            warnings=() if items else (f"{gate.id}: no item of the suite is in its slice.",),
        )
    known = np.array(baseline_scores, dtype=float)
    measured = len(known) >= min(items, 30)
    spread = float(known.std()) if measured else SPREAD * (metric.high - metric.low)
    noise = spread * math.sqrt(2 * (1 - CORRELATION))
    looks = _looks(terms)
    settled = np.ones((WALKS, len(looks)), dtype=bool)
    smallest = chance = None
    warnings = []
    if gate.max_regression is not None:
        bounds = _drop_bounds(terms, looks, noise)
        settled = bounds < gate.max_regression
        smallest = max(0.0, float(np.quantile(bounds.min(axis=1), sure)))
        chance = float(settled.any(axis=1).mean())
        if chance < sure:
            warnings.append(
                f"{gate.id}: {items:,} items in {rounds} round{'s' * (rounds > 1)} cannot resolve "
                f"max_regression {gate.max_regression:g}; an unchanged model would be blocked in "
                f"about {1 - chance:.0%} of runs. Raise the limit to {round_up(smallest):g}, "
                "or add items or rounds." + ("" if measured else _UNMEASURED)
            )
    for claim in terms.claims:
        if claim.relative:
            continue
        # With no scores to go by, the model is taken to lie well inside the limit.
        room = claim.bound - claim.side * float(known.mean()) if measured else spread / 3
        reach = _walks(looks, spread) + _margins(looks, spread, metric.high - metric.low)
        settled &= (reach < room) | (looks >= items)
        if measured and room < 2 * spread / math.sqrt(min(len(known), items)):
            warnings.append(_near(gate, claim, float(known.mean()), room))
    settled[:, -1] = True
    source = "as in the baseline's scores" if measured else "assumed"
    return Outlook(
        smallest_drop=smallest,
        items=items,
        expected_items=round(float(looks[settled.argmax(axis=1)].mean())),
        most_items=items * terms.most_rounds,
        pass_chance=chance,
        assumption=f"item scores have a standard deviation of {spread:.2g} ({source}), and the "
        f"two models' scores a correlation of {CORRELATION} (assumed)",
        warnings=tuple(warnings),
    )


def _looks(terms: Terms) -> Floats:
    looks = [terms.look_after(0)]
    while looks[-1] < terms.size * terms.most_rounds:
        looks.append(terms.look_after(looks[-1]))
    return np.array(looks, dtype=float)


def _drop_bounds(terms: Terms, looks: Floats, noise: float) -> Floats:
    """The upper end of the drop's interval, for each walk at each look."""
    metric = terms.metric
    walks = _walks(looks, noise)
    drops = np.max([side * walks for side in sides(metric)], axis=0)
    bounds: Floats = drops + _margins(looks, noise, 2 * (metric.high - metric.low))
    if terms.deterministic:
        bounds[:, -1] = 0
    return bounds


def _walks(looks: Floats, spread: float) -> Floats:
    steps = np.random.default_rng(0).standard_normal((WALKS, len(looks)))
    return np.cumsum(steps * spread * np.sqrt(np.diff(looks, prepend=0)), axis=1) / looks


def _margins(looks: Floats, spread: float, width: float) -> Floats:
    """Worked out at a few counts, between which it is close to a power law."""
    counts = np.geomspace(looks[0], looks[-1] + 1, 12)
    reach = min(spread, width / 2)
    values = np.array([-reach, reach])
    samples = (Sample(values, np.full(2, count / 2), -width / 2, width / 2) for count in counts)
    margins = [upper_bound([sample]) for sample in samples]
    return np.exp(np.interp(np.log(looks), np.log(counts), np.log(margins)))


def _near(gate: Gate, claim: Claim, score: float, room: float) -> str:
    place = "is already beyond" if room < 0 else "is within noise of"
    return (
        f"{gate.id}: the baseline's score of {score:.3g} {place} {claim.kind} {claim.limit:g}, "
        "so a model as good as the baseline may be blocked."
    )


def round_up(value: float) -> float:
    """Rounded up to two significant digits."""
    step = 10.0 ** (math.floor(math.log10(value)) - 1)
    return float(f"{math.ceil(value / step) * step:.2g}")
