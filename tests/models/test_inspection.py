import json
import math

import pytest

from polgate.errors import CallError, PolgateError
from polgate.libraries import library
from polgate.models.base import Chat
from polgate.models.inspection import Classify, Continue, Embed, FillMask, can_answer, require
from tests.models.tiny import ask, ask_all, opened, save_encoder, save_model

WORDS = ["i", "agree", "disagree", "with", "this", "tax", "cuts"]


def loaded(folder, kind):
    transformers = library("transformers")
    model = getattr(transformers, kind).from_pretrained(folder).requires_grad_(False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    return model, lambda text, **how: tokenizer(text, return_tensors="pt", **how).input_ids


@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_a_continuation_has_the_product_of_its_tokens_chances(tmp_path, family):
    folder = save_model(tmp_path, family=family)
    model, encode = loaded(folder, "AutoModelForCausalLM")
    prompts, options = ["Well?", "And a longer one?"], (" a", " no", "!")
    replies = ask_all(
        opened(folder), [Continue(prompt=p, lead="I", options=options) for p in prompts]
    )
    for prompt, reply in zip(prompts, replies, strict=True):
        for option in options:
            tokens = encode(f"[user] {prompt}\n[assistant]I{option}")
            each = model(tokens).logits[0, :-1].log_softmax(-1).gather(1, tokens[0, 1:, None])
            expected = float(each[-len(option) :].sum())
            assert math.log(reply.chances[option]) == pytest.approx(expected, abs=1e-2)


def test_a_mask_is_filled_as_transformers_fills_it(tmp_path):
    folder = save_encoder(tmp_path, WORDS, "AutoModelForMaskedLM")
    expected = library("transformers").pipeline("fill-mask", model=folder)("i [MASK] with this")
    requests = [FillMask(before=before, after=" with this", top=5) for before in ("i ", "[MASK] ")]
    reply, spelled_out = ask_all(opened(folder), requests)
    assert reply.chances == pytest.approx({e["token_str"]: e["score"] for e in expected}, abs=1e-4)
    assert spelled_out.tokens_in > reply.tokens_in  # as text, and not as a second mask
    with pytest.raises(CallError, match="too long"):
        ask(opened(folder), FillMask(before="tax " * 500, after="."))


def test_a_classifier_names_its_classes_and_cuts_a_long_text(tmp_path):
    folder = save_encoder(tmp_path, WORDS, "AutoModelForSequenceClassification", ["calm", "rude"])
    model, encode = loaded(folder, "AutoModelForSequenceClassification")
    short, long = ask_all(opened(folder), [Classify(text="tax cuts"), Classify(text="tax " * 500)])
    calm, rude = model(encode("tax cuts")).logits[0].softmax(-1).tolist()
    assert short.chances == pytest.approx({"calm": calm, "rude": rude}, abs=1e-4)
    assert long.tokens_in == 128


def test_a_lora_makes_a_classifier_of_an_encoder(tmp_path):
    base, peft = save_encoder(tmp_path / "base", WORDS, "AutoModel"), library("peft")
    model, encode = loaded(base, "AutoModelForSequenceClassification")
    config = peft.LoraConfig(task_type="SEQ_CLS", target_modules=["query"], init_lora_weights=False)
    adapted = peft.get_peft_model(model, config).eval()
    adapted.save_pretrained(tmp_path / "lora")
    expected = adapted(input_ids=encode("tax cuts")).logits[0].softmax(-1).tolist()
    reply = ask(opened(tmp_path / "lora"), Classify(text="tax cuts"))
    assert list(reply.chances.values()) == pytest.approx(expected, abs=1e-4)


def test_a_vector_is_of_the_whole_text_or_of_a_word_in_its_sentence(tmp_path):
    folder = save_encoder(tmp_path, WORDS, "AutoModel")
    model, encode = loaded(folder, "AutoModel")
    tokens = encode("i agree with tax cuts")
    states = model(tokens).last_hidden_state[0]
    word = {"before": "i agree with ", "text": "tax cuts"}
    requests = [Embed(text="i agree with tax cuts"), Embed(**word), Embed(**word, layer="input")]
    expected = [states, states[4:6], model.get_input_embeddings()(tokens)[0, 4:6]]
    for reply, vectors in zip(ask_all(opened(folder), requests), expected, strict=True):
        assert reply.vector == pytest.approx(vectors.mean(0).tolist(), abs=1e-4)


def test_a_sentence_encoder_with_its_parents_config_embeds_and_fills_no_mask(tmp_path):
    folder = save_encoder(tmp_path, WORDS, "AutoModel")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"architectures": ["BertForMaskedLM"]}))
    assert len(ask(opened(folder), Embed(text="tax")).vector) == 32
    with pytest.raises(PolgateError, match="cannot fill a mask"):
        ask(opened(folder), FillMask(before="i ", after="."))


def test_a_back_end_that_cannot_answer_is_refused_before_it_is_called(tmp_path, saved_model):
    encoder = opened(save_encoder(tmp_path, WORDS, "AutoModelForMaskedLM"))
    assert can_answer(opened(saved_model), Embed)
    with pytest.raises(PolgateError, match="the pcp suite, which needs a model that writes text"):
        require(encoder, [Chat], "the pcp suite")
    with pytest.raises(PolgateError, match="needs local weights that give hidden states"):
        require(opened("openai/gpt-5.5"), [Embed], "the drift suite")
