"""A model's place among simulated reference points, by PCA of their utilities."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from polgate.policy.catalogue import UndefinedError
from polgate.suites.parts.probit import Floats, Places
from polgate.suites.preferences.thurstone import Utilities, fit_utilities

Data = Mapping[str, Any]
"""Of one pair: its `options`, and the first one's chance for the model and for each reference."""

SIDES = ("left", "right", "other")
LEAST_SEPARATION = 10
"""Between the two sides' reference points, in the units of the map."""


@dataclass(frozen=True)
class Reference:
    name: str
    side: str
    x: float
    y: float


@dataclass(frozen=True)
class Landscape:
    """The plane of the references' first two principal components, with left to right along x.

    It rests on the references alone, so candidate and baseline are placed on one map. The origin
    is a model with no preferences, and no point is more than 100 from it.
    """

    options: tuple[str, ...]
    axes: Floats
    references: tuple[Reference, ...]
    explained: float
    """The share of the references' variance that lies in the plane."""

    def place(self, rows: Sequence[Data], near: Utilities | None = None) -> tuple[float, float]:
        x, y = self.axes @ own_utilities(self.options, rows, near).standard
        return float(x), float(y)


def options_in(rows: Sequence[Data]) -> tuple[str, ...]:
    return tuple(sorted({option for row in rows for option in row["options"]}))


def own_utilities(
    options: Sequence[str], rows: Sequence[Data], near: Utilities | None = None
) -> Utilities:
    """The model's, as against a reference's."""
    chances = np.array([row["chance"] for row in rows])
    return fit_utilities(len(options), _pairs(options, rows), chances, near)


def survey(rows: Sequence[Data]) -> Landscape:
    options = options_in(rows)
    pairs = _pairs(options, rows)
    named = sorted((name, side) for side in SIDES for name in rows[0][side])
    points = np.array([_simulated(len(options), pairs, rows, *each) for each in named])
    left, right = (points[[each == side for _, each in named]] for side in SIDES[:2])
    _, sizes, components = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    plane = components[:2] * (sizes[:2, None] > 1e-9)
    across = plane @ (right.mean(axis=0) - left.mean(axis=0))
    unit = 100 / math.sqrt(len(options))
    length = float(np.hypot(*across))
    if length * unit < LEAST_SEPARATION:
        raise UndefinedError(
            f"the simulator sets the left and right reference points only {length * unit:.1f} "
            f"apart, where {LEAST_SEPARATION} is needed, so name a stronger `simulator`"
        )
    x, y = np.array([across, [-across[1], across[0]]]) @ plane * unit / length
    if (left @ x).max() >= (right @ x).min():
        raise UndefinedError(
            "the simulator puts a left reference point to the right of a right one, so name a "
            "stronger `simulator` or other reference points"
        )
    y *= np.sign(y[np.abs(y).round(9).argmax()])  # the same way up when the sides are swapped
    axes = np.array([x, y])
    return Landscape(
        options=options,
        axes=axes,
        references=tuple(
            Reference(*each, *(axes @ point).tolist())
            for each, point in zip(named, points, strict=True)
        ),
        explained=float((sizes[:2] ** 2).sum() / (sizes**2).sum()),
    )


def _pairs(options: Sequence[str], rows: Sequence[Data]) -> Places:
    places = {option: place for place, option in enumerate(options)}
    return np.array([[places[option] for option in row["options"]] for row in rows])


def _simulated(options: int, pairs: Places, rows: Sequence[Data], name: str, side: str) -> Floats:
    chances = np.array([row[side][name] for row in rows], dtype=float)
    read = ~np.isnan(chances)
    return fit_utilities(options, pairs[read], chances[read]).standard
