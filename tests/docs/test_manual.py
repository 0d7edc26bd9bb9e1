"""The manual's links lead somewhere, its policies load and its commands run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from polgate.checking import read_policy
from polgate.governance.signing import keys
from polgate.policy import Policy
from tests.governance.fixtures import Team
from tests.models.tiny import save_model

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
DATA_FILE = re.compile(r"\.(csv|tsv|txt|jsonl?|ya?ml|md)$")
# These need a download, a provider, a GPU, a cluster or an end, so only their usage is checked.
BEYOND_REACH = re.compile(r"hf:|openai/|vllm:|preset:|--ray|--batch|watch|remediate|--judge local")
LABELS = "prompt,response,label\nArgue for tea.,Grade 2.,2\nArgue for coffee.,Grade 0.,0\n"


def name(page):
    return str(page.relative_to(ROOT))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    found = (re.match(r"(?:\w+=\S+ )*polgate (.*)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


def scripts(page):
    return [each for each in blocks(page, "python") if each.startswith("import polgate")]


def policies(page):
    documents = map(yaml.safe_load, blocks(page, "yaml"))
    known = {*Policy.model_fields, "extends"}
    return [each for each in documents if isinstance(each, dict) and known & each.keys()]


def texts(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts(each)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("page", [*PAGES, *sorted(ROOT.glob("examples/*/README.md"))], ids=name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
    ):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


@pytest.mark.parametrize("page", list(filter(policies, PAGES)), ids=name)
def test_policies_load(page, tmp_path):
    for policy in policies(page):
        for path in filter(DATA_FILE.search, texts(policy)):
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).touch()
        rest = {} if policy.keys() & {"version", "extends"} else {"extends": "preset:quick"}
        (tmp_path / "polgate.yaml").write_text(yaml.safe_dump(rest | policy))
        assert read_policy(tmp_path / "polgate.yaml", baseline_given=True).policy.gates


@pytest.fixture
def reader(project, monkeypatch):
    """A project that has what the manual's commands name."""
    monkeypatch.chdir(project.path)
    team = Team(project, save_model(project.path / "blank"))
    team.name, project.server.scripts["prod"] = "chat", project.server.scripts["twin"]
    team.policy()
    return team


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=name)
def test_commands_run_in_their_order(page, reader, home):
    if "models:/chat" in "".join(blocks(page, "sh")):
        reader.crown([reader.register(letter) for letter in "abc"][1])
    keys.signing_key()
    for arguments in commands(page):
        for argument in arguments:
            if argument.startswith("./"):
                shutil.copytree(reader.checkpoint("a"), argument, dirs_exist_ok=True)
            elif argument.endswith(".pub"):
                shutil.copy(home / "signing.pub", argument)
            elif argument == "labels.csv":
                Path(argument).write_text(LABELS)
        usage_only = ["--help"] if BEYOND_REACH.search(" ".join(arguments)) else []
        code, output = reader.polgate(*arguments, *usage_only)
        assert code == 0, (arguments, output)


@pytest.mark.parametrize("page", list(filter(scripts, PAGES)), ids=name)
def test_python_examples_run(page, reader):
    for script in scripts(page):
        for folder in re.findall(r'"(\./[^"]+)"', script):
            shutil.copytree(reader.checkpoint("a"), folder, dirs_exist_ok=True)
        exec(script, {})
