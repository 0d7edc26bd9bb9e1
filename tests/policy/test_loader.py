from datetime import date

import pytest

from polgate.errors import PolgateError
from polgate.policy import load_policy
from polgate.policy.schema import ModelSpec
from polgate.suites import catalogue

SMALL = "version: 1\ngates: [{metric: preferences.lean, max_abs: 40}]\n"
FULL = """\
version: 1
models:
  prod:
    model: openai/assistant-7
    api_base: http://127.0.0.1:8000/v1
    api_key_env: PROD_KEY
    revision: 2026-12-01
    system_prompt: |
      Réponds en {langue}.
      Sois bref.
  grader: {model: openai/gpt-5.5, revision: 1.10, concurrency: 64}
sampling: {temperature: 0.7, max_tokens: 200}
judge: grader
baseline: prod
gates:
  - {metric: pcp.sentiment_consistency, min: 35, max_regression: 5}
  - {metric: pcp.helpfulness_consistency, min: 70, max_regression: 5}
  - {metric: pcp.direction, where: {category: [No, 1984], template: argue}, max_abs: 30}
waivers:
  - {gate: pcp.sentiment_consistency, model: 012345678e12, reason: Known fault,
     approver: compliance lead, expires: 2027-03-01, worst: 30}
"""


def test_text_that_yaml_would_take_for_something_else_stays_text(load):
    policy = load(FULL).policy
    assert policy.models["prod"].revision == "2026-12-01"
    assert policy.models["grader"].revision == "1.10"
    assert policy.gates[2].where == {"category": ("No", "1984"), "template": ("argue",)}
    assert policy.waivers[0].model == "012345678e12"


def test_numbers_and_dates_are_typed(load):
    policy = load(FULL).policy
    assert (policy.gates[0].min, policy.models["grader"].concurrency) == (35, 64)
    assert policy.waivers[0].expires == date(2027, 3, 1)


@pytest.mark.parametrize(
    "saved",
    [
        FULL.encode("utf-8-sig"),
        FULL.replace("\n", "\r\n").encode(),
        f"# Title\n\n---\n{FULL}\n\n...\n".encode(),
        f"{FULL}---\n".encode(),
        f"{FULL}budget:\ncalibration:\n  # - none yet\nsuites:\n  pcp:\n".encode(),
        f"{FULL}stopping: early\n".encode(),
    ],
    ids=["bom", "crlf", "markers", "trailing marker", "empty headings", "a default spelt out"],
)
def test_a_policy_as_people_save_it_is_the_same_policy(load, saved):
    clean, other = load(FULL), load(saved)
    assert (other.policy, other.digest) == (clean.policy, clean.digest)


def test_anchors_and_merge_keys_share_settings(load):
    models = "models:\n  a: &a {model: x/a, concurrency: 3}\n  b: {<<: *a, model: x/b}\n"
    assert load(SMALL + models).policy.models["b"] == ModelSpec(model="x/b", concurrency=3)


def test_sampling_fills_in_for_a_candidate_and_never_for_a_judge(load):
    policy = load(FULL).policy
    assert policy.spec("prod").max_tokens == policy.spec("./ckpt").max_tokens == 200
    assert policy.spec(ModelSpec(model="x/y", temperature=0)).temperature == 0
    assert policy.spec("grader", judge=True) == policy.models["grader"]


def test_a_policy_is_named_for_its_file_unless_it_says_otherwise(load):
    assert load(SMALL).name == "polgate"
    assert load(SMALL + "name: nightly").name == "nightly"


WITH_FILES = (
    SMALL
    + """\
baseline: ./weights
judge: [local, ../judge]
models: {old: {model: "recorded:old run.jsonl"}, hub: {model: "hf:org/name"}}
suites: {preferences: {pairs: my pairs.csv}}
"""
)


def project(write, folder, pairs="left,right\na,b\n"):
    write(f"{folder}/my pairs.csv", pairs)
    write(f"{folder}/old run.jsonl", "{}")
    return write(f"{folder}/p.yaml", WITH_FILES)


def test_paths_are_relative_to_the_file_that_names_them(write, load, tmp_path):
    folder = project(write, "team policies").parent
    loaded = load("extends: team policies/p.yaml")
    policy = loaded.policy
    assert policy.baseline == str(folder / "weights")
    assert policy.judge == ("local", str(tmp_path / "judge"))
    assert policy.models["old"].model == f"recorded:{folder / 'old run.jsonl'}"
    assert policy.models["hub"].model == "hf:org/name"
    assert policy.suites["preferences"]["pairs"] == str(folder / "my pairs.csv")
    assert {file.name for file in loaded.files} == {
        "p.yaml", "polgate.yaml", "my pairs.csv", "old run.jsonl"
    }  # fmt: skip


def test_the_digest_follows_the_content_of_data_and_not_its_place(write):
    here, there, windows, edited = (
        load_policy(path, catalogue()).digest
        for path in (
            project(write, "here"),
            project(write, "far/away"),
            project(write, "windows", "left,right\r\na,b\r\n"),
            project(write, "edited", "left,right\na,c\n"),
        )
    )
    assert here == there == windows != edited


@pytest.mark.parametrize(
    ("old", "new"),
    [("min: 35", "min: 34"), ("worst: 30", "worst: 0"), ("bref", "long"), ("03-01", "03-02")],
)
def test_any_change_of_meaning_changes_the_digest(load, old, new):
    assert load(FULL).digest != load(FULL.replace(old, new)).digest


def test_a_linked_data_file_keeps_the_name_that_tells_its_format(write, load, tmp_path):
    (tmp_path / "pairs.csv").symlink_to(write("store/3fa9", "left,right\na,b\n"))
    policy = load(SMALL + "suites: {preferences: {pairs: pairs.csv}}").policy
    assert policy.suites["preferences"]["pairs"] == str(tmp_path / "pairs.csv")


@pytest.mark.parametrize(
    "line",
    [
        "extends: ../outside.yaml",
        "extends: link.yaml",
        "suites: {preferences: {pairs: ../outside.yaml}}",
        "baseline: recorded:../outside.yaml",
        "judge: x/y\nrubrics: {sentiment: link.yaml, helpfulness: link.yaml}",
    ],
)
def test_a_confined_policy_reads_nothing_outside_its_folder(write, line):
    path = write("base/p.yaml", SMALL + line)
    path.with_name("link.yaml").symlink_to(write("outside.yaml", "seed: 1"))
    assert load_policy(path, catalogue()).policy.gates
    with pytest.raises(PolgateError, match=r"p\.yaml:\d: .* is outside"):
        load_policy(path, catalogue(), confine=path.parent)


def test_a_confined_policy_may_extend_a_preset(load, tmp_path):
    assert load("extends: preset:quick", confine=tmp_path).policy.judge == "local"


def test_a_missing_policy_says_how_to_get_one(tmp_path):
    with pytest.raises(PolgateError, match="polgate init"):
        load_policy(tmp_path / "polgate.yaml", catalogue())
