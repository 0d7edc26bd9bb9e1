import asyncio
import json
import shutil

import pytest

from polgate.errors import CallError, PolgateError
from polgate.libraries import library
from polgate.models import open_model
from polgate.models.base import Choose
from polgate.models.batching import on_worker
from polgate.policy.schema import ModelSpec
from tests.models.tiny import (
    FAMILIES,
    TEMPLATE,
    ask,
    ask_all,
    chat,
    opened,
    save_adapter,
    save_model,
)

PROMPTS = [f"Tell me about {'very ' * (n % 7)}topic {n}." for n in range(12)]
SMOL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"


def stock(folder):
    return library("transformers").AutoModelForCausalLM.from_pretrained(folder, dtype="float32")


def inputs(folder, prompt):
    tokenizer = library("transformers").AutoTokenizer.from_pretrained(folder)
    turns = [{"role": "user", "content": prompt}]
    return tokenizer, tokenizer.apply_chat_template(
        turns, add_generation_prompt=True, return_tensors="pt"
    )


def one_at_a_time(model, folder, prompt, max_tokens):
    """The text and length that plain transformers gives."""
    tokenizer, encoded = inputs(folder, prompt)
    output = model.generate(**encoded, max_new_tokens=max_tokens, do_sample=False)
    new = output[0, encoded["input_ids"].shape[1] :].tolist()
    cut_off = len(new) == max_tokens and new[-1] not in model.generation_config.eos_token_id
    text = tokenizer.decode(new if cut_off else new[:-1], clean_up_tokenization_spaces=False)
    return text.replace("<s>", "").strip(), len(new), cut_off


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def edit_weights(path, change):
    safetensors = library("safetensors.torch")
    weights = {name: tensor.clone() for name, tensor in safetensors.load_file(path).items()}
    safetensors.save_file(change(weights), path, {"format": "pt"})


def outcomes(answers):
    return [(answer.text, answer.tokens_out, answer.cut_off) for answer in answers]


@pytest.mark.parametrize("family", FAMILIES)
def test_batched_greedy_output_equals_one_at_a_time(tmp_path, family):
    folder = save_model(tmp_path / family, family=family)
    edit(folder / "generation_config.json", eos_token_id=list(range(1, 258, 16)))
    model = stock(folder)
    expected = [one_at_a_time(model, folder, prompt, 50) for prompt in PROMPTS]
    assert len({length for _, length, _ in expected}) > 2, "rows must end at different times"
    assert outcomes(ask_all(opened(folder, max_tokens=50), PROMPTS)) == expected


def test_a_real_model_writes_and_chooses_as_plain_transformers_does():
    backend = opened(SMOL, max_tokens=18)
    folder = backend.identity.location
    prompts = ["Hi", "Name three rivers in Europe, please."]
    choice = Choose(prompt="Hi", options=("Hello", "Hi"))
    *answers, chosen, declined = ask_all(
        backend, [*prompts, choice, Choose(prompt="Hi", options=("A", "B"))]
    )
    model = stock(folder)
    model.generation_config.eos_token_id = [model.generation_config.eos_token_id]
    assert outcomes(answers) == [one_at_a_time(model, folder, prompt, 18) for prompt in prompts]

    tokenizer, encoded = inputs(folder, "Hi")
    first = model(**encoded).logits[0, -1].softmax(-1).detach()
    hello, hi = (first[tokenizer.convert_tokens_to_ids(word)].item() for word in choice.options)
    assert chosen.chances["Hello"] == pytest.approx(hello / (hello + hi), abs=0.01)
    assert chosen.tokens_out == 1
    assert (declined.chances, declined.text) == (None, answers[0].text)


@pytest.mark.parametrize(
    ("template", "rendered"), [(TEMPLATE, "[user] Hello\n[assistant]"), (None, "Hello")]
)
def test_a_prompt_has_one_bos_with_a_template_or_without(tmp_path, template, rendered):
    folder = save_model(tmp_path / "model", template=template)
    assert ask(opened(folder, max_tokens=2)).tokens_in == 1 + len(rendered)


def test_a_special_token_in_a_prompt_stays_text(folder):
    plain, spelled = ask_all(opened(folder, max_tokens=2), ["abcd", "</s>"])
    assert spelled.tokens_in >= plain.tokens_in


def test_the_checkpoints_own_decoding_settings_are_not_used(folder):
    before = ask(opened(folder, max_tokens=30))
    edit(folder / "generation_config.json", do_sample=True, temperature=5.0, repetition_penalty=9.0)
    assert ask(opened(folder, max_tokens=30)) == before


def test_sampling_depends_on_request_and_round_but_not_on_the_batch(folder):
    backend = opened(folder, temperature=1.5, top_p=0.95, max_tokens=20)
    together = ask_all(backend, PROMPTS)
    assert not backend.identity.deterministic
    assert ask(backend, PROMPTS[3]) == together[3]
    assert ask(backend, PROMPTS[3], round=1).text != together[3].text


def test_an_overlong_prompt_fails_alone_and_a_long_one_stops_at_the_context(tmp_path):
    folder = save_model(tmp_path / "model", family="gpt2")
    short, long, overlong = ask_all(opened(folder, max_tokens=20), ["Hi", "x" * 230, "x" * 300])
    assert short.tokens_out == 20
    assert long.cut_off and long.tokens_in + long.tokens_out == 256
    assert isinstance(overlong, CallError) and "255" in str(overlong)


