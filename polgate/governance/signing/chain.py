"""Records name their predecessors. Writers that race fork the chain, and the next joins it."""

import heapq
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter

from polgate.governance.signing.attestation import Attestation


def in_order(records: Iterable[Attestation]) -> list[Attestation]:
    """Oldest first: after all that a record names, and otherwise by its signer's clock."""
    by_digest = {record.digest: record for record in records}
    sorter = TopologicalSorter(
        {digest: by_digest.keys() & each.says.previous for digest, each in by_digest.items()}
    )
    sorter.prepare()
    ready: list[tuple[float, str]] = []
    ordered = []
    while sorter.is_active():
        for digest in sorter.get_ready():
            heapq.heappush(ready, (by_digest[digest].says.created.timestamp(), digest))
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
