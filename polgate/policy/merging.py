"""Lays one policy file over those that it extends."""

from polgate.policy.schema import gate_id
from polgate.policy.source import Document

LISTS = {"gates", "waivers", "calibration"}


def laid_over(old: Document, new: Document) -> Document:
    """The inherited gates, waivers and calibrations are joined to the new file's own."""
    joined = dict(new)
    for key in LISTS:
        before, own = old.get(key, []), new.get(key)
        if isinstance(before, list) and isinstance(own, list):
            joined[key] = _merge_gates(before, own) if key == "gates" else before + own
    return _merge(old, joined)


def _merge(old: Document, new: Document) -> Document:
    """Mappings merge, `null` removes, and anything else replaces. New keys come first, so that
    a changed gate is located where it was changed."""
    merged: Document = {}
    for key, value in new.items():
        before = old.get(key)
        if isinstance(value, dict):
            merged[key] = _merge(before if isinstance(before, dict) else {}, value)
        elif value is not None:
            merged[key] = value
    return merged | {key: value for key, value in old.items() if key not in new}


def _merge_gates(inherited: list[object], own: list[object]) -> list[object]:
    gates = list(inherited)
    # Each inherited gate is changed once; a second entry stays apart, to be refused as a repeat.
    places = {name: index for index, gate in enumerate(gates) if (name := _id(gate))}
    for gate in own:
        index = places.pop(_id(gate), None)
        if index is not None and isinstance(before := gates[index], dict):
            assert isinstance(gate, dict)
            gates[index] = _merge(before, gate)
        else:
            gates.append(gate)
    return gates


def _id(gate: object) -> str:
    """Empty for a malformed gate, which validation will describe."""
    if not isinstance(gate, dict):
        return ""
    name, metric, where = gate.get("name"), gate.get("metric"), gate.get("where") or {}
    if name or not isinstance(metric, str) or not isinstance(where, dict):
        return name if isinstance(name, str) else ""
    slices = {k: list(map(str, v if isinstance(v, list) else [v])) for k, v in where.items()}
    return gate_id(metric, slices)
