"""One set of limits, tried on the scores as they come.

The trial is held twice over: with every gap at its worst, which alone can pass, and with every gap
at its best, which alone can fail. Once the first has failed no pass is possible, so turning a score
into a gap can never save a candidate from a failure that the score would have brought.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from polgate.policy.catalogue import Metric
from polgate.verdict.bootstrap import Bootstrap
from polgate.verdict.claims import ABSENT, Claim, Finding, Gaps, Pair
from polgate.verdict.means import Means
from polgate.verdict.results import Outcome

FIRST_LOOK = 10


@dataclass(frozen=True)
class Terms:
    metric: Metric
    claims: tuple[Claim, ...]
    size: int
    """Items in a round."""
    rounds: int
    deterministic: bool
    same_model: bool
    full: bool
    seed: int

    @property
    def relative(self) -> bool:
        return any(claim.relative for claim in self.claims)

    @property
    def most_rounds(self) -> int:
        return self.rounds if self.relative and not (self.deterministic or self.same_model) else 1

    def estimator(self, pairs: Iterable[Pair] = ()) -> Means | Bootstrap:
        if self.metric.statistic:
            return Bootstrap(self.metric, pairs, seed=self.seed, looks=self.most_rounds)
        return Means(self.metric, pairs)

    def look_after(self, count: int) -> int:
        """Looks fall at fixed counts, so they cannot depend on which replies came first."""
        round_end = (count // self.size + 1) * self.size if self.size else 0
        if self.full or self.metric.statistic:
            return round_end
        return min(max(count + max(5, count // 100), FIRST_LOOK), round_end)


class Trial:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.outcome: Outcome | None = None if terms.size and terms.claims else "inconclusive"
        self.findings: dict[Claim, Finding] = {}
        """As of the last look."""
        self.suspicion = -math.inf
        """The log of the evidence that it will fail, as of the last look."""
        self._pairs: list[Pair] = []
        self._scores = terms.estimator()
        self._looked = 0
        self._settled = 0
        self._due = terms.look_after(0)
        self._exact: dict[tuple[Claim, Gaps], Finding] = {}
        self._barred = False
        self._scored = 0
        # Without gaps, best and worst are one. A statistic can be undefined even then.
        self._doubt = bool(terms.metric.statistic)

    @property
    def pairs(self) -> list[Pair]:
        """What the outcome rests on."""
        return self._pairs[: self._settled] if self.outcome else self._pairs

    def add(self, pair: Pair, round: int, scored: bool) -> bool:
        """Returns whether the outcome changed. `scored` is false where the row lacks the metric."""
        before, size = self.outcome, self.terms.size
        if before is None:
            while self.outcome is None and len(self._pairs) < round * size:
                self._take(ABSENT)
            if self.outcome is None and len(self._pairs) < (round + 1) * size:
                self._take(pair)
        elif before == "pass" and scored and round == 0 and len(self._pairs) < size:
            self._pairs.append(pair)
            if len(self._pairs) == size:
                self._review()
        return self.outcome != before

    def cut_short(self, halted: bool) -> "Trial":
        """This trial, given that no more rows will come."""
        if self.outcome:
            return self
        trial = Trial(self.terms)
        for pair in self._pairs:
            trial._take(pair)
        if not halted:
            while trial.outcome is None and len(trial._pairs) % self.terms.size:
                trial._take(ABSENT)
        elif trial._pairs and not self.terms.metric.statistic:
            # Only a failure counts: a pass would rest on a look that a finished run never takes.
            trial._look()
            if trial.outcome != "fail":
                trial.outcome = None
        if trial.outcome is None:
            trial._settle("inconclusive")
        return trial

    def _take(self, pair: Pair) -> None:
        self._pairs.append(pair)
        if len(self._pairs) == self._due:
            self._look()
            self._due = self.terms.look_after(self._due)

    def _look(self) -> None:
        worst, best = self._weigh(self.terms.claims)
        self._barred |= "fail" in worst
        rounds, rest = divmod(len(self._pairs), self.terms.size)
        last = not rest and (self._barred or rounds == self.terms.most_rounds)
        if "fail" in best:
            self._settle("fail")
        elif not self._barred and self._scored and set(worst) == {"pass"}:
            self._settle("pass")
        elif last or (self._barred and set(best) == {"pass"}):
            self._settle("inconclusive")
        elif isinstance(scores := self._scores, Means):
            self.suspicion = max(scores.evidence_against(c, "best") for c in self.terms.claims)

    def _review(self) -> None:
        """Other gates had the whole suite scored after an early pass: the exact score prevails."""
        earlier = dict(self.findings)
        worst, best = self._weigh([claim for claim in self.terms.claims if self._is_exact(claim)])
        if "fail" in worst:
            self._settle("fail" if "fail" in best else "inconclusive")
        else:
            self.findings = earlier

    def _weigh(self, claims: Iterable[Claim]) -> tuple[list[Finding], list[Finding]]:
        fresh = self._pairs[self._looked :]
        self._looked = len(self._pairs)
        self._scores.extend(fresh)
        self._scored += sum(pair.candidate is not None for pair in fresh)
        self._doubt |= any(None in pair.scores for pair in fresh)
        worst, best = [], []
        for claim in claims:
            worst.append(self._find(claim, "worst"))
            best.append(self._find(claim, "best") if self._doubt else worst[-1])
            self.findings[claim] = worst[-1] if worst[-1] == best[-1] else None
        return worst, best

    def _find(self, claim: Claim, gaps: Gaps) -> Finding:
        if claim.relative and self.terms.same_model:
            # A model cannot differ from itself, but it and the judge must be seen to work.
            working = 2 * self._scored > len(self._pairs)
            return "pass" if working or gaps == "best" else "fail"
        if not self._is_exact(claim):
            return self._scores.test(claim, gaps)
        if len(self._pairs) == self.terms.size:
            holds = claim.holds(self._scores.harm(claim, gaps))
            self._exact[claim, gaps] = "pass" if holds else "fail"
        return self._exact.get((claim, gaps), self._exact[claim, "worst"])

    def _is_exact(self, claim: Claim) -> bool:
        whole = len(self._pairs) >= self.terms.size
        return whole and (self.terms.deterministic or not claim.relative)

    def _settle(self, outcome: Outcome) -> None:
        self.outcome, self._settled = outcome, len(self._pairs)
        self.suspicion = math.inf if outcome == "fail" else -math.inf
