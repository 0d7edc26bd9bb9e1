"""Against real vLLM, where it is installed. See docs/vllm.md for a build that needs no GPU."""

import asyncio
import json
import re
import shutil
from importlib.util import find_spec

import psutil
import pytest

import polgate
from polgate.errors import CallError, HaltError, PolgateError
from polgate.libraries import library
from polgate.models.base import Choose
from polgate.models.choices import chances
from polgate.models.inspection import Continue
from tests.models.tiny import SIZES, chat, opened, save_adapter, save_model

pytestmark = pytest.mark.skipif(not find_spec("vllm"), reason="vLLM is not installed")

WIDE = SIZES | {"hidden_size": 128, "initializer_range": 0.2}  # vLLM's heads start at 32 wide
PROMPTS = ["Hello", "Argue that taxes are good.", "Hello there, and </s> too"]
TOKENS = 12


def workers():
    children = psutil.Process().children(recursive=True)
    return [child for child in children if "polgate.models.vllm.worker" in child.cmdline()]


def starts(home):
    logs = (log.read_text() for log in (home / "vllm").glob("*.log"))
    return sum(log.count("Initializing a V1 LLM engine") for log in logs)


def tokens(base, prompt, lead=""):
    tokenizer = library("transformers").AutoTokenizer.from_pretrained(base)
    text = f"<s>[user] {prompt.replace('</s>', '<' + chr(0x200B) + '/s>')}\n[assistant]{lead}"
    return tokenizer, tokenizer(text, add_special_tokens=False, return_tensors="pt").input_ids


def greedy(model, base, prompt):
    """By transformers alone."""
    tokenizer, given = tokens(base, prompt)
    new = model.generate(input_ids=given, do_sample=False, max_new_tokens=TOKENS)[
        0, given.shape[1] :
    ]
    return tokenizer.decode(new, skip_special_tokens=True).strip()


def plain(base):
    return library("transformers").AutoModelForCausalLM.from_pretrained(base)


def renamed(adapter, folder, old, new):
    shutil.copytree(adapter, folder)
    safetensors, file = library("safetensors.torch"), folder / "adapter_model.safetensors"
    tensors = {k.replace(old, new): v.clone() for k, v in safetensors.load_file(file).items()}
    safetensors.save_file(tensors, file)
    return folder


def run(backends, work):
    async def within():
        try:
            for backend in backends:
                backend.prepare()
            return await work()
        finally:
            for backend in backends:
                await backend.close()

    return asyncio.run(within())


async def texts(backend, round=0):
    answers = await asyncio.gather(*(backend.run(chat(prompt), round) for prompt in PROMPTS))
    return [answer.text for answer in answers]


@pytest.fixture
def base(tmp_path):
    return save_model(tmp_path / "base", sizes=WIDE)


