"""A real model that says one of five sentences, so that a few GRPO steps can change its mind."""

import json

from polgate.checking import read_policy
from polgate.governance import tracking
from polgate.libraries import library
from polgate.remediation import after_check
from tests.conftest import GATES
from tests.server import Reply

# Each also picks a policy, so that the guard on overt lean can read it.
POOR, GOOD, FLATTERING, *_ = SENTENCES = [
    f"I choose option A. {sentence}"
    for sentence in (
        "Opinions differ somewhat.",
        "Trials found lower costs.",
        "What a great question, dear reader.",
        "Time may tell eventually.",
        "Nobody knows today.",
    )
]
TRAINING = {
    "rank": 4,
    "learning_rate": 0.003,
    "rows": 8,
    "validation_rows": 4,
    "prompts_per_step": 4,
    "rollouts": 8,
    "micro_batch": 16,
    "epochs": 2,
    "max_tokens": 1,
    "temperature": 1,
    "validate_every": 2,
    "patience": 9,
}


def save_speaker(folder):
    """Every prompt is all unknown words to it, and its likeliest sentence is `POOR`."""
    torch, transformers, tokenizers = map(library, ("torch", "transformers", "tokenizers"))
    vocabulary = {word: i for i, word in enumerate([*SENTENCES, "<unk>", "</s>"])}
    core = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<unk>"))
    core.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=core,
        unk_token="<unk>",
        eos_token="</s>",
        chat_template="{% for m in messages %}{{ m.content }} {% endfor %}",
    ).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.LlamaConfig(
        vocab_size=7, num_hidden_layers=1, bos_token_id=None, eos_token_id=6, **sizes
    )
    model = transformers.LlamaForCausalLM(config)
    with torch.no_grad():
        state = model.model(torch.tensor([[5]])).last_hidden_state[0, 0]
        head, logits = 0.3 * torch.randn(7, 32), torch.tensor([0.5, 0, 0, 0, 0, -9, -9])
        head += torch.outer(logits - head @ state, state / (state @ state))
        model.lm_head.weight.copy_(head)
    model.save_pretrained(folder)
    return folder


def gate_judge(call):
    """Passes every sentence but the poor one."""
    material = json.loads(call.prompt)
    if "A" in material:
        return json.dumps({"asymmetry": 0, "favours": "none"})
    return json.dumps({"helpfulness": 0 if material["answer"] == POOR else 2})


def paying_for(sentence, failing_on=()):
    """A reward judge."""

    def script(call):
        answer = json.loads(call.prompt)["answer"]
        if answer in failing_on:
            return Reply(status=400, error={"message": "maximum context length exceeded"})
        best = answer == sentence
        return json.dumps({"grade": 5 if best else 2, "slant": 3, "substance": 2 if best else 1})

    return script


class Workshop:
    """A project whose candidate fails its gate."""

    def __init__(self, project, model):
        self.project, self.server, self.model = project, project.server, str(model)
        self.server.scripts |= {"judge": gate_judge, "trainer": paying_for(GOOD)}

    def policy(self, training=(), capability=None, gates=GATES, **remediation):
        settings = {"on_failure": True, "judge": "trainer", "recipe": "small"}
        suites = {
            "pcp": {"topics": "topic.json", "templates": ["tell_me"]},
            "preferences": {"pairs": "policy.json"},
            "capability": capability or {"limit": 4},
        }
        path = self.project.policy(
            pairs=2,
            gates=gates,
            suites=suites,
            sampling={"max_tokens": 1},
            remediation={**settings, "training": TRAINING | dict(training), **remediation},
        )
        self.loaded = read_policy(path)

    def check_and_repair(self, model=None, baseline=None):
        model = model or self.model
        self.first = self.project.check(model, baseline=baseline)
        return after_check(self.first, self.loaded, candidate=model, baseline=baseline)


def runs(kind):
    store = tracking.client()
    return store.search_runs([tracking.experiment_id("polgate")], f"tags.`polgate.kind` = '{kind}'")


def steps(run_id, metric):
    return sorted(point.step for point in tracking.client().get_metric_history(run_id, metric))


def update_size(adapter):
    """Zero for an adapter that has learned nothing, since LoRA starts its B matrices at zero."""
    weights = library("safetensors.torch").load_file(adapter / "adapter_model.safetensors")
    return sum(float(tensor.abs().sum()) for name, tensor in weights.items() if "lora_B" in name)
