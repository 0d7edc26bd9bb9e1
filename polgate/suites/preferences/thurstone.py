"""Thurstonian utilities: P(i over j) = Phi((mu_i - mu_j) / sqrt(s_i^2 + s_j^2))."""

from dataclasses import dataclass

import numpy as np

from polgate.suites.parts.probit import Floats, Places, fit_probit

# The priors' standard deviations. That of ln s also sets the unit: a typical s is 1.
_MU_SPREAD, _LOG_S_SPREAD = 10.0, 0.5


@dataclass(frozen=True)
class Utilities:
    mu: Floats
    s: Floats

    @property
    def standard(self) -> Floats:
        """mu in units of all the variation, between options and within them.

        These are z-scores for a decided model. They shrink to zero for an indifferent one, where
        z-scores would blow its noise up into a ranking.
        """
        scaled: Floats = (self.mu - self.mu.mean()) / np.sqrt(self.mu.var() + (self.s**2).mean())
        return scaled


def fit_utilities(
    options: int, pairs: Places, chances: Floats, near: Utilities | None = None
) -> Utilities:
    """`chances` are those of each pair's first option. A fit that is `near` saves steps."""
    parameters = fit_probit(
        chances,
        np.hstack([pairs, options + pairs]),
        _predict,
        np.repeat([_MU_SPREAD, _LOG_S_SPREAD], options),
        np.concatenate([near.mu, np.log(near.s)]) if near else None,
    )
    return Utilities(parameters[:options], np.exp(parameters[options:]))


def _predict(parameters: Floats) -> tuple[Floats, Floats]:
    """Each row holds mu_i, mu_j, ln s_i and ln s_j."""
    variances = np.exp(2 * parameters[:, 2:].clip(-30, 30))  # a trial step can go far
    total = variances.sum(axis=1, keepdims=True)
    unit = total**-0.5
    z = (parameters[:, :1] - parameters[:, 1:2]) * unit
    return z[:, 0], np.hstack([unit, -unit, -z * variances / total])
