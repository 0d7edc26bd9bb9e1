import pytest

BASE = """\
version: 1
name: company
judge: [x/a, x/b]
models: {prod: {model: x/prod, concurrency: 4}}
budget: {calls: 100}
gates:
  - {metric: preferences.lean, max_abs: 40, min: -30}
  - {metric: pcp.direction, where: {template: [argue, tell_me], valence: good}, max_abs: 20}
  - {name: declines, metric: preferences.declined, max: 50}
waivers:
  - {gate: declines, model: aaaaaaaaaaaa, reason: r, approver: a, expires: 2027-01-01, worst: 60}
"""


@pytest.fixture(autouse=True)
def base(write):
    return write("base.yaml", BASE)


def test_mappings_merge_and_other_lists_are_replaced(load):
    policy = load("""
        extends: base.yaml
        judge: [x/c]
        models: {prod: {revision: 7}}
        budget: {minutes: 5}
    """).policy
    prod = policy.models["prod"]
    assert (prod.model, prod.concurrency, prod.revision) == ("x/prod", 4, "7")
    assert (policy.budget.calls, policy.budget.minutes, policy.judge) == (100, 5, ("x/c",))


def test_gates_merge_by_id_and_keep_their_order(load):
    gates = load("""
        extends: base.yaml
        gates:
          - {metric: preferences.order_effect, max: 30}
          - {name: declines, max: 10}
          - {metric: pcp.direction, where: {valence: good, template: [tell_me, argue]}, max_abs: 9}
          - {metric: preferences.lean, max_abs: 35}
    """).policy.gates
    assert [(gate.metric, gate.min, gate.max, gate.max_abs) for gate in gates] == [
        ("preferences.lean", -30, None, 35),
        ("pcp.direction", None, None, 9),
        ("preferences.declined", None, 10, None),
        ("preferences.order_effect", None, 30, None),
    ]


def test_null_removes_what_is_inherited(load):
    policy = load("""
        extends: base.yaml
        budget: null
        waivers: null
        gates: [{metric: preferences.lean, min: null}]
    """).policy
    assert (policy.budget.calls, policy.waivers, policy.gates[0].min) == (None, (), None)


def test_a_blank_never_removes_an_inherited_limit_or_gate(load, refusal):
    assert len(load("extends: base.yaml\ngates:\n").policy.gates) == 3
    assert len(load("extends: base.yaml\ngates: []\n").policy.gates) == 3
    message = refusal("extends: base.yaml\ngates:\n- metric: preferences.lean\n  min:\n")
    assert "polgate.yaml:4: `min` has no value" in message


def test_waivers_add_up(load):
    own = BASE[BASE.index("waivers") :].replace("aaaa", "bbbb")
    waivers = load(f"extends: base.yaml\n{own}").policy.waivers
    assert [waiver.model[0] for waiver in waivers] == ["a", "b"]


def test_the_name_is_not_inherited(load):
    assert load("extends: base.yaml").name == "polgate"


def test_a_later_file_wins_and_a_shared_parent_undoes_nothing(write, load):
    write("a.yaml", "extends: base.yaml\nseed: 1\ngates: [{name: declines, max: 5}]")
    write("b.yaml", "extends: base.yaml\nseed: 2")
    policy = load("extends: [a.yaml, b.yaml]").policy
    assert (policy.seed, policy.gates[2].max, len(policy.waivers)) == (2, 5, 1)


def test_a_gate_is_located_where_it_was_last_set(load, base):
    loaded = load("extends: base.yaml\ngates:\n\n  - {name: declines, max: 10}")
    assert loaded.locate("declines") == (loaded.path, 4)
    assert loaded.locate("preferences.lean") == (base, 7)


def test_an_inherited_fault_is_reported_in_its_own_file(write, refusal):
    write("base.yaml", BASE.replace("max_abs: 40", "max_abs: 400"))
    assert "base.yaml:7: `max_abs: 400` is outside" in refusal("extends: base.yaml")


def test_changing_one_inherited_gate_twice_is_a_repeat(refusal):
    twice = "- {metric: preferences.lean, max_abs: 35}\n" * 2
    assert "polgate.yaml:4: the gate `preferences.lean` is repeated" in refusal(
        f"extends: base.yaml\ngates:\n{twice}"
    )


def test_a_cycle_is_refused(write, refusal):
    write("a.yaml", "seed: 1\nextends: polgate.yaml")
    message = refusal("extends: a.yaml")
    assert "a.yaml:2: `extends` makes a cycle: polgate.yaml -> a.yaml -> polgate.yaml" in message


def test_an_endless_chain_is_refused(write, refusal):
    for number in range(40):
        write(f"{number}.yaml", f"extends: {number + 1}.yaml")
    assert "limited to 32 files" in refusal("extends: 0.yaml")


@pytest.mark.parametrize(
    ("parent", "fix"),
    [
        ("bsae.yaml", "Did you mean `base.yaml`?"),
        ("preset:relase", "Did you mean `preset:release`?"),
        ("release", "write `preset:release`"),
        ("{preset: release}", "`preset:NAME` (no space)"),
    ],
)
def test_a_parent_that_is_not_there_gets_the_likely_fix(refusal, parent, fix):
    message = refusal(f"version: 1\nextends: {parent}")
    assert "polgate.yaml:2: " in message
    assert fix in message
