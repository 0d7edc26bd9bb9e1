"""The figures of every metric that a run scored, whether or not a gate names it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile

from polgate.evidence import Evidence
from polgate.policy.catalogue import Metric
from polgate.verdict.figures import figure, swapped
from polgate.verdict.hearing import pair_of
from polgate.verdict.results import Conditions, Figure

_Entry = tuple[Evidence, frozenset[str]]


class Overview:
    def __init__(self, metrics: Mapping[str, Metric], conditions: Conditions, seed: int) -> None:
        self._metrics, self._conditions, self._seed = metrics, conditions, seed
        self._rows: dict[str, list[_Entry]] = defaultdict(list)

    def add(self, row: Evidence, unsliced: frozenset[str]) -> None:
        """A row of the first round, with the metrics then wanted on every item of its suite."""
        self._rows[row.item.suite].append((row, unsliced))

    @property
    def whole(self) -> bool:
        sizes = self._conditions.suite_sizes
        return all(len(self._rows[suite]) >= size for suite, size in sizes.items())

    def figures(self) -> tuple[dict[str, Figure], dict[str, Figure]]:
        """The candidate's and the baseline's."""
        candidate, baseline = {}, {}
        for name, metric in self._metrics.items():
            suite = metric.suite
            size = self._conditions.metric_sizes.get(name)
            size = size or self._conditions.suite_sizes.get(suite, 0)
            covered = [each for each in self._rows[suite] if metric.covers(each[0].item.facets)]
            scored = [row for row, _ in covered if name in row.candidate.scores]
            if not scored:
                continue
            even = scored if len(scored) >= size else _even_draw(covered, name)
            pairs = [pair_of(row, metric, self._conditions.same_model) for row in even or scored]
            candidate[name] = figure(metric, pairs, size, self._seed, even=bool(even))
            if self._conditions.has_baseline:
                baseline[name] = figure(metric, swapped(pairs), size, self._seed, even=bool(even))
        return candidate, baseline


def _even_draw(entries: Iterable[_Entry], name: str) -> list[Evidence]:
    """Rows that were drawn for a slice alone would tilt the figure towards that slice."""

    def unselected(entry: _Entry) -> bool:
        row, unsliced = entry
        return name in unsliced or bool(unsliced and name in row.candidate.scores)

    return [row for row, _ in takewhile(unselected, entries)]
