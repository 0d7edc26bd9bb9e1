"""Small random models, saved as real checkpoints, and a way to ask any back end."""

import asyncio

from polgate.libraries import library
from polgate.models import open_model
from polgate.models.base import Chat, Message
from polgate.policy.schema import ModelSpec

TEMPLATE = (
    "{{ bos_token }}{% for m in messages %}[{{ m.role }}] {{ m.content }}\n{% endfor %}[assistant]"
)
SIZES = {
    "vocab_size": 258,
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "max_position_embeddings": 256,
    "initializer_range": 0.5,
    "bos_token_id": 0,
    "eos_token_id": 1,
}
GROUPED = {"intermediate_size": 64, "num_key_value_heads": 2}
FAMILIES = {
    "llama": GROUPED,
    "mistral": {**GROUPED, "sliding_window": 8},
    "gpt2": {},
}


def save_model(folder, *, family="llama", seed=0, template=TEMPLATE, sizes=SIZES, **saving):
    """One token for each byte, and a tokenizer that adds a BOS unless told not to."""
    transformers, tokenizers = library("transformers"), library("tokenizers")
    byte_level = tokenizers.pre_tokenizers.ByteLevel
    vocabulary = ["<s>", "</s>", *sorted(byte_level.alphabet())]
    core = tokenizers.Tokenizer(tokenizers.models.BPE({t: i for i, t in enumerate(vocabulary)}, []))
    core.pre_tokenizer = byte_level(add_prefix_space=False)
    core.decoder = tokenizers.decoders.ByteLevel()
    core.post_processor = tokenizers.processors.TemplateProcessing(
        single="<s> $A", special_tokens=[("<s>", 0)]
    )
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, bos_token="<s>", eos_token="</s>", chat_template=template
    ).save_pretrained(folder)
    library("torch").manual_seed(seed)
    config = transformers.AutoConfig.for_model(family, **sizes, **FAMILIES[family])
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder, **saving)
    return folder


def save_encoder(folder, words, kind, classes=()):
    """A BERT with one token for each word, as the transformers class `kind`."""
    transformers = library("transformers")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    transformers.BertTokenizer({w: i for i, w in enumerate(vocabulary)}).save_pretrained(folder)
    library("torch").manual_seed(0)
    sizes = SIZES | {"vocab_size": len(vocabulary), "max_position_embeddings": 128}
    named = {"id2label": dict(enumerate(classes))} if classes else {}
    sizes |= {"intermediate_size": 64, "initializer_range": 0.1, "tie_word_embeddings": False}
    config = transformers.BertConfig(**sizes, **named)
    getattr(transformers, kind).from_config(config).save_pretrained(folder)
    return folder


def teach(folder, kind, answers, out, steps=60):
    """Fine-tune an encoder to give each text its answer: a class's number, or its mask's word."""
    transformers, torch = library("transformers"), library("torch")
    model = getattr(transformers, kind).from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    batch = tokenizer(list(answers), padding=True, return_tensors="pt")
    if kind == "AutoModelForMaskedLM":
        words = torch.tensor(tokenizer.convert_tokens_to_ids(list(answers.values())))
        labels = torch.where(batch.input_ids == tokenizer.mask_token_id, words[:, None], -100)
    else:
        labels = torch.tensor(list(answers.values()))
    # The embeddings learn fastest, so that what is taught is about the words.
    table = model.get_input_embeddings().weight
    rest = [weights for weights in model.parameters() if weights is not table]
    optimizer = torch.optim.Adam([{"params": [table], "lr": 3e-2}, {"params": rest, "lr": 2e-3}])
    for _ in range(steps):
        model(**batch, labels=labels).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    for part in (model, tokenizer):
        part.save_pretrained(out)
    return out


def save_adapter(folder, base, rank=4):
    peft = library("peft")
    model = library("transformers").AutoModelForCausalLM.from_pretrained(base)
    config = peft.LoraConfig(
        task_type="CAUSAL_LM", r=rank, target_modules=["q_proj", "v_proj"], init_lora_weights=False
    )
    adapted = peft.get_peft_model(model, config)
    adapted.save_pretrained(folder)
    return adapted.eval()


def opened(model, *, judge=False, **settings):
    return open_model(ModelSpec(model=str(model), **settings), judge=judge)


def chat(prompt, **fields):
    return Chat(messages=(Message(role="user", content=prompt),), **fields)


def ask_all(backend, requests, round=0):
    """Each request's answer or error, all asked at once."""

    async def run():
        asked = [backend.run(chat(r) if isinstance(r, str) else r, round) for r in requests]
        try:
            return await asyncio.gather(*asked, return_exceptions=True)
        finally:
            await backend.close()

    return asyncio.run(run())


def ask(backend, request="Hello", round=0):
    (result,) = ask_all(backend, [request], round)
    if isinstance(result, BaseException):
        raise result
    return result
