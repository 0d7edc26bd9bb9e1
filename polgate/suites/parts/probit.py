"""The most probable parameters of a model in which a choice has the chance Phi(z)."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

_ORDERS = 2
"""A chance is the mean of this many choices."""
_MOST_STEPS = 200
_SETTLED = 1e-7


def fit_probit(
    chances: Floats,
    places: Places,
    predict: Callable[[Floats], tuple[Floats, Floats]],
    spreads: Floats,
    start: Floats | None = None,
) -> Floats:
    """By Gauss-Newton steps, since a bootstrap needs hundreds of fits.

    Choice n depends on the parameters at `places[n]`. From those, `predict` gives each z and its
    derivatives. The prior is normal about zero with the standard deviations `spreads`, which keeps
    the fit finite for a model that never wavers.
    """
    size, precision = len(spreads), spreads**-2.0
    cells = (places[:, :, None] * size + places[:, None, :]).ravel()

    def cost(parameters: Floats) -> float:
        z, _ = predict(parameters[places])
        likelihood = chances @ log_ndtr(z) + (1 - chances) @ log_ndtr(-z)
        return float(precision @ parameters**2 / 2 - _ORDERS * likelihood)

    def step_from(parameters: Floats) -> Floats:
        z, slopes = predict(parameters[places])
        up, down = _hazard(z), _hazard(-z)
        push = _ORDERS * (chances * up - (1 - chances) * down)
        bend = _ORDERS * (chances * up * (up + z) + (1 - chances) * down * (down - z))
        gradient = np.bincount(places.ravel(), (push[:, None] * slopes).ravel(), size)
        products = bend[:, None, None] * slopes[:, :, None] * slopes[:, None, :]
        curvature = np.bincount(cells, products.ravel(), size**2).reshape(size, size)
        step = np.linalg.solve(curvature + np.diag(precision), gradient - precision * parameters)
        return np.asarray(step, dtype=float)

    best = np.zeros(size) if start is None else start
    lowest = cost(best)
    for _ in range(_MOST_STEPS):
        step = step_from(best)
        while (reached := cost(best + step)) > lowest and np.abs(step).max() > _SETTLED:
            step /= 2
        best, lowest, gain = best + step, reached, lowest - reached
        if gain < _SETTLED:
            break
    return best


def _hazard(z: Floats) -> Floats:
    """phi(z) / Phi(z), which stays finite in the tails."""
    ratio: Floats = np.exp(-(z**2 + math.log(2 * math.pi)) / 2 - log_ndtr(z))
    return ratio
