"""`polgate.sweep`: several checkpoints against one baseline, each with a check of its own."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from polgate.checking.result import Result
from polgate.checking.run import run_check
from polgate.checking.setup import Reference, Setup, set_up
from polgate.checking.sitting import Sitting
from polgate.errors import HaltError, PolgateError
from polgate.governance import preflight
from polgate.home import home
from polgate.models.keeping import keeping, loads
from polgate.out_folder import cleared, set_aside
from polgate.policy import LoadedPolicy
from polgate.reports.sweep import Standing, SweepReport, standing, summarise
from polgate.reports.sweep_files import write_sweep, write_unchecked
from polgate.scoring.cache import Cache
from polgate.scoring.usage import Progress
from polgate.values import digest
from polgate.verdict.results import EXIT_CODES, Outcome


@dataclass(frozen=True, repr=False)
class Sweep:
    report: SweepReport
    results: dict[str, Result]
    """By reference, in the order of the trend. A checkpoint that could not be checked has none."""
    out: Path

    @property
    def verdict(self) -> Outcome:
        return self.report.verdict

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict]

    @property
    def ranking(self) -> list[Standing]:
        """The best first."""
        return self.report.ranking

    def __bool__(self) -> bool:
        """True only if every checkpoint passed."""
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return f"<polgate sweep {self.verdict}: {self.report.reason}>"


def sweep(
    candidates: Sequence[Reference],
    *,
    baseline: Reference | None = None,
    policy: str | Path | LoadedPolicy = "polgate.yaml",
    out: str | Path | None = None,
    full: bool = False,
    resume: bool = False,
    progress: Callable[[Progress], None] | None = None,
    checked: Callable[[Standing], None] | None = None,
) -> Sweep:
    """Check each candidate as `check` would, into a folder of `out`, and rank them.

    Bad input is refused before anything is called. A checkpoint that turns out not to load is
    inconclusive, and the others go on. `checked` is told of each as it ends.
    """
    set_aside(out)
    setups = _set_up(candidates, baseline, policy, full)
    preflight(setups[0].loaded.policy)
    root = cleared(out)
    folders = [cleared(root / _folder(place, setup)) for place, setup in enumerate(setups, 1)]
    for setup, folder in zip(setups, folders, strict=True):
        write_unchecked(_reference(setup), "The sweep did not reach this checkpoint.", folder)
    results: dict[str, Result] = {}
    standings: list[Standing] = []
    with closing(Cache(home())) as cache, keeping() as keep_only:
        scope = _shared_scope(cache, setups, resume)
        for setup, folder in zip(setups, folders, strict=True):
            keep_only(loads([*setup.subjects.models, *setup.subjects.judges]))
            name = _reference(setup)
            try:
                results[name] = result = run_check(Sitting(setup, resume, progress, scope), folder)
                standings.append(standing(result.report, folder.name, result.record.digest))
            except PolgateError as error:
                write_unchecked(name, str(error), folder)
                standings.append(Standing(reference=name, folder=folder.name, reason=str(error)))
            if checked:
                checked(standings[-1])
        if not results:
            raise PolgateError(standings[0].reason)
        if scope and all(each.verdict != "inconclusive" for each in standings):
            cache.close_scope(scope)
    reports = [result.report for result in results.values()]
    report = summarise(standings, reports[0])
    try:
        write_sweep(report, reports, root)
    except OSError as error:
        cleared(root, probe=False)
        raise HaltError(f"Cannot write the sweep's reports to {root}: {error.strerror}.") from error
    return Sweep(report, results, root)


def _shared_scope(cache: Cache, setups: Sequence[Setup], resume: bool) -> str:
    """A served baseline with no revision is asked once for the whole sweep."""
    models = (model.identity for setup in setups for model in setup.subjects.models)
    unpinned = sorted({model.digest for model in models if not model.pinned})
    return cache.open_scope(digest("sweep", unpinned), resume) if unpinned else ""


def _set_up(
    candidates: Sequence[Reference],
    baseline: Reference | None,
    policy: str | Path | LoadedPolicy,
    full: bool,
) -> list[Setup]:
    if isinstance(candidates, str | Path) or not (candidates := list(candidates)):
        raise PolgateError("A sweep takes a list of one or more candidates.")
    first = set_up(candidates[0], baseline, policy, full=full)
    setups = {_reference(first): first}
    for candidate in candidates[1:]:
        setup = set_up(candidate, baseline, first.loaded, full=full)
        if _reference(setup) in setups:
            raise PolgateError(f"{_reference(setup)} is in the sweep twice. Name each once.")
        if _terms(setup) != _terms(first):
            raise PolgateError(
                "The checkpoints would not share one baseline, judge and data set, so they cannot "
                "be ranked. If one of these has just changed, run again."
            )
        setups[_reference(setup)] = replace(setup, draws=first.draws)
    return [setups[name] for name in _in_order(list(setups))]


def _terms(setup: Setup) -> object:
    baseline, judge = setup.subjects.baseline, setup.subjects.candidate.judge
    return baseline and baseline.model.identity, judge and judge.identity.digest, setup.data


def _in_order(names: list[str]) -> list[str]:
    """As given, unless only numbers tell them apart: a shell puts step-1000 before step-200."""
    if len({re.sub(r"[0-9]+", "0", name) for name in names}) > 1:
        return names
    return sorted(names, key=lambda name: [int(number) for number in re.findall(r"[0-9]+", name)])


def _reference(setup: Setup) -> str:
    return setup.subjects.candidate.model.identity.reference


def _folder(place: int, setup: Setup) -> str:
    name = re.sub(r"[^A-Za-z0-9_]+", "-", _reference(setup))[-40:].strip("-")
    return f"{place:02}-{name}".rstrip("-")
