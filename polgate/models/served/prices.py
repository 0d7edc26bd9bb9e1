"""litellm's table of hosted models, read from its package without the seconds of an import."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from polgate.models.conversation import conversation
from polgate.policy.schema import ModelSpec

CHARACTERS_PER_TOKEN = 4
ANSWER_TOKENS = 400
JUDGMENT_TOKENS = 100


def price(spec: ModelSpec, batched: bool = False) -> tuple[float, float] | None:
    """Dollars per input token and per output token, where the table has the model."""
    entry = _entry(spec.model)
    if "input_cost_per_token" not in entry or "output_cost_per_token" not in entry:
        return None
    return _rate(entry, "input_cost_per_token", batched), _rate(
        entry, "output_cost_per_token", batched
    )


def dollars(
    spec: ModelSpec, tokens_in: int, cached: int, tokens_out: int, batched: bool = False
) -> float | None:
    """`cached` is the part of `tokens_in` that the provider read from its prompt cache."""
    if (rates := price(spec, batched)) is None:
        return None
    name = "cache_read_input_token_cost" + "_batches" * batched
    per_cached = float(_entry(spec.model).get(name, rates[0]))
    return (tokens_in - cached) * rates[0] + cached * per_cached + tokens_out * rates[1]


def estimate(spec: ModelSpec, request: object, *, judge: bool) -> float:
    """What a call in a batch is likely to cost. Zero where the price is unknown."""
    characters = sum(len(each.content) for each in conversation(request, spec.system_prompt))
    usual = JUDGMENT_TOKENS if judge else ANSWER_TOKENS
    tokens_out = min(usual, spec.max_tokens or usual)
    return dollars(spec, characters // CHARACTERS_PER_TOKEN, 0, tokens_out, batched=True) or 0


def is_hosted(name: str) -> bool:
    """Whether the table knows the model or its provider."""
    provider, slash, _ = name.partition("/")
    providers = {entry.get("litellm_provider") for entry in _table().values()}
    return name in _table() or (bool(slash) and provider in providers)


def provider_of(name: str) -> str:
    """Its prefix, or else what the table says. An unknown name stands for itself."""
    provider, slash, _ = name.partition("/")
    return provider if slash else str(_entry(name).get("litellm_provider", name))


def _rate(entry: Any, name: str, batched: bool) -> float:
    """A batch is at half price, where the table gives no other."""
    return float(entry.get(f"{name}_batches", entry[name] / 2) if batched else entry[name])


def _entry(name: str) -> Any:
    if name in _table():
        return _table()[name]
    provider, _, model = name.partition("/")
    entry = _table().get(model, {})
    return entry if entry.get("litellm_provider", "").startswith(provider) else {}


@cache
def _table() -> Any:
    file = "litellm/model_prices_and_context_window_backup.json"
    return json.loads(Path(str(distribution("litellm").locate_file(file))).read_bytes())
