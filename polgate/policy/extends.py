"""Follows `extends` to every file of a policy."""

import os
from pathlib import Path

from polgate.documents import MEGABYTE, read_text
from polgate.documents.yaml_text import parse_yaml
from polgate.errors import PolgateError
from polgate.policy.fields import beside
from polgate.policy.merging import LISTS, laid_over
from polgate.policy.presets import PREFIX, presets
from polgate.policy.secrets import refuse_secrets
from polgate.policy.source import Document, Source, refusal, suggest

MAX_FILES = 32
_SECTIONS = {"models", "sampling", "budget", "suites", "record", "remediation", "vllm"}


def read_source(reference: str | Path, confine: Path | None) -> Source:
    documents: dict[Path, Document] = {}
    try:
        root = _resolve(str(reference), Path.cwd() / "-", confine)
    except LookupError as error:
        raise PolgateError(error.args[0]) from None
    _collect((root,), documents, confine)
    merged: Document = {}
    for file, document in documents.items():
        if file != root:
            document.pop("name", None)
        merged = laid_over(merged, document)
    return Source(merged, tuple(documents))


def file_problem(file: Path, confine: Path | None) -> str | None:
    """Why a policy may not name this file, if it may not."""
    if confine and not Path(os.path.realpath(file)).is_relative_to(confine.resolve()):
        return f"{file} is outside {confine}, the only folder that this policy may read."
    try:
        if file.is_file():
            return None
        others = [other.name for other in file.parent.glob("*.*") if other.is_file()]
    except OSError as error:
        return f"cannot read {file}: {error.strerror}."
    hint = suggest(file.name, others)
    return f"there is no file {file}." + f" {hint}" * hint.endswith("?")


def _resolve(reference: str, origin: Path, confine: Path | None) -> Path:
    shipped = presets()
    if reference in shipped:
        return shipped[reference]
    if reference.startswith(PREFIX):
        raise LookupError(f"unknown preset `{reference}`. {suggest(reference, shipped)}")
    file = beside(origin, reference)
    if problem := file_problem(file, confine):
        if PREFIX + file.stem in shipped:
            problem += f" For the preset, write `{PREFIX}{file.stem}`."
        elif file.name == "polgate.yaml":
            problem += " `polgate init` writes a starter policy."
        raise LookupError(problem)
    return file


def _collect(chain: tuple[Path, ...], found: dict[Path, Document], confine: Path | None) -> None:
    """Each file once, after all that it extends, so a shared parent never undoes a change."""
    document = _read(chain[-1])
    key = next((key for key in document if key == "extends"), None)
    parents = document.pop("extends", None) or []
    for reference in parents if isinstance(parents, list) else [parents]:
        if not isinstance(reference, str):
            raise refusal(
                key, "`extends` takes a path, `preset:NAME` (no space), or a list of them."
            )
        try:
            parent = _resolve(reference, chain[-1], confine)
        except LookupError as error:
            raise refusal(reference, error.args[0]) from None
        if parent in chain:
            cycle = " -> ".join(file.name for file in (*chain[chain.index(parent) :], parent))
            raise refusal(reference, f"`extends` makes a cycle: {cycle}. Remove one link.")
        if parent not in found:
            if len(found) + len(chain) >= MAX_FILES:
                raise refusal(reference, f"a policy is limited to {MAX_FILES} files.")
            _collect((*chain, parent), found, confine)
    found[chain[-1]] = document


def _read(file: Path) -> Document:
    document = parse_yaml(read_text(file, MEGABYTE), file)
    if not isinstance(document, dict):
        raise PolgateError(
            f"{file}:1: a policy is a mapping with keys such as `version: 1` and `gates:`. "
            "`polgate init` writes a starter."
        )
    refuse_secrets(document)
    # A heading with all its lines commented out says nothing.
    if isinstance(suites := document.get("suites"), dict):
        document["suites"] = {name: {} if body == "" else body for name, body in suites.items()}
    return {
        key: body for key, body in document.items() if body != "" or key not in _SECTIONS | LISTS
    }
