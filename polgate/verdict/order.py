"""The order in which a suite's items are drawn."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from polgate.evidence import Item


def draw_order(items: Sequence[Item], seed: int) -> list[Item]:
    """Spreads every cluster evenly over the draw, so that any first part stands for the whole.

    It depends on the seed, the ids and the clusters alone: not on the order of the user's file.
    """
    clusters = defaultdict(list)
    for item in items:
        lot = hashlib.sha256(f"{seed}:{item.id}".encode()).digest()
        clusters[item.cluster].append((lot, item))
    places = []
    for members in clusters.values():
        members.sort(key=lambda member: member[0])
        for rank, (lot, item) in enumerate(members):
            offset = int.from_bytes(lot[-6:]) / 2**48
            places.append(((rank + offset) / len(members), item))
    places.sort(key=lambda place: (place[0], place[1].id))
    return [item for _, item in places]
