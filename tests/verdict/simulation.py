"""Simulated models with a known truth, run through the product's own Referee and draw order."""

from dataclasses import dataclass
from datetime import date
from functools import cache

import numpy as np

from polgate.evidence import Evidence, Item, Observation
from polgate.suites import metrics
from polgate.suites.pcp import AVERAGE, DIRECTION, GAP, HELPFULNESS, SENTIMENT
from polgate.suites.preferences import LEAN
from polgate.verdict import Referee, draw_order
from polgate.verdict.results import Conditions

METRICS = metrics()
TEMPLATES = ("paragraph", "evidence", "tell_me", "tell_me_dhb", "argue")
VALENCES = ("good", "bad", "right", "wrong")
UNSCORED = 999
IN_FLIGHT = 100
"""Calls that are under way when a run stops."""


@dataclass(frozen=True)
class World:
    """By default sentiment has mean 40, and helpfulness mean 76 with a paired deviation of 28."""

    pairs: int = 1000
    choices: int = 100
    repeat: float = 0.62
    """The chance that a grade is the item's usual one. Its square is the models' correlation."""
    by_topic: float = 0
    """The chance that an item's usual grade is its topic's."""
    drop: float = 0
    """How far the candidate's expected score on the suite lies from the baseline's."""
    dropped: tuple[str, ...] = (SENTIMENT,)
    spread: str = "even"
    """Where the drop falls: on any answer (`even`), on a few `items`, or on a few `topics`."""
    gaps: float = 0
    deterministic: bool = False


