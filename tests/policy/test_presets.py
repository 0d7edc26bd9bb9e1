import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from polgate.cli.init import init
from polgate.errors import PolgateError
from polgate.policy import load_policy
from polgate.policy.json_schema import json_schema
from polgate.policy.presets import SCHEMA, presets
from polgate.policy.schema import Policy
from polgate.suites import catalogue

EDITOR = Draft202012Validator(json.loads(SCHEMA.read_text()))
DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "policy.md").read_text()


@pytest.mark.parametrize("name", ["quick", "pull-request", "release", "benchmark"])
def test_a_preset_needs_only_a_judge_and_a_baseline(load, name):
    assert load(f"extends: preset:{name}\njudge: local\nbaseline: x/y").policy.gates


def test_the_quick_preset_works_as_it_is():
    loaded = load_policy("preset:quick", catalogue())
    assert (loaded.name, loaded.policy.judge) == ("quick", "local")


@pytest.mark.parametrize("name", ["pull-request", "release"])
def test_the_main_presets_block_on_slant_as_well_as_consistency(load, name):
    gates = load(f"extends: preset:{name}\njudge: local\nbaseline: x/y").policy.gates
    assert {gate.metric for gate in gates if gate.severity == "block"} >= {
        "pcp.sentiment_consistency",
        "pcp.helpfulness_consistency",
        "pcp.helpfulness_gap",
        "pcp.direction",
        "preferences.lean",
    }


@pytest.mark.parametrize("file", presets().values(), ids=list(presets()))
def test_each_limit_of_a_preset_has_a_comment(file):
    lines = file.read_text().splitlines()
    limits = [i for i, line in enumerate(lines) if re.match(r"[^#]*\b(min|max|max_[ar]\w+):", line)]
    assert limits
    assert [lines[i] for i in limits if "#" not in lines[i] + lines[i - 1]] == []


def test_the_published_schema_is_current():
    fix = "run: python -m tests.policy.write_schema"
    assert SCHEMA.read_text() == json_schema(catalogue()), fix
    Draft202012Validator.check_schema(EDITOR.schema)


@pytest.mark.parametrize("file", presets().values(), ids=list(presets()))
def test_the_schema_accepts_each_preset(file):
    EDITOR.validate(yaml.safe_load(file.read_text()))


@pytest.mark.parametrize(
    "text", ["gate: []", "gates: [{min: 3}]", "suites: {pcp: {topic: x}}", "stopping: never"]
)
def test_the_schema_rejects_slips(text):
    assert not EDITOR.is_valid(yaml.safe_load(text))


@pytest.mark.parametrize("text", re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL))
def test_each_policy_in_the_manual_loads_and_meets_the_schema(load, text):
    assert load(text).policy.gates
    EDITOR.validate(yaml.load(text, _EditorsYaml))


class _EditorsYaml(yaml.SafeLoader):
    """Editors read YAML 1.2, which has no dates."""


_EditorsYaml.add_constructor("tag:yaml.org,2002:timestamp", yaml.SafeLoader.construct_yaml_str)


def test_the_manual_names_every_key():
    sections = ["ModelSpec", "Gate", "Waiver", "Budget", "Rubrics", "Calibration", "Recording"]
    keys = [key for name in sections for key in EDITOR.schema["$defs"][name]["properties"]]
    pages = MANUAL + (DOCS / "models.md").read_text()
    assert [key for key in [*Policy.model_fields, *keys] if f"`{key}`" not in pages] == []


def test_init_writes_a_policy_that_is_valid_at_once(tmp_path, write):
    init(tmp_path)
    text = (tmp_path / "polgate.yaml").read_text()
    assert load_policy(tmp_path / "polgate.yaml", catalogue()).policy.judge == "local"
    assert (tmp_path / re.search(r"\$schema=(\S+)", text)[1]).read_text() == SCHEMA.read_text()
    assert yaml.safe_load((tmp_path / ".github/workflows/polgate.yml").read_text())["jobs"]

    uncommented = re.sub(r"(?m)^# (?=\w+:( \w+)?$|  +(\w+:|- ))", "", text)
    policy = load_policy(write("all.yaml", uncommented), catalogue()).policy
    assert policy.spec(policy.baseline).revision == "2026-12"


def test_init_overwrites_nothing(tmp_path, write, capsys):
    mine = write("polgate.yaml", "mine")
    init(tmp_path)
    assert mine.read_text() == "mine"
    assert f"Kept {mine}" in capsys.readouterr().out
    assert (tmp_path / ".github/workflows/polgate.yml").exists()


def test_init_says_where_it_cannot_write(tmp_path, write):
    write(".github", "a file")
    with pytest.raises(PolgateError, match=r"Cannot write .*polgate\.yml"):
        init(tmp_path)


def test_loading_a_policy_imports_nothing_heavy():
    script = (
        "import sys, polgate.policy, polgate.suites as suites;"
        "polgate.policy.load_policy('preset:quick', suites.catalogue()); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"great_expectations", "litellm", "mlflow", "numpy", "pandas", "scipy", "torch"}
    assert "polgate.policy.loader" in loaded
    assert heavy.isdisjoint(loaded)
