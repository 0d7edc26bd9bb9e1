"""Seeded properties of the loader."""

import re

import yaml
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from polgate.errors import PolgateError
from polgate.policy.schema import Gate, ModelSpec, Policy

seeded = settings(
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

VALID = """\
version: 1
extends: [preset:quick]
models: {prod: {model: ./weights, api_key_env: KEY}}
baseline: prod
judge: [local, prod]
suites: {pcp: {templates: [argue], topics: builtin}}
gates:
  - {metric: pcp.direction, where: {template: argue}, max_regression: 15, name: slant}
  - {metric: preferences.lean, max_abs: 40}
waivers:
  - {gate: slant, model: 0123456789ab, reason: r, approver: a, expires: 2027-01-01, worst: 5}
"""
words = st.sampled_from(
    [*Policy.model_fields, *Gate.model_fields, *ModelSpec.model_fields, "extends", "pcp"]
) | st.sampled_from(["", ".", "/", "~nobody", "\0", "./\0", "recorded:", "x" * 5000, "1e999", "<<"])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 200) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


def loads_or_says_where(load, text):
    try:
        policy = load(text).policy
    except PolgateError as error:
        assert re.match(r".*\.yaml(:\d+)?: \S", str(error))
    else:
        assert any(gate.severity == "block" for gate in policy.gates)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@seeded
@given(st.integers(0, len(list(places(yaml.safe_load(VALID)))) - 1), values)
def test_any_value_in_any_place_loads_or_is_refused_with_a_place(load, index, value):
    document = yaml.safe_load(VALID)
    parent, key = list(places(document))[index]
    parent[key] = value
    loads_or_says_where(load, yaml.safe_dump(document).encode())


@seeded
@given(st.integers(0, len(VALID)), st.integers(0, 9), st.text("{}[]:,-&*!|>'\"#%?\\ \t\n0é"))
@example(0, 0, '"\\ud800": 1\n')
def test_any_slip_of_the_keyboard_loads_or_is_refused_with_a_place(load, at, cut, typed):
    loads_or_says_where(load, (VALID[:at] + typed + VALID[at + cut :]).encode())


gates = st.dictionaries(
    st.sampled_from(["preferences.lean", "pcp.direction", "pcp.helpfulness_gap"]),
    st.dictionaries(
        st.sampled_from(["max", "max_abs", "max_regression"]), st.integers(1, 99), min_size=1
    ),
    min_size=1,
)


def listed(limits):
    return [{"metric": metric, **each} for metric, each in limits.items()]


@settings(seeded, max_examples=40)
@given(gates, gates, st.booleans())
def test_extending_equals_writing_it_all_in_one_file(write, load, inherited, own, flow):
    start = {"version": 1, "judge": "local", "baseline": "x/y"}
    write("base.yaml", yaml.safe_dump({**start, "gates": listed(inherited)}))
    extended = load(yaml.safe_dump({"extends": "base.yaml", "gates": listed(own)}))
    joined = {name: inherited.get(name, {}) | own.get(name, {}) for name in inherited | own}
    flat = load(yaml.safe_dump({**start, "gates": listed(joined)}, default_flow_style=flow))
    assert (extended.policy, extended.digest) == (flat.policy, flat.digest)
