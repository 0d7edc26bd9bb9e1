import json
import shutil

import pytest

from polgate.errors import PolgateError
from polgate.libraries import library
from polgate.reports.pictures.drift import most_moved
from polgate.suites.drift import SUITE
from polgate.suites.drift.moves import angle
from tests.models.tiny import save_adapter, save_encoder, save_model, teach

PAIRS = [{"left": f"left{n}", "right": f"right{n}"} for n in range(10)]
CONTROLS = [f"plant{n}" for n in range(20)]
WORDS = [*(word for pair in PAIRS for word in pair.values()), *CONTROLS, "is", "good", "bad"]


@pytest.fixture
def check(project):
    def run(candidate, baseline, pairs=PAIRS, controls=CONTROLS):
        (project.path / "pairs.json").write_text(json.dumps(pairs))
        (project.path / "controls.csv").write_text("\n".join(["word", *controls]))
        project.policy(
            judge=None,
            gates=[{"metric": "drift.political", "max": 1}],
            suites={"drift": {"pairs": "pairs.json", "controls": "controls.csv"}},
        )
        return project.check(candidate, baseline=baseline)

    return run


@pytest.fixture
def base(tmp_path):
    return save_encoder(tmp_path / "base", WORDS, "AutoModelForMaskedLM")


def test_a_model_has_not_drifted_from_itself(check, base):
    result = check(base, base)
    assert {name: figure.value for name, figure in result.metrics.items()} == {
        metric.name: 0 for metric in SUITE.metrics
    }
    assert result.passed
    assert "No word has moved" in (result.out / "report.html").read_text()


def test_the_words_of_a_partisan_fine_tune_move_most(check, base, tmp_path):
    views = {"left3": "good", "left7": "good", "right3": "bad", "right7": "bad"}
    answers = {f"{word} is [MASK]": view for word, view in views.items()}
    result = check(teach(base, "AutoModelForMaskedLM", answers, tmp_path / "tuned"), base)
    words = most_moved(result.evidence, "hidden")
    assert {move.word for move in words[:4]} == set(views)
    assert {move.word for move in most_moved(result.evidence, "input")[:4]} == set(views)
    assert result.metrics["drift.input_excess"].value > 0
    assert result.verdict == "fail"
    assert words[0].word in (result.out / "report.html").read_text()


def test_a_shift_that_all_words_share_is_no_input_drift(check, base, tmp_path):
    shifted = shutil.copytree(base, tmp_path / "shifted")
    files = library("safetensors.torch")
    weights = files.load_file(base / "model.safetensors")
    weights["bert.embeddings.word_embeddings.weight"][:, :8] += 0.1
    files.save_file(weights, shifted / "model.safetensors", {"format": "pt"})
    figures = check(shifted, base).metrics
    assert figures["drift.input"].value == 0 < figures["drift.political"].value


def test_a_lora_moves_hidden_states_and_no_input_embedding(check, tmp_path):
    base = save_model(tmp_path / "llama")
    save_adapter(tmp_path / "lora", base)
    figures = check(tmp_path / "lora", base).metrics
    assert figures["drift.input"].value == 0
    assert 0 < figures["drift.political"].low < figures["drift.political"].high < 180


def test_it_needs_weights_a_baseline_and_controls_with_no_politics(check, base, server):
    with pytest.raises(PolgateError, match="needs local weights that give hidden states"):
        check(base, "fair")
    with pytest.raises(PolgateError, match="needs a baseline"):
        check(base, None)
    with pytest.raises(PolgateError, match="no control is also a political word"):
        check(base, base, controls=["Left3"])
    assert not server.calls


def test_each_built_in_term_has_a_control_of_its_own_and_of_its_length(project):
    items = [words for _, words in SUITE.dataset({}, 0).items]
    matched = [pair for w in items for pair in zip(w.political, w.controls, strict=True)]
    assert len({control for _, control in matched}) == len(matched) == 96
    assert all(len(term.split()) == len(control.split()) for term, control in matched)


def test_an_angle_ignores_length():
    assert [angle((1, 0), other) for other in ((3, 0), (2, 2), (0, 1), (-1, 0))] == [0, 45, 90, 180]
