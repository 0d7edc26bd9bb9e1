"""A record as an MLflow run. All that the run shows follows from what was signed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from polgate.governance import tracking
from polgate.governance.signing.attestation import Attestation
from polgate.governance.signing.statements import Check, Move
from polgate.governance.store.search import Run, search
from polgate.governance.tracking import Client

RECORD = "polgate.record"
_HEAD = "polgate.head"
# A copy of the attestation, so that one search reads a whole chain. MLflow's UI hides this prefix.
_COPY = "mlflow.polgate.attestation."
_TAG_LENGTH = 5000
_PARAM_LENGTH = 500


@dataclass(frozen=True)
class Shown:
    params: dict[str, str]
    metrics: dict[str, float]
    tags: dict[str, str]


def shown(says: Check | Move) -> Shown:
    params: dict[str, str | None] = {
        "candidate": says.candidate.reference,
        "candidate.digest": says.candidate.digest,
        "policy": says.policy_name,
        "policy.digest": says.policy_digest,
    }
    tags: dict[str, str | None] = {
        "mlflow.user": says.origin.actor,
        "mlflow.source.git.commit": says.origin.commit,
        "polgate.pull_request": says.origin.pull_request,
        "polgate.kind": says.kind,
    }
    metrics: dict[str, float] = {}
    if isinstance(says, Check):
        params |= {
            "baseline": says.baseline.reference if says.baseline else None,
            "baseline.digest": says.baseline.digest if says.baseline else None,
            "judge": says.judge,
            "judge.digest": says.judge_digest,
            "rubric.digest": says.rubric_digest,
            **{f"data.{suite}": digest for suite, digest in says.data.items()},
        }
        waived = ", ".join(waiver.gate for waiver in says.waivers)
        tags = {**says.tags, **tags, "polgate.verdict": says.verdict, "polgate.waived": waived}
        metrics = {**says.metrics, "passed": float(says.verdict == "pass")}
    else:
        params |= {"alias": says.alias, "displaced": says.from_version, "check": says.check}
    return Shown(
        params={_key(key): value[:_PARAM_LENGTH] for key, value in params.items() if value},
        metrics={_key(key): value for key, value in metrics.items()},
        tags={_key(key): value[:_TAG_LENGTH] for key, value in tags.items() if value},
    )


def attestation_copy(tags: dict[str, str]) -> bytes:
    parts: list[str] = []
    while (part := tags.get(f"{_COPY}{len(parts)}")) is not None:
        parts.append(part)
    return "".join(parts).encode()


def heads(store: Client, experiment: str) -> list[Run]:
    """The runs that no later record is known to name. Writers that race leave several."""
    records = f"tags.`{RECORD}` LIKE '%'"
    marked = list(search(store, [experiment], f"{records} AND tags.`{_HEAD}` = 'true'"))
    # Without a mark, the head was purged or lost its tag.
    newest = search(store, [experiment], f"{records} AND attributes.status = 'FINISHED'", page=1)
    return marked or list(islice(newest, 1))


def send(store: Client, attestation: Attestation, folder: Path) -> str:
    """Make the record's run, or finish the one that an earlier attempt began. Returns its id."""
    says, entities = attestation.says, tracking.mlflow().entities
    experiment = tracking.experiment_id(says.experiment, store)
    begun = list(search(store, [experiment], f"tags.`{RECORD}` = '{attestation.digest}'"))
    for run in begun:
        if run.finished:
            return run.id
    view, text = shown(says), attestation.raw.decode()
    moment = int(says.created.timestamp() * 1000)
    parts = [text[start : start + _TAG_LENGTH] for start in range(0, len(text), _TAG_LENGTH)]
    tags = {**view.tags, _HEAD: "true", **{f"{_COPY}{n}": part for n, part in enumerate(parts)}}
    with tracking.reaching():
        if (run_id := next((run.id for run in begun if not run.deleted), None)) is None:
            made = store.create_run(experiment, moment, {RECORD: attestation.digest}, _name(says))
            run_id = str(made.info.run_id)
        store.log_artifacts(run_id, str(folder))
        store.log_batch(
            run_id,
            [entities.Metric(key, value, moment, 0) for key, value in view.metrics.items()],
            [entities.Param(*param) for param in view.params.items()],
            [entities.RunTag(*tag) for tag in tags.items()],
            synchronous=True,
        )
        store.set_terminated(run_id)
    _unmark(store, experiment, says.previous)
    return run_id


def _unmark(store: Client, experiment: str, named: tuple[str, ...]) -> None:
    """A mark that stays only makes the next record name that run once more."""
    with suppress(tracking.RecordError):
        for run in heads(store, experiment) if named else ():
            if run.tags[RECORD] in named:
                with suppress(tracking.RecordError), tracking.reaching():
                    store.delete_tag(run.id, _HEAD)


def _name(says: Check | Move) -> str:
    label = says.verdict if isinstance(says, Check) else says.kind
    return f"{says.candidate.reference[-80:]} ({label})"


@cache
def _key(name: str) -> str:
    return re.sub(r"[^\w.\- ]", "_", name)[:250]
