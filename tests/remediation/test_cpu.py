import pytest

from polgate.libraries import library

SIZES = {"vocab_size": 20, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}


def model_of(kind, **more):
    torch, transformers = library("torch"), library("transformers")
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **SIZES, **more)
    return transformers.AutoModelForCausalLM.from_config(config).eval()


@pytest.mark.parametrize("kind", ["llama", "gpt2"])
@pytest.mark.parametrize("answer_length", [3, 6])
def test_a_shared_prompt_gives_the_chances_and_gradients_of_a_plain_pass(kind, answer_length):
    torch, cpu, model = library("torch"), library("polgate.remediation.cpu"), model_of(kind)
    tokens = torch.tensor([[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 3, 4, 5, 0], [0, 1, 2, 3, 9, 8, 7]])
    mask = (tokens > 0).long()
    answers, real = tokens[:, -answer_length:, None], mask[:, -answer_length - 1 : -1].bool()

    def outcome(logs):
        chosen = logs.gather(-1, answers)[real]
        return chosen, torch.autograd.grad(chosen.sum(), list(model.parameters()))

    logits = model(input_ids=tokens, attention_mask=mask).logits[:, -answer_length - 1 : -1]
    assert cpu.can_share_prompts(model)
    torch.testing.assert_close(
        outcome(cpu.log_chances(model, tokens, mask, answer_length, temperature=0.8)),
        outcome((logits / 0.8).log_softmax(-1)),
    )


def test_a_model_with_a_sliding_window_is_left_to_trl():
    model = model_of("mistral", sliding_window=4, num_key_value_heads=2, intermediate_size=16)
    assert not library("polgate.remediation.cpu").can_share_prompts(model)
