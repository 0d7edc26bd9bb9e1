"""Records name their predecessors. Writers that race fork the chain, and the next joins it."""

import heapq
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from graphlib import TopologicalSorter

from polgate.governance.signing.attestation import Attestation


def in_order(records: Iterable[Attestation], trusted: Container[str]) -> list[Attestation]:
    """Oldest first: after all that a record names, and otherwise by its signer's clock."""
    by_digest = {record.digest: record for record in records}
    named = {digest: by_digest.keys() & each.says.previous for digest, each in by_digest.items()}
    # No record is younger than a trusted one that follows it. Else one clock that ran ahead would
    # put every later record after those signed in an outage, and an old pass after a new fail.
    latest: dict[str, float] = defaultdict(lambda: math.inf)
    times = {}
    for digest in reversed(list(TopologicalSorter(named).static_order())):
        times[digest] = min(by_digest[digest].says.created.timestamp(), latest[digest])
        bound = times[digest] if digest in trusted else latest[digest]
        for earlier in named[digest]:
            latest[earlier] = min(latest[earlier], bound)
    sorter = TopologicalSorter(named)
    sorter.prepare()
    ready: list[tuple[float, str]] = []
    ordered = []
    while sorter.is_active():
        for digest in sorter.get_ready():
            heapq.heappush(ready, (times[digest], digest))
        digest = heapq.heappop(ready)[1]
        ordered.append(by_digest[digest])
        sorter.done(digest)
    return ordered


def holes(records: Iterable[Attestation]) -> Iterator[str]:
    present = {record.digest: record for record in records}
    for record in present.values():
        for digest in record.says.previous:
            if digest not in present:
                yield f"Record {digest[:12]} is missing, though {record.digest[:12]} names it."