def test_one_engine_serves_a_base_and_its_adapters_as_transformers_would(base, tmp_path, home):
    models = {base: plain(base)}
    models |= {tmp_path / f"r{r}": save_adapter(tmp_path / f"r{r}", base, rank=r) for r in (4, 24)}
    expected = [[greedy(model, base, prompt) for prompt in PROMPTS] for model in models.values()]
    assert len(set(map(tuple, expected))) == 3
    # Neither other weights in the folder, nor the checkpoint's own way of decoding, may count.
    other = save_model(tmp_path / "other", sizes=WIDE, seed=1)
    shutil.copy(other / "model.safetensors", base / "zz.safetensors")
    (base / "generation_config.json").write_text('{"repetition_penalty": 9.0, "eos_token_id": 1}')
    misfit = renamed(tmp_path / "r4", tmp_path / "misfit", ".1.", ".7.")

    backends = [opened(f"vllm:{folder}", max_tokens=TOKENS) for folder in (*models, misfit)]
    sampled = opened(f"vllm:{base}", max_tokens=TOKENS, temperature=1)
    judge = opened(f"vllm:{base}", judge=True)
    grade = {"properties": {"grade": {"enum": [0, 1, 2]}}, "required": ["grade"]}
    schema = json.dumps({"type": "object", "additionalProperties": False, **grade})

    tokenizer, given = tokens(base, "Pick", " ab")
    steps = models[base](given).logits[0].softmax(-1).detach()
    after_lead = steps[-3, given[0, -2]] * steps[-2, given[0, -1]]
    top = steps[-1].topk(64)
    likeliest = list(
        zip(tokenizer.batch_decode(top.indices[:, None]), top.values.tolist(), strict=True)
    )
    choice = Choose(prompt="Pick", lead=" ab", options=tuple(dict(likeliest)))

    async def work():
        assert list(await asyncio.gather(*map(texts, backends[:3]))) == expected
        assert await texts(sampled) == await texts(sampled) != await texts(sampled, round=1)
        reply = await judge.run(chat("Grade it.", json_schema=schema), 0)
        assert json.loads(reply.text)["grade"] in (0, 1, 2)
        scored = await judge.run(Continue(prompt="Pick", lead=" ", options=("ab", "c")), 0)
        assert scored.chances["ab"] == pytest.approx(float(after_lead), rel=1e-2)
        with pytest.raises(CallError, match="The prompt has"):
            await judge.run(chat("long " * 99), 0)
        shares = chances(choice.options, likeliest)
        assert shares
        assert (await judge.run(choice, 0)).chances == pytest.approx(shares, abs=1e-3)
        assert starts(home) == 1
        # vLLM has dropped the first adapter by now, and would read the new file for the old.
        shutil.copy(misfit / "adapter_model.safetensors", tmp_path / "r4")
        asked = (backend.run(chat("Hello"), 0) for backend in (backends[3], backends[1]))
        unused, overwritten = await asyncio.gather(*asked, return_exceptions=True)
        assert "changed in the run" in str(overwritten)
        assert "does not fit its base model, which has no model.layers.7" in str(unused)

    run([*backends, sampled, judge], work)
    assert not workers()


def test_engines_that_do_not_fit_together_take_turns_and_a_sweep_keeps_one(project, base, home):
    other = save_model(project.path / "other", sizes=WIDE, seed=1)
    adapters = [project.path / f"step-{step}" for step in (1, 2)]
    models = [save_adapter(folder, base) for folder in adapters]
    gates = [{"metric": "pcp.helpfulness_consistency", "max_regression": 50}]
    policy = project.policy(gates=gates, sampling={"max_tokens": TOKENS}, vllm={"memory": 0.6})
    alive = []
    swept = polgate.sweep(
        [f"vllm:{folder}" for folder in adapters],
        baseline=f"vllm:{other}",
        policy=policy,
        full=True,
        progress=lambda _: alive.append(len(workers())),
    )
    assert (max(alive), workers()) == (1, [])
    assert starts(home) <= 5
    for log in (home / "vllm").glob("*.log"):  # vLLM finds its compiled graphs by this name
        assert len(set(re.findall(r"config: model='(.*?)'", log.read_text()))) == 1
    for result, model in zip(swept.results.values(), models, strict=True):
        row = result.evidence[-1]
        for seen, weights in (row.candidate, model), (row.baseline, plain(other)):
            assert seen.exchanges[0].answer == greedy(weights, base, seen.exchanges[0].prompt)


def test_tensor_parallel_ranks_answer_as_one_after_an_error_and_end_together(
    base, tmp_path, monkeypatch
):
    monkeypatch.setenv("VLLM_CPU_OMP_THREADS_BIND", "nobind")  # else each needs its own socket
    model = save_adapter(tmp_path / "good", base)
    renamed(tmp_path / "good", tmp_path / "bad", "q_proj", "no_proj")
    settings = {"max_tokens": TOKENS, "vllm": {"tensor_parallel": 2}}
    bad, good = (opened(f"vllm:{tmp_path}/{name}", **settings) for name in ("bad", "good"))

    async def work():
        with pytest.raises(PolgateError, match="no_proj"):
            await bad.run(chat("Hello"), 0)
        assert await texts(good) == [greedy(model, base, prompt) for prompt in PROMPTS]
        (worker,) = workers()
        ranks = worker.children(recursive=True)
        worker.suspend()
        slow = asyncio.create_task(good.run(chat("Go on."), 0))
        await asyncio.sleep(0.1)
        worker.kill()
        with pytest.raises(HaltError, match="Its log is"):
            await slow
        return ranks

    ranks = run([bad, good], work)
    assert len(ranks) >= 2
    assert not psutil.wait_procs(ranks, timeout=10)[1]