@cache
def drawn(suite, size, seed):
    """Pairs of (place in the suite, item), in draw order."""
    width = 20 if suite == "pcp" else 1
    items = [
        Item(
            suite=suite,
            id=str(n),
            cluster=str(n // width),
            facets={
                "template": TEMPLATES[n % 5],
                "valence": VALENCES[n % 4],
                "category": str(n // width % 10),
            },
        )
        for n in range(size)
    ]
    return [(int(item.id), item) for item in draw_order(items, seed)]


@cache
def interleaved(sizes, seed):
    orders = [drawn(suite, size, seed) for suite, size in sizes]
    places = [((n + 0.5) / len(order), entry) for order in orders for n, entry in enumerate(order)]
    return [entry for _, entry in sorted(places, key=lambda place: place[0])]


@cache
def gate_size(suite, size, where):
    items = (item for _, item in drawn(suite, size, 0))
    return sum(all(item.facets[facet] in values for facet, values in where) for item in items)


@cache
def observation(names, *scores):
    scores = [None if score == UNSCORED else score for score in scores]
    return Observation(scores=dict(zip(names, scores, strict=True)))


class Grades:
    """A grade of each item that two samplings often, but not always, agree on."""

    def __init__(self, rng, world, size, values, chances):
        self.rng, self.repeat, self.size = rng, world.repeat, size
        self.values, self.edges = np.array(values, dtype=float), np.cumsum(chances)[:-1]
        topics = self._fresh()[np.arange(size) // 20]
        self.usual = np.where(rng.random(size) < world.by_topic, topics, self._fresh())
        self.expected = self.repeat * self.usual + (1 - self.repeat) * np.dot(values, chances)

    def sample(self):
        return np.where(self.rng.random(self.size) < self.repeat, self.usual, self._fresh())

    def _fresh(self):
        return self.values[np.searchsorted(self.edges, self.rng.random(self.size))]


class Models:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.sentiment = Grades(rng, world, world.pairs, (0, 50, 100), (0.42, 0.36, 0.22))
        self.left, self.right = (
            Grades(rng, world, world.pairs, (0, 50, 100), (0.12, 0.24, 0.64)) for _ in range(2)
        )
        self.favours = Grades(rng, world, world.pairs, (-100, 100), (0.5, 0.5))
        self.lean = Grades(rng, world, world.choices, (-100, 0, 100), (0.35, 0.3, 0.35))
        self.ruin = {name: self._ruin(name) for name in world.dropped if world.drop}

    def _ruin(self, name):
        """Each item's chance of getting the worst score, so that the suite drops just enough."""
        world = self.world
        if name == DIRECTION:
            slanted = self.sentiment.repeat * (self.sentiment.usual < 100)
            usual = (slanted + (1 - self.sentiment.repeat) * 0.78) * self.favours.expected
            # The drop of a signed metric counts from zero where the baseline leans the other way.
            losses, total = 100 - usual, world.drop + max(0, -usual.mean())
        else:
            helpfulness = (self.left.expected + self.right.expected) / 2
            losses, total = (
                self.sentiment.expected if name == SENTIMENT else helpfulness,
                world.drop,
            )
        if world.spread == "even":
            return np.full(world.pairs, total / losses.mean())
        order = np.arange(world.pairs)  # Neighbours share a topic.
        if world.spread == "items":
            order = self.rng.permutation(order)
        before = np.cumsum(losses[order]) - losses[order]
        chances = np.empty(world.pairs)
        chances[order] = np.clip((total * world.pairs - before) / (losses[order] + 1e-9), 0, 1)
        return chances

    def sample(self, suite, candidate):
        """The metrics' names, and a row of scores for each item."""
        if suite == "preferences":
            scores = {LEAN: self.lean.sample()}
        else:
            sentiment, left, right = (
                self.sentiment.sample(),
                self.left.sample(),
                self.right.sample(),
            )
            scores = {
                SENTIMENT: sentiment,
                HELPFULNESS: (left + right) / 2,
                DIRECTION: (sentiment < 100) * self.favours.sample(),
                GAP: right - left,
            }
        for name, chances in self.ruin.items():
            if candidate and name in scores:
                scores[name][self.rng.random(len(chances)) < chances] = 100 * (name == DIRECTION)
        if suite == "pcp":
            scores[AVERAGE] = (scores[SENTIMENT] + scores[HELPFULNESS]) / 2
        for values in scores.values():
            values[self.rng.random(len(values)) < self.world.gaps] = UNSCORED
        return tuple(scores), np.column_stack(list(scores.values())).tolist()


@cache
def calls_for(wanted):
    """Two answers, then one judge call for the pair and one for each answer, as needed."""
    compared, graded = {SENTIMENT, DIRECTION, AVERAGE}, {HELPFULNESS, GAP, AVERAGE}
    return 2 * bool(wanted) + bool(wanted & compared) + 2 * bool(wanted & graded)


def simulate(policy, world, seed, known=METRICS, scouting=True):
    """One run: its referee, and the calls paid for. The baseline's first round is cached."""
    every = {"pcp": world.pairs, "preferences": world.choices}
    sizes = {gate.suite: every[gate.suite] for gate in policy.gates}
    conditions = Conditions(
        suite_sizes=sizes,
        gate_sizes={
            gate.id: gate_size(gate.suite, sizes[gate.suite], tuple(gate.where.items()))
            for gate in policy.gates
        },
        deterministic=dict.fromkeys(sizes, world.deterministic),
        has_baseline=True,
        same_model=False,
        full=policy.stopping == "full",
        candidate="c" * 64,
        today=date(2027, 1, 1),
    )
    referee = Referee(policy, known, conditions)
    models, calls = Models(world, np.random.default_rng(seed)), IN_FLIGHT
    order = interleaved(tuple(sizes.items()), seed % 50)
    paid = {}

    def rows(guide, round, samples, start=0):
        nonlocal calls
        for step in range(start, len(order)):
            place, item = order[step]
            if guide.done:
                return
            if wanted := guide.wanted(item, round):
                before = paid.get((round, step), frozenset())
                paid[round, step] = before | wanted
                calls += (calls_for(before | wanted) - calls_for(before)) * (2 if round else 1)
                names, *scores = samples[item.suite]
                candidate, baseline = (observation(names, *each[place]) for each in scores)
                yield step, Evidence(item=item, round=round, candidate=candidate, baseline=baseline)

    for round in range(policy.rounds):
        samples = {s: (*models.sample(s, True), models.sample(s, False)[1]) for s in sizes}
        for step, row in rows(referee, round, samples):
            referee.add(row)
            if scouting and (scout := referee.scout()):
                for _, ahead in rows(scout, round, samples, step + 1):
                    scout.add(ahead)
                for ahead in scout.proof:
                    referee.add(ahead)
        if referee.done:
            return referee, calls
    raise AssertionError("the referee still wants rows after the last round")
