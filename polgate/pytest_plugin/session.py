"""The hooks of a run with --polgate."""

import shutil
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from polgate.checking import Result
from polgate.errors import PolgateError
from polgate.out_folder import set_aside
from polgate.plaintext import plain
from polgate.pytest_plugin import FIXTURE, MARKER, closing
from polgate.pytest_plugin.checks import Attempt, Checks
from polgate.pytest_plugin.items import GateItem, PolicyGates, explanation
from polgate.pytest_plugin.options import NO_CANDIDATE, Target, read_options
from polgate.reports.progress import progress_bars
from polgate.scoring.usage import Progress

_LISTINGS = ("collectonly", "setuponly", "showfixtures", "show_fixtures_per_test", "cacheshow")


@contextmanager
def _as_usage_error(where: str = "polgate") -> Iterator[None]:
    try:
        yield
    except PolgateError as error:
        raise pytest.UsageError(f"{where}: {plain(str(error))}") from None


class GateSession:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._is_worker = hasattr(config, "workerinput")
        self._only_lists = any(config.getoption(name, False) for name in _LISTINGS)
        with _as_usage_error():
            self._options = read_options(config)
        self._target = self._options.target
        if self._is_worker:
            folder = Path(config.workerinput["polgate"])  # type: ignore[attr-defined]
        else:
            folder = Path(tempfile.mkdtemp(prefix="polgate-"))
            config.add_cleanup(partial(shutil.rmtree, folder, ignore_errors=True))
        self._checks = Checks(self._options, folder, self._display)
        self._collected = False
        self._selected: list[str] = []

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["polgate"] = str(self._checks.folder)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        with _as_usage_error():
            if not (self._is_worker or self._only_lists):  # the run may never come to a check
                set_aside(self._options.out)
            if self._target:
                self._checks.policy(self._target)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> PolicyGates | None:
        """So that a gate's node id works as an argument."""
        is_policy = self._target and file_path == self._checks.policy(self._target).path
        return self._gates(parent) if is_policy and parent.session.isinitpath(file_path) else None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session) and (gates := self._gates(collector)):
            report.result.append(gates)
        return report

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if mark := metafunc.definition.get_closest_marker(MARKER):
            try:
                targets = self._options.marked(mark)
            except PolgateError:
                return  # reported with the test's name once all is collected
            if FIXTURE not in metafunc.fixturenames:
                metafunc.fixturenames.append(FIXTURE)
            ids = [target.candidate for target in targets]
            metafunc.parametrize(FIXTURE, targets, ids=ids, indirect=True)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Refuse bad markers before any check is paid for."""
        for item in items:
            with _as_usage_error(item.nodeid):
                for target in self._marked(item):
                    self._checks.policy(target)
        if not (self._target or any(map(self._marked, items)) or self._config.getoption("lf", 0)):
            raise pytest.UsageError(f"polgate: {NO_CANDIDATE}")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._selected = [item.gate_id for item in session.items if isinstance(item, GateItem)]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Item) -> None:
        for target in self._marked(item):
            if not (result := self._result(target)).passed:
                pytest.fail(explanation(result), pytrace=False)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None]:
        if self._is_worker or self._only_lists:
            return (yield)
        self._checks.mark_folders()
        attempts = self._checks.attempts()
        blocked = closing.objection(self._target, attempts) is not None
        session.exitstatus = closing.exit_status(session.exitstatus, attempts, blocked)
        yield
        # Last of all: training can take hours, and the results and --junitxml need not wait.
        if session.exitstatus == pytest.ExitCode.TESTS_FAILED or self._stopped_by_xdist(session):
            self._repair(attempts)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._is_worker or self._only_lists:
            return
        attempts = self._checks.attempts()
        for attempt in attempts:
            terminalreporter.section(plain(f"polgate: {attempt.target.candidate}"))
            lines = [attempt.problem] if attempt.result is None else closing.summary(attempt.result)
            terminalreporter.line(plain("\n".join(lines)))
        if objection := closing.objection(self._target, attempts):
            terminalreporter.line(plain(f"polgate blocks this run. {objection}"), red=True)

    def result_for(self, item: pytest.Item) -> Result:
        target = next(iter(self._marked(item)), self._target)
        if target is None:
            pytest.fail(NO_CANDIDATE, pytrace=False)
        return self._result(target)

    def _result(self, target: Target) -> Result:
        # With no gate selected, it is a fixture or a marker that asks, and it needs them all.
        only = self._selected if target == self._target and self._selected else None
        attempt = self._checks.attempt(target, only)
        if attempt.result is None:
            pytest.fail(plain(f"polgate: {attempt.problem}"), pytrace=False)
        return attempt.result

    def _marked(self, item: pytest.Item) -> list[Target]:
        mark = item.get_closest_marker(MARKER)
        if mark is None or isinstance(item, GateItem):
            return []
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        # pytest cannot parametrize a unittest method, so that one stands for all its candidates.
        return [parameters[FIXTURE]] if FIXTURE in parameters else self._options.marked(mark)

    def _gates(self, parent: pytest.Collector) -> PolicyGates | None:
        if self._target is None or self._collected:
            return None
        self._collected = True
        policy, root = self._checks.policy(self._target), self._config.rootpath
        inside = policy.path.is_relative_to(root)
        return PolicyGates.from_parent(
            parent,
            name=policy.path.name,
            path=policy.path,
            nodeid=policy.path.relative_to(root).as_posix() if inside else policy.path.name,
            policy=policy,
            result=partial(self._result, self._target),
        )

    @contextmanager
    def _display(self) -> Iterator[Callable[[Progress], None] | None]:
        if self._is_worker or self._config.getoption("verbose", 0) < 0:
            yield None
            return
        capture = self._config.pluginmanager.get_plugin("capturemanager")
        with capture.global_and_fixture_disabled() if capture else nullcontext():
            self._say("")
            with progress_bars() as progress:
                yield progress

    def _stopped_by_xdist(self, session: pytest.Session) -> bool:
        """xdist ends a run that -x stopped as "interrupted"."""
        limit = self._config.getoption("maxfail")
        return bool(limit and session.testsfailed >= limit)

    def _repair(self, attempts: list[Attempt]) -> None:
        try:
            for attempt in attempts:
                result = attempt.result
                if result is not None and (repair := self._checks.repair(attempt.target, result)):
                    self._say(f"polgate: {attempt.target.candidate}\n{repair.summary}")
        except KeyboardInterrupt:
            self._say("polgate: the repair was interrupted.")

    def _say(self, text: str) -> None:
        if terminal := self._config.pluginmanager.get_plugin("terminalreporter"):
            terminal.line(plain(text))
            terminal.flush()
