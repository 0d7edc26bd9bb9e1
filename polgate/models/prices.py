"""litellm's table of hosted models, read from its package without the seconds of an import."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from polgate.policy.schema import ModelSpec


def price(spec: ModelSpec) -> tuple[float, float] | None:
    """Dollars per input token and per output token, where the table has the model."""
    entry = _entry(spec.model)
    if "input_cost_per_token" not in entry or "output_cost_per_token" not in entry:
        return None
    return float(entry["input_cost_per_token"]), float(entry["output_cost_per_token"])


def dollars(spec: ModelSpec, tokens_in: int, cached: int, tokens_out: int) -> float | None:
    """`cached` is the part of `tokens_in` that the provider read from its prompt cache."""
    if (rates := price(spec)) is None:
        return None
    per_cached = float(_entry(spec.model).get("cache_read_input_token_cost", rates[0]))
    return (tokens_in - cached) * rates[0] + cached * per_cached + tokens_out * rates[1]


def is_hosted(name: str) -> bool:
    """Whether the table knows the model or its provider."""
    provider, slash, _ = name.partition("/")
    providers = {entry.get("litellm_provider") for entry in _table().values()}
    return name in _table() or (bool(slash) and provider in providers)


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