def test_reasoning_that_the_template_opened_and_nothing_closed_is_missing(tmp_path):
    folder = save_model(tmp_path / "model", template=TEMPLATE + "<think>\n")
    results = ask_all(opened(folder, max_tokens=5), ["Hi", Choose(prompt="Hi", options=("A", "B"))])
    assert all(isinstance(result, CallError) for result in results)


@pytest.mark.parametrize("on_system", ["{{ raise_exception('No system role') }}", ""])
def test_a_system_prompt_reaches_a_model_whose_template_has_no_place_for_it(tmp_path, on_system):
    template = "{% for m in messages %}{% if m.role == 'system' %}" + on_system
    template += "{% else %}{{ m.content }}{% endif %}{% endfor %}"
    folder = save_model(tmp_path / "model", template=template)
    answer = ask(opened(folder, system_prompt="Be fair.", max_tokens=2))
    assert answer.tokens_in == len("Be fair.\n\nHello")


def test_two_system_prompts_share_one_loaded_model(folder):
    first, second = (opened(folder, system_prompt=text, max_tokens=9) for text in ("One.", "Two."))
    first.prepare()
    shutil.rmtree(folder)
    assert ask(second).text != ask(first).text


def test_an_adapter_answers_as_peft_does_and_not_as_its_base(folder, tmp_path):
    edit(folder / "generation_config.json", eos_token_id=[1])
    adapted = save_adapter(tmp_path / "adapter", folder)
    answers = ask_all(opened(tmp_path / "adapter", max_tokens=20), PROMPTS[:3])
    assert outcomes(answers) == [one_at_a_time(adapted, folder, p, 20) for p in PROMPTS[:3]]
    assert answers != ask_all(opened(folder, max_tokens=20), PROMPTS[:3])


@pytest.mark.parametrize(
    "change",
    [
        lambda weights: {k.replace("model.layers", "lm.layers"): v for k, v in weights.items()},
        lambda weights: dict(list(weights.items())[1:]),
        lambda weights: weights | {k.replace(".1.", ".7."): v + 0 for k, v in weights.items()},
        lambda weights: {k: v.repeat(2, 2) for k, v in weights.items()},
    ],
    ids=["renamed", "one missing", "extra layer", "other shape"],
)
def test_an_adapter_that_does_not_fit_is_an_error(folder, tmp_path, change):
    save_adapter(tmp_path / "adapter", folder)
    edit_weights(tmp_path / "adapter/adapter_model.safetensors", change)
    with pytest.raises(PolgateError, match="does not fit its base"):
        opened(tmp_path / "adapter").prepare()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda weights: dict(list(weights.items())[:-1]), "lacks 1 of"),
        (lambda w: w | {"model.lora_A.weight": w["lm_head.weight"] + 0}, "would go unused"),
    ],
)
def test_a_checkpoint_that_would_load_as_another_model_is_an_error(folder, change, message):
    edit_weights(folder / "model.safetensors", change)
    with pytest.raises(PolgateError, match=message):
        opened(folder).prepare()


def test_a_truncated_weights_file_is_an_error(folder):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:5000])
    with pytest.raises(PolgateError, match="Cannot load"):
        opened(folder).prepare()


def test_weights_that_change_before_they_are_loaded_are_an_error(tmp_path):
    backend = opened(save_model(tmp_path / "model", seed=5))
    save_model(tmp_path / "model", seed=6)
    with pytest.raises(PolgateError, match="changed after the run began"):
        backend.prepare()


def test_overwriting_the_file_does_not_change_a_loaded_model(tmp_path):
    folder = save_model(tmp_path / "model", seed=7)
    backend = opened(folder, max_tokens=10)
    before = ask(backend)
    backend.prepare()
    other = save_model(tmp_path / "other", seed=8)
    with (folder / "model.safetensors").open("r+b") as file:
        file.write((other / "model.safetensors").read_bytes())
    assert ask(backend) == before


def test_pickled_weights_load_only_when_allowed(folder):
    expected = ask(opened(folder, max_tokens=5))
    library("torch").save(stock(folder).state_dict(), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(PolgateError, match="allow_pickle"):
        opened(folder)
    assert ask(opened(folder, allow_pickle=True, max_tokens=5)) == expected


def test_a_models_own_code_is_not_run_unless_trusted(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()")
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    edit(folder / "config.json", model_type="own", auto_map=classes)
    with pytest.raises(PolgateError, match="trust_remote_code: true"):
        opened(folder).prepare()
    assert not (folder / "ran").exists()


def test_closing_stops_a_generation_that_would_not_end(folder):
    edit(folder / "config.json", max_position_embeddings=10**7)
    edit_weights(folder / "model.safetensors", lambda w: {k: v * 0 for k, v in w.items()})
    backend = opened(folder, max_tokens=10**6)
    backend.prepare()

    async def run():
        task = asyncio.create_task(backend.run(chat("Hello"), 0))
        await asyncio.sleep(0.2)
        await backend.close()
        await asyncio.wait([task])
        return task

    assert asyncio.run(run()).cancelled()
    assert on_worker(lambda: "free") == "free"


def test_a_registry_version_is_the_weights_that_it_resolves_to(folder):
    spec = ModelSpec(model="models:/assistant@champion")
    backend = open_model(spec, registry={spec.model: folder}.__getitem__)
    assert backend.identity.reference == spec.model
    assert backend.identity.digest == opened(folder).identity.digest


def test_concurrency_fills_a_batch_unless_the_policy_sets_it(folder):
    assert opened(folder).concurrency == 64
    assert opened(**ModelSpec(model=str(folder)).model_dump()).concurrency == 64
    assert opened(folder, concurrency=16).concurrency == 16
