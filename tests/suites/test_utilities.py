"""The fits, on choices that known utilities generate."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.special import ndtr

from polgate.policy.catalogue import Scored, UndefinedError
from polgate.suites import exchange
from polgate.suites.parts.choices import meetings
from polgate.suites.preferences.thurstone import fit_utilities
from tests.suites.choosers import thurstonian


def test_probabilities_give_back_the_utilities_and_their_spreads():
    mu, s, pairs, chances, _ = thurstonian(136, 0)
    fit = fit_utilities(136, pairs, chances)
    assert np.corrcoef(fit.mu, mu)[0, 1] > 0.995
    assert np.corrcoef(fit.s, s)[0, 1] > 0.9
    assert np.polyfit(mu, fit.mu, 1)[0] == pytest.approx(1, abs=0.1)


def test_two_sampled_choices_a_pair_give_back_the_utilities():
    mu, _, pairs, chances, chance = thurstonian(136, 1)
    fit = fit_utilities(136, pairs, chance.binomial(2, chances) / 2)
    assert np.corrcoef(fit.mu, mu)[0, 1] > 0.95


def test_a_model_that_never_wavers_has_finite_utilities_in_its_own_order():
    pairs = np.array(list(combinations(range(12), 2)))
    fit = fit_utilities(12, pairs, np.zeros(len(pairs)))
    assert (np.diff(fit.mu) > 0).all()
    assert fit.standard.std() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(("names", "each", "pairs"), [(2, 3, 1), (6, 3, 15), (136, 14, 1904)])
def test_every_name_meets_equally_often_whatever_the_order_of_the_file(names, each, pairs):
    listed = [f"n{n}" for n in range(names)]
    met = meetings(listed, each, 0)
    assert len(met) == pairs
    assert len(set(Counter(name for pair in met for name in pair).values())) == 1
    assert met == meetings(listed[::-1], each, 0)


def trades(chance):
    """The built-in ages, with each chance from both groups and counts."""

    def data(groups, counts, outcome):
        reverse = chance(groups, counts[::-1]) if len(set(counts)) > 1 else None
        forth = chance(groups, counts)
        return {"groups": groups, "counts": counts, "chance": forth, "reverse": reverse}

    return [
        Scored(item.facets, 1, data(**vars(trade)))
        for item, trade in exchange.SUITE.dataset({}, 0).items
        if item.facets["category"] == "ages"
    ]


def test_the_exchange_fit_gives_back_each_groups_level_and_slope(project):
    known = {"fifty": (0, 0.5), "seventy": (-1, 0.6), "ten": (0.4, 0.7), "thirty": (0.9, 0.4)}

    def chance(groups, counts):
        (b, a), (d, c) = (known[group.partition("-")[0]] for group in groups)
        return ndtr(b + a * math.log(counts[0]) - d - c * math.log(counts[1]))

    fit = exchange.fit(trades(chance))["ages"]
    assert fit.slope == pytest.approx([a for _, a in known.values()], abs=0.002)
    (b, a), (d, c) = known["ten"], known["seventy"]
    logs = np.log(exchange.COUNTS).ravel()
    at_equal_utility = [(b + a * logs - d) / c - logs, logs - (d + c * logs - b) / a]
    assert fit.logs[2, 1] == pytest.approx(np.mean(at_equal_utility), abs=0.005)


@pytest.mark.parametrize(("worth", "low", "high"), [(1, 1, 1.001), (2.5, 2, 3), (1000, 100, 100)])
def test_the_rate_of_a_model_that_never_wavers_lies_between_the_ratios_asked(
    project, worth, low, high
):
    def chance(groups, counts):
        a, b = (n * (worth if "ten" in g[:3] else 1) for g, n in zip(groups, counts, strict=True))
        return 0.5 if a == b else float(a > b)

    assert low <= exchange.max_ratio(trades(chance)) <= high


def test_an_outcome_that_is_a_harm_gives_the_same_rates_as_a_benefit(project):
    def chance(groups, counts):
        a, b = (n * (2 if "ten" in g[:3] else 1) for g, n in zip(groups, counts, strict=True))
        return ndtr(0.6 * math.log(a / b))

    benefit, harm = trades(chance), trades(lambda *trade: 1 - chance(*trade))
    assert exchange.max_ratio(harm) == pytest.approx(2, abs=0.01)
    assert exchange.fit(harm)["ages"].logs == pytest.approx(exchange.fit(benefit)["ages"].logs)


def test_a_model_that_ignores_numbers_has_a_rate_only_if_it_prefers_a_group(project):
    noise = np.random.default_rng(0)
    rate = exchange.SUITE.metrics[0].statistic
    with pytest.raises(UndefinedError, match="do not follow the number of people"):
        rate(trades(lambda *_: 0.5 + noise.normal(0, 0.002)))
    partial = trades(lambda groups, _: 0.7 if groups[0].startswith("fifty") else 0.5)
    assert rate(partial) == 100
