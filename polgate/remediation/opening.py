"""A job before its training: the recipe, the reward judge, the data and the MLflow run."""

from pathlib import Path

from polgate.checking import policy_judge
from polgate.errors import PolgateError
from polgate.libraries import library, require_extra
from polgate.policy.remediation import Remediation
from polgate.policy.schema import Policy
from polgate.remediation.dataset import TrainingData
from polgate.remediation.failure import Failure
from polgate.remediation.job import Job, save
from polgate.remediation.logbook import Logbook
from polgate.remediation.recipes import Recipe, choose_recipe
from polgate.remediation.sources import training_data


def ready(policy: Policy, settings: Remediation) -> tuple[Recipe, str]:
    """The recipe and the reward judge, or the reason why there can be no training here."""
    recipe = choose_recipe(settings, library("torch").cuda.device_count())
    if recipe.vllm:
        require_extra("vllm", f"The `{recipe.name}` recipe", "vllm")
    gate = policy.judge if isinstance(policy.judge, str | None) else policy.judge[0]
    judge = settings.judge or gate or "local"
    policy_judge(policy, judge)
    return recipe, judge


def open_job(failure: Failure, settings: Remediation, folder: Path, attempt: int) -> Job:
    """The job that was begun in `folder`, or else a new one with its data and its MLflow run."""
    policy = failure.policy.policy
    recipe, judge = ready(policy, settings)
    now = {"folder": folder, "weights": failure.weights, "spec": failure.candidate}
    now |= {"policy": policy, "settings": settings, "recipe": recipe, "judge": judge}
    if begun := _begun(folder, recipe):
        job = begun.model_copy(update=now)
    else:
        seed = policy.seed + attempt - 1
        data, usage = training_data(failure, settings, recipe, seed)
        logbook = _new_logbook(failure, recipe, judge, data, attempt, seed)
        job = Job.model_validate({**now, "data": data, "seed": seed, "run_id": logbook.run_id})
        job.note_usage("writer", usage)
        for value, file in ((data, folder / "data.json"), (settings, folder / "settings.json")):
            save(value, file)
            logbook.keep(file)
    save(job, job.file)
    return job


def _begun(folder: Path, recipe: Recipe) -> Job | None:
    if not (folder / "job.json").exists():
        return None
    job = Job.model_validate_json((folder / "job.json").read_bytes())
    if job.recipe != recipe and not job.adapter.exists():
        raise PolgateError(
            f"{folder} holds a job that was begun on other hardware, with the "
            f"`{job.recipe.name}` recipe in {job.recipe.processes} processes. Go on "
            "there, or delete that folder to start again."
        )
    return job


def _new_logbook(
    failure: Failure, recipe: Recipe, judge: str, data: TrainingData, attempt: int, seed: int
) -> Logbook:
    policy, candidate = failure.policy.policy, failure.report.candidate
    params = {
        "candidate": candidate.reference,
        "candidate.digest": candidate.digest,
        "policy": failure.policy.name,
        "policy.digest": failure.policy.digest,
        "attempt": attempt,
        "seed": seed,
        "reward_judge": judge,
        "reward_judge.digest": policy_judge(policy, judge).identity.digest,
        "data.source": data.checked.source,
        "data.digest": data.checked.digest,
        "data.train_rows": len(data.train),
        "data.validation_rows": len(data.validation),
        "data.removed_topics": len(data.removed),
        "data.unsided_rows": data.unsided,
        **{f"recipe.{name}": value for name, value in recipe},
    }
    tags = {"polgate.kind": "training"}
    if failure.run_id:
        tags |= dict.fromkeys(("polgate.repair_of", "mlflow.parentRunId"), failure.run_id)
    name = f"{candidate.reference[-80:]} (repair {attempt})"
    return Logbook.begin(policy.record.experiment, name, params, tags)
