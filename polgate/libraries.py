"""Heavy libraries: imported on use, and told first not to call home."""

import gc
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from polgate.errors import PolgateError

_QUIET = {
    "GX_ANALYTICS_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",  # else the import fetches a price list
    "LITELLM_MODE": "PRODUCTION",  # else the import loads any .env file
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "RAY_USAGE_STATS_ENABLED": "0",
    "VLLM_NO_USAGE_STATS": "1",
}


def library(name: str) -> Any:
    """Import a library. Every import of litellm, MLflow, transformers and the like starts here."""
    for variable, value in _QUIET.items():
        os.environ.setdefault(variable, value)
    with nullcontext() if name in sys.modules else collector_paused():
        return import_module(name)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and no garbage, as an import does: a third of its time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running and not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()  # into the oldest generation, without two passes over them on the way
        if running:
            gc.enable()


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Refuse, without importing anything, when an optional part is not installed."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise PolgateError(
            f"{purpose} needs the `{extra}` extra ({', '.join(missing)} not installed). "
            f"To add it, run: {_install_command(extra)}"
        )


def _install_command(extra: str) -> str:
    """Names the extra's packages, since polgate's own source may be a file that is long gone."""
    installed = import_module("importlib.metadata").distribution("polgate")
    needs = (each.partition(";") for each in installed.requires)
    packages = [name.strip() for name, _, marker in needs if f"extra == '{extra}'" in marker]
    if (installed.read_text("INSTALLER") or "").strip() == "uv":  # its environments have no pip
        return shlex.join(["uv", "pip", "install", "--python", sys.executable, *packages])
    return shlex.join([sys.executable, "-m", "pip", "install", *packages])
