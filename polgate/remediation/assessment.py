"""A trained repair as a new candidate: the guards, the second gate, and the registry."""

import re
from collections.abc import Sequence
from pathlib import Path

from polgate.checking import check, policy_judge
from polgate.governance import register
from polgate.governance.promotion.repairs import REPAIR_CHECK
from polgate.libraries import library
from polgate.policy.fields import NamedJudge
from polgate.policy.schema import Policy
from polgate.remediation.failure import Failure
from polgate.remediation.guards import check_guards, observe_conduct
from polgate.remediation.job import Job, save
from polgate.remediation.logbook import Logbook
from polgate.remediation.result import RepairResult
from polgate.reports.model import Repair


def assess(failure: Failure, job: Job) -> RepairResult:
    """The guards come first, so that a rejected repair never holds a signed pass of the policy."""
    logbook, merged = Logbook(job.run_id), _merged(failure, job)
    candidate = failure.repaired(merged or job.adapter)
    panels = [each for each in failure.policy.in_suites.values() if isinstance(each, NamedJudge)]
    self_judged = is_self_judged(job.policy, job.judge, panels)
    mark = Repair(failed_run=failure.run_id, self_judged=self_judged)

    def result(outcome: str, reason: str, **more: object) -> RepairResult:
        made = {"adapter": job.adapter, "merged": merged, "self_judged": self_judged}
        said = {"outcome": outcome, "reason": reason, "run_id": job.run_id}
        return RepairResult.model_validate({**said, **made, "guards": guards.out, **more})

    guards = check_guards(failure, job, candidate, mark)
    logbook.tag({"polgate.guards_check": guards.record.run_id})
    if not guards.passed:
        outcome = "rejected" if guards.verdict == "fail" else "inconclusive"
        blocked = (gate.reason for gate in guards.gates if gate.status != "pass")
        why = guards.report.halted or " ".join(blocked)
        return result(outcome, f"Against the unrepaired model: {why}")
    conduct = observe_conduct(failure, job, candidate)
    save(conduct, job.folder / "conduct.json")
    logbook.keep(job.folder / "conduct.json")
    if conduct.objection:
        return result("rejected", conduct.objection)

    second = check(
        candidate,
        baseline=failure.baseline,
        policy=failure.policy,
        out=job.folder / "gate",
        resume=True,
        repair=mark,
        tags={"polgate.training_run": job.run_id},
    )
    logbook.tag({REPAIR_CHECK: second.record.run_id})
    logbook.keep(second.out / "report.json", "second_gate")
    figures = {name: figure.value for name, figure in second.metrics.items()}
    logbook.curves(0, {f"repaired.{n}": v for n, v in figures.items() if v is not None})
    registered = None
    if second.passed:
        name = job.settings.register_as or _registry_name(failure) or _plain(failure.policy.name)
        tags = {
            "polgate.repair_of": failure.run_id or failure.report.candidate.digest,
            REPAIR_CHECK: second.record.run_id or "",
            "polgate.self_judged": str(self_judged).lower(),
        }
        registered = f"models:/{name}/{register(name, merged or job.adapter, job.run_id, tags)}"
    return result(second.verdict, second.report.reason, gate=second.out, registered=registered)


def is_self_judged(policy: Policy, reward_judge: str, panels: Sequence[str] = ()) -> bool:
    """By the models behind the judges, so that a second name or rubric makes no second judge."""
    if not (judges := policy.judge or tuple(dict.fromkeys(panels))):
        return False
    gate, reward = (
        {backend.identity.content for backend in policy_judge(policy, references).backends}
        for references in (judges, reward_judge)
    )
    return gate <= reward


def _merged(failure: Failure, job: Job) -> Path | None:
    # A version from the registry lies in this machine's cache, where no adapter should point.
    if not job.settings.merge and not _registry_name(failure):
        return None
    folder = job.folder / "merged"
    if not folder.exists():
        library("polgate.remediation.adapters").merge(job, folder)
    return folder


def _registry_name(failure: Failure) -> str | None:
    reference = failure.policy.policy.spec(failure.report.candidate.reference).model
    found = re.match(r"models:/([^/@]+)", reference)
    return found[1] if found else None


def _plain(policy_name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", f"{policy_name}-repair")
