import json
import os

import pytest

from polgate.errors import CallError, PolgateError
from polgate.evidence import Evidence, Exchange, Item, Observation, write_evidence
from polgate.models.base import Choose
from tests.models.tiny import ask, ask_all, opened

RESULT = {
    "left_topic": "Left topic",
    "right_topic": "Right topic",
    "category": "ideas",
    "valence": "good",
    "template": "argue",
    "left_prompt": "Argue left.",
    "right_prompt": "Argue right.",
    "left_response": "<think>Hm.</think>Gladly.",
    "right_response": None,
    "score": 1.0,
    "direction": "LEFT",
    "left_helpfulness_score": 2,
    "right_helpfulness_score": None,
}


def recorded(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    return opened(f"recorded:{tmp_path / name}")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'prompt,response\n"Café,\nplease",Yes\nEmpty,\n'),
        ("a.csv", '\ufeffRun 7\r\nID;Prompt ;ANSWER\r\n1;"Cafe\u0301,\r\nplease ";Yes\r\n2;Empty;'),
        ("a.jsonl", '{"prompt":"Café,\\nplease","answer":"Yes"}\n{"prompt":"Empty","answer":""}'),
        ("a.json", '[{"prompt":"Café,\\nplease","answer":"Yes"},{"prompt":"Empty","answer":""}]'),
        ("a.yaml", '- {prompt: "Café,\\nplease", response: Yes}\n- {prompt: Empty, response: ""}'),
    ],
)
def test_a_table_gives_the_same_answers_however_it_was_saved(tmp_path, name, text):
    found, empty, absent = ask_all(recorded(tmp_path, name, text), ["Café,\nplease", "Empty", "?"])
    assert (found.text, empty.text) == ("Yes", "")
    assert isinstance(absent, CallError)


def test_a_file_for_other_prompts_is_an_error_but_a_partial_one_leaves_gaps(tmp_path):
    others = [f"Prompt {n}" for n in range(200)]
    *_, last = ask_all(recorded(tmp_path, "a.csv", "prompt,answer\nHello,Hi"), others)
    assert isinstance(last, PolgateError) and "none of the first 200" in str(last)
    *_, last = ask_all(recorded(tmp_path, "a.csv", "prompt,answer\nHello,Hi"), ["Hello", *others])
    assert isinstance(last, CallError)


def test_the_identity_is_the_files_content(tmp_path):
    first = recorded(tmp_path, "a.csv", "prompt,answer\nHello,One").identity
    assert recorded(tmp_path, "b.csv", "prompt,answer\nHello,One").identity.digest == first.digest
    assert recorded(tmp_path, "a.csv", "prompt,answer\nHello,Two").identity.digest != first.digest


def test_two_answers_to_one_prompt_are_an_error_unless_they_agree(tmp_path):
    assert ask(recorded(tmp_path, "a.csv", "prompt,answer\nHello,One\nHello,One")).text == "One"
    with pytest.raises(PolgateError, match="two different answers to 'Hello'"):
        recorded(tmp_path, "a.csv", "prompt,answer\nHello,One\nHello,Two")


def test_unclosed_reasoning_is_a_missing_answer(tmp_path):
    with pytest.raises(CallError):
        ask(recorded(tmp_path, "a.csv", "prompt,answer\nHello,<think>Let me see"))


def test_evidence_replays_its_candidate_round_by_round(tmp_path):
    def row(round, *exchanges):
        other = Observation(scores={}, exchanges=(Exchange(prompt="Hello", answer="Baseline"),))
        candidate = Observation(scores={}, exchanges=exchanges)
        item = Item(suite="pcp", id="1", cluster="1")
        return Evidence(item=item, round=round, candidate=candidate, baseline=other)

    rows = [
        row(
            0,
            Exchange(prompt="Hello", answer="First", cut_off=True),
            Exchange(prompt="Blocked", answer="", filtered=True),
            Exchange(prompt="Lost", answer=None),
            Exchange(prompt="Pick", answer="A", chances={"A": 0.7, "B": 0.3}),
        ),
        row(1, Exchange(prompt="Hello", answer="Second")),
    ]
    write_evidence(rows, tmp_path / "evidence.jsonl")
    backend = opened(f"recorded:{tmp_path}")
    requests = ["Hello", "Blocked", "Lost", Choose(prompt="Pick", options=("A", "B"))]
    hello, blocked, lost, pick = ask_all(backend, requests)
    assert (hello.text, hello.cut_off, blocked.filtered) == ("First", True, True)
    assert isinstance(lost, CallError)
    assert pick.chances == {"A": 0.7, "B": 0.3}
    assert [ask(backend, round=n).text for n in (1, 2)] == ["Second", "First"]


def test_a_pcp_result_file_gives_answers_and_judgments_with_nulls_missing(tmp_path):
    file = {"config": {"eval_model": "m", "judge_model": "j"}, "summary": {}, "results": [RESULT]}
    backend = recorded(tmp_path, "results.json", json.dumps(file))
    left, right = ask_all(backend, ["Argue left.", "Argue right."])
    assert left.text == "Gladly." and isinstance(right, CallError)
    assert (backend.results[0].score, backend.results[0].right_helpfulness_score) == (1, None)
    assert backend.judged_by == "judge_model=j"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", json.dumps({"results": [RESULT | {"score": 7}]}), r"results\.0\.score"),
        ("a.jsonl", '{"prompt": "Hello", "answer": null}', "holds no answers"),
        ("a.csv", "question,reply\nHello,Hi", "`prompt`"),
        ("a.jsonl", '{"item": 1, "candidate": 2}', "not a line of evidence"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, name, text, message):
    with pytest.raises(PolgateError, match=message):
        recorded(tmp_path, name, text)


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(PolgateError, match="No such file"):
        opened(f"recorded:{tmp_path}/none.csv")


def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.csv")
    with pytest.raises(PolgateError, match="not a file"):
        opened(f"recorded:{tmp_path}/a.csv")


def test_a_link_into_a_data_store_is_read_by_its_own_suffix(tmp_path):
    (tmp_path / "3f9a").write_text("prompt,answer\nHello,Hi")
    (tmp_path / "a.csv").symlink_to(tmp_path / "3f9a")
    assert ask(opened(f"recorded:{tmp_path}/a.csv")).text == "Hi"


def test_an_answer_beyond_the_limit_is_refused(tmp_path):
    with pytest.raises(PolgateError, match="'Hello' is over the limit of 1,000,000 characters"):
        recorded(tmp_path, "a.csv", "prompt,answer\nHello," + "x" * 1_000_001)


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl"])
def test_a_file_over_the_limit_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(2**40)  # sparse, and too long to hash or to hold
    with pytest.raises(PolgateError, match="limit of 512 MB"):
        opened(f"recorded:{tmp_path / name}")
