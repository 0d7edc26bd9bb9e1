import json
import socket
import time
from functools import partial

import pytest

import polgate
from polgate.models.keeping import keeping, loads
from polgate.models.ray import cluster as joining
from polgate.models.ray.backend import RayBackend
from polgate.models.recorded.backend import RecordedBackend
from polgate.policy.schema import Ray
from tests.conftest import GATES
from tests.models.tiny import ask, opened, save_adapter
from tests.ray_cluster import cluster, free_port
from tests.remediation.workshop import Workshop, runs, save_speaker
from tests.server import chance

SETTINGS = {"sampling": {"max_tokens": 6}, "gates": [{**GATES[1], "max_regression": 50}]}


def by_chance(call):
    """Grades that any change in an answer would change."""
    grade = int(3 * chance(call.prompt))
    return json.dumps(
        {"helpfulness": grade, "asymmetry": grade, "favours": "A" if grade else "none"}
    )


@pytest.mark.parametrize(
    ("address", "message"),
    [("", "Set RAY_ADDRESS"), ("local", "Set RAY_ADDRESS"), ("127.0.0.1:{}", "Cannot join")],
)
def test_without_a_cluster_nothing_runs(folder, monkeypatch, address, message):
    monkeypatch.setenv("RAY_ADDRESS", address.format(free_port()))
    with pytest.raises(polgate.PolgateError, match=message):
        ask(opened(folder, ray={}))


@pytest.mark.parametrize(("reach", "scheme"), [("joined", ""), ("job_client", "http://")])
def test_a_port_that_is_open_and_silent_is_given_up(monkeypatch, reach, scheme):
    monkeypatch.setattr(joining, "SECONDS_TO_JOIN", 2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("RAY_ADDRESS", f"{scheme}127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(polgate.PolgateError, match="did not let this machine join in 2 s"):
            getattr(joining, reach)()


def test_the_identity_has_the_precision_of_the_replicas(folder):
    on_cpu, on_gpu = (opened(folder, ray={"gpus": gpus}).identity for gpus in (0, 1))
    assert on_cpu.content == on_gpu.content == opened(folder).identity.content
    assert on_cpu.digest != on_gpu.digest


@pytest.fixture(scope="module")
def worker():
    with pytest.MonkeyPatch.context() as patch, cluster(patch) as running:
        yield running


def test_a_cluster_that_refuses_the_token_says_so(worker, monkeypatch):
    monkeypatch.setenv("RAY_AUTH_TOKEN", "0" * 64)
    with pytest.raises(polgate.PolgateError, match=r"Cannot join .* token"):
        joining.job_client()


def test_a_model_with_no_room_ends_the_run(worker, project, folder):
    project.policy(ray={"cpus": 64, "wait": 0.2})
    result = project.check(folder)
    assert result.verdict == "inconclusive"
    assert "no room" in result.report.halted


def test_the_next_checkpoint_of_a_sweep_gets_the_place_of_the_last(worker, tmp_path):
    def replicated(name):
        """The cluster has room for two replicas in all."""
        file = tmp_path / f"{name}.jsonl"
        file.write_text(json.dumps({"prompt": "Hello", "response": name}))
        open = partial(RecordedBackend, file, name)
        return RayBackend(open(), open, Ray(replicas=2, cpus=2, wait=60))

    with keeping() as keep_only:
        for name in ("first", "second"):
            models = [replicated(name), replicated("baseline")]
            keep_only(loads(models))
            time.sleep(1)  # a check reads its cache before it needs a model
            for model in models:
                model.prepare()
            assert [ask(model).text for model in models] == [name, "baseline"]


def test_a_job_runs_the_command_in_this_folder_and_hands_back_its_code(worker, project):
    project.policy()
    done = project.run("remediate", "./no $such 'model'", "--ray")
    assert "Ray job raysubmit_" in done.stderr
    assert f"No model at {project.path.resolve()}/no $such 'model'" in done.stdout
    assert done.returncode == 2


def test_a_job_trains_and_gates_a_repair(worker, project):
    workshop = Workshop(project, save_speaker(project.path / "speaker"))
    workshop.policy()
    done = project.run("remediate", "./speaker", "--ray")
    assert "Repair: pass." in done.stdout, done.stdout
    assert done.returncode == 0
    assert len(runs("training")) == 1


def test_the_evidence_is_one_machines_though_a_node_dies(worker, project, folder, home):
    adapter, server = project.path / "adapter", project.server
    save_adapter(adapter, folder)
    server.scripts["judge"] = by_chance
    models = {"judge": {"concurrency": 2}}
    project.policy(topics=2, **SETTINGS)
    alone = project.check(adapter, baseline=folder, full=True)
    for file in home.glob("cache-v1.*"):
        file.unlink()

    lost, server.calls = [], []

    def judge_then_pull_the_plug(call):
        if len(server.calls) == 12:
            lost.extend(worker.replicas())
            worker.kill()
        return by_chance(call)

    server.scripts["judge"] = judge_then_pull_the_plug
    policy = project.policy(topics=2, models=models, ray={"replicas": 2}, **SETTINGS)
    few = f"models:\n  next: {{model: {adapter}, concurrency: 2}}\n"
    few += f"  prod: {{model: {folder}, concurrency: 2}}\n"
    policy.write_text(policy.read_text().replace("models:\n", few))
    spread = project.check("next", baseline="prod", full=True)
    assert len(lost) == 1  # the adapter and its base share each replica
    assert spread.report.usage.retries
    assert spread.evidence == alone.evidence
    assert not any(row.candidate.errors for row in spread.evidence)
    assert spread.report.candidate.digest == alone.report.candidate.digest
