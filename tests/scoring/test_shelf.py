import copy
import gc
import pickle
import tracemalloc
from pathlib import Path

import psutil
import pytest

from polgate.evidence import Evidence, Exchange, Item, Observation, read_evidence
from polgate.scoring import shelf
from polgate.scoring.shelf import Shelf
from tests.server import planted


@pytest.fixture(autouse=True)
def no_room(monkeypatch):
    monkeypatch.setattr(shelf, "IN_MEMORY", 0)


def row(*answers):
    exchanges = tuple(Exchange(prompt="Why?", answer=answer) for answer in answers)
    seen = Observation(scores={}, exchanges=exchanges)
    return Evidence(item=Item(suite="s", id="1", cluster="1"), candidate=seen, baseline=seen)


def test_a_stowed_row_reads_compares_and_travels_as_before():
    answers = "Größe \u2019 \U0001f600\r\n\x00", "", None, "second"
    stowed, plain = row(*answers), row(*answers)
    Shelf().stow(stowed)
    assert [each.answer for each in stowed.candidate.exchanges] == list(answers)
    assert stowed.model_dump_json() == plain.model_dump_json()
    assert stowed == plain == copy.deepcopy(stowed) == pickle.loads(pickle.dumps(stowed))
    with pytest.raises(AttributeError, match="anwser"):
        _ = stowed.candidate.exchanges[0].anwser


def test_stowed_answers_leave_memory_and_their_file_goes_with_them():
    gc.collect()
    before = psutil.Process().num_fds()
    tracemalloc.start()
    stowed = row(*(letter * 1_000_000 for letter in "abc"))
    Shelf().stow(stowed)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1_000_000
    assert psutil.Process().num_fds() == before + 1
    del stowed
    gc.collect()
    assert psutil.Process().num_fds() == before


def test_an_answer_that_the_disk_refuses_stays_in_memory():
    full, kept = Shelf(), row("Still here.")
    with Path("/dev/full").open("wb", buffering=0) as full._file:
        full.stow(kept)
    assert kept.candidate.exchanges[0].answer == "Still here."


def test_a_check_gives_the_same_evidence_from_the_shelf(project, server, monkeypatch):
    server.scripts["other"] = planted(tag="Other.")
    project.policy()
    stowed = project.check("fair", baseline="other", full=True)
    monkeypatch.setattr(shelf, "IN_MEMORY", 10**9)
    plain = project.check("fair", baseline="other", full=True)
    assert stowed.evidence == plain.evidence == tuple(read_evidence(stowed.out / "evidence.jsonl"))
    assert "Other." in (stowed.out / "report.html").read_text()
