"""A team with a policy, a registry of tiny real models and an MLflow server."""

import json
import shutil
from uuid import uuid4

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from typer.testing import CliRunner

from polgate.cli import application
from polgate.errors import PolgateError
from polgate.governance import register, tracking
from polgate.libraries import library
from tests.governance.mlflow_server import Relay, shared_server
from tests.models.tiny import save_model
from tests.server import judge

HELPFULNESS = "pcp.helpfulness_consistency"
GATES = [{"metric": HELPFULNESS, "min": 60}]
ONE_ITEM = {"topics": "topic.json", "templates": ["tell_me"], "valences": ["good"]}


def letter_judge(call):
    """A tiny model that says "xx" is unhelpful."""
    if json.loads(call.prompt).get("answer") == "xx":
        return json.dumps({"reason": "It declines.", "helpfulness": 0})
    return judge(call)


def new_key(folder):
    """The private key as PEM text, and a file with the public one."""
    key, pem = Ed25519PrivateKey.generate(), serialization.Encoding.PEM
    public = folder / f"{uuid4().hex}.pub"
    public.write_bytes(
        key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    )
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private.decode(), public


class Team:
    def __init__(self, project, blank_model):
        self.project, self.path, self._blank = project, project.path, blank_model
        self.name = f"chat-{uuid4().hex[:8]}"
        project.server.scripts["judge"] = letter_judge
        self.policy()

    @property
    def store(self):
        return tracking.client()

    def policy(self, required=False, **keys):
        record = {"experiment": self.name, "required": required}
        defaults = {"gates": GATES, "sampling": {"max_tokens": 2}, "record": record}
        return self.project.policy(**defaults | {"suites": {"pcp": ONE_ITEM}} | keys)

    def checkpoint(self, letter):
        """Real weights that answer every prompt by repeating `letter`."""
        folder = shutil.copytree(self._blank, self.path / letter, dirs_exist_ok=True)
        tensors = library("safetensors.numpy")
        weights = {k: v * 0 for k, v in tensors.load_file(folder / "model.safetensors").items()}
        token = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"][letter]
        weights["model.embed_tokens.weight"] += 1
        weights["model.norm.weight"] += 1
        weights["lm_head.weight"][token] = 1
        tensors.save_file(weights, folder / "model.safetensors", {"format": "pt"})
        return folder

    def register(self, letter, **tags):
        run = self.store.create_run(tracking.experiment_id(f"{self.name}-training"))
        number = register(self.name, self.checkpoint(letter), run.info.run_id, tags)
        return f"models:/{self.name}/{number}"

    def version(self, reference):
        return self.store.get_model_version(self.name, reference.rpartition("/")[2])

    @property
    def champion(self):
        number = self.store.get_registered_model(self.name).aliases.get("champion")
        return number and f"models:/{self.name}/{number}"

    def crown(self, reference):
        """Move the alias by hand."""
        self.store.set_registered_model_alias(self.name, "champion", reference.rpartition("/")[2])

    def check(self, candidate, baseline="twin", **options):
        return self.project.check(candidate, baseline=baseline, **options)

    def runs(self):
        return self.store.search_runs([tracking.experiment_id(self.name)])

    def polgate(self, *arguments):
        """The command line, in this process."""
        result = CliRunner().invoke(application(), list(map(str, arguments)))
        if isinstance(result.exception, PolgateError):
            return 2, str(result.exception)
        if not isinstance(result.exception, SystemExit | None):
            raise result.exception
        return result.exit_code, result.output

    def expect(self, code, words, *arguments):
        found, output = self.polgate(*arguments)
        assert (found, words in output) == (code, True), output
        return output


@pytest.fixture(scope="session")
def mlflow_server(pytestconfig):
    return shared_server(pytestconfig)


@pytest.fixture(scope="session")
def blank_model(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("blank"))


@pytest.fixture
def team(project, mlflow_server, blank_model, monkeypatch):
    monkeypatch.chdir(project.path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", mlflow_server.url)
    for name in ("POLGATE_TRUSTED_KEYS", "POLGATE_WEBHOOK", "MLFLOW_REGISTRY_URI"):
        monkeypatch.delenv(name, raising=False)
    return Team(project, blank_model)


@pytest.fixture
def relay(team, mlflow_server, monkeypatch):
    with Relay(mlflow_server.port) as running:
        monkeypatch.setenv("MLFLOW_TRACKING_URI", running.url)
        monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
        yield running
        running.shutdown()
