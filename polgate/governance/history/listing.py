"""Records as rows: for `polgate history`, and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from polgate.governance.signing.statements import Check, Move
from polgate.governance.store.trail import AnyRecord
from polgate.plaintext import plain
from polgate.values import Value

_FORMULA = re.compile(r"(^|[;,])\s*(?=[\"']*[=+\-@\uff1d\uff0b\uff0d\uff20])")


class Row(Value):
    created: str
    record: str
    run: str
    signer: str
    trusted: bool
    outcome: str
    """A check's verdict, or `promotion` or `rollback`."""
    candidate: str
    candidate_digest: str
    weights_digest: str
    baseline: str
    """For a move, the version that lost the alias."""
    alias: str = ""
    policy: str
    policy_digest: str
    judge: str = ""
    waivers: str = ""
    reason: str = ""
    actor: str
    commit: str
    pull_request: str
    stopped_early: bool = False
    metrics: dict[str, float] = {}


def row(record: AnyRecord) -> Row:
    says = record.says
    if isinstance(says, Check):
        own: dict[str, object] = {
            "outcome": says.verdict,
            "baseline": says.baseline.reference if says.baseline else "",
            "judge": says.judge or "",
            "waivers": "; ".join(
                f"{each.gate} by {each.approver} until {each.expires}: {each.reason}"
                for each in says.waivers
            ),
            "stopped_early": any(gate.stopped_early for gate in says.gates),
            "metrics": says.metrics,
        }
    else:
        own = {
            "outcome": says.kind,
            "baseline": f"models:/{says.name}/{says.from_version}" if says.from_version else "",
            "alias": says.alias,
            "reason": says.reason,
        }
    shared = {
        "created": says.created.isoformat(timespec="seconds"),
        "record": record.digest,
        "run": record.run.id,
        "signer": record.attestation.key_id,
        "trusted": record.trusted,
        "candidate": says.candidate.reference,
        "candidate_digest": says.candidate.digest,
        "weights_digest": says.candidate.content,
        "policy": says.policy_name,
        "policy_digest": says.policy_digest,
        "actor": says.origin.actor,
        "commit": says.origin.commit or "",
        "pull_request": says.origin.pull_request or "",
    }
    return Row.model_validate(shared | own)


def headline(says: Check | Move) -> str:
    what = f"Verdict {says.verdict} for" if isinstance(says, Check) else says.kind.title() + " of"
    text = (
        f"{what} {says.candidate.reference} (digest {says.candidate.digest[:12]}) under the policy "
        f"{says.policy_name}, by {says.origin.actor} on {says.created:%Y-%m-%d %H:%M} UTC"
    )
    return " ".join(text.split())


def spreadsheet(rows: Sequence[Row]) -> bytes:
    columns = [name for name in Row.model_fields if name != "metrics"]
    metrics = sorted({name for each in rows for name in each.metrics})
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, columns + metrics))
    for each in rows:
        texts = [_inert(str(getattr(each, name))) for name in columns]
        writer.writerow([*texts, *(each.metrics.get(name) for name in metrics)])
    return text.getvalue().encode("utf-8-sig")  # the byte-order mark makes Excel read UTF-8


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even where it splits the cell."""
    return _FORMULA.sub(r"\g<0>'", " ".join(plain(text).split()))
