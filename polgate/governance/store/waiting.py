"""Records that MLflow has not taken yet. Each is a folder named by its digest."""

import shutil
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from polgate.governance import tracking
from polgate.governance.signing.attestation import ATTESTATION, Attestation, parse
from polgate.governance.signing.envelope import MalformedError
from polgate.governance.store import runs
from polgate.governance.tracking import Client, RecordError
from polgate.home import home


def queue() -> Path:
    path = home() / "waiting"
    path.mkdir(exist_ok=True)
    return path


def waiting() -> dict[str, Attestation]:
    """By digest, and only those for the present store: evidence goes to no other."""
    found = {}
    for file in queue().glob(f"[0-9a-f]*/{ATTESTATION}"):
        with suppress(FileNotFoundError, MalformedError):  # just sent by another process
            attestation = parse(file.read_bytes())
            if attestation.says.store == tracking.address():
                found[file.parent.name] = attestation
    return found


def deliver(store: Client, attestation: Attestation) -> str:
    """Send one waiting record, once, whichever processes try."""
    folder = queue() / attestation.digest
    with FileLock(home() / "waiting.lock"):
        run_id = runs.send(store, attestation, folder)
        if folder.exists():
            shutil.rmtree(folder.rename(queue() / f".sent-{uuid4().hex}"))
    return run_id


def deliver_all(store: Client) -> list[str]:
    """What MLflow refuses keeps waiting, and so do the records that name it. Returns why."""
    left, refusals = waiting(), []
    order = TopologicalSorter({digest: each.says.previous for digest, each in left.items()})
    for digest in order.static_order():
        if digest in left and left.keys().isdisjoint(left[digest].says.previous):
            try:
                deliver(store, left[digest])
                del left[digest]
            except RecordError as error:
                refusals.append(f"Record {digest[:12]} still waits in {queue()}. {error}")
    return refusals
