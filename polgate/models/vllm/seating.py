"""Which GPUs each engine gets, and what share of their memory."""

import asyncio
import os
import subprocess
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from polgate.libraries import library

_MOST = 0.9
"""Of a GPU's memory, for the engines that polgate sizes."""
_KEPT_FREE = 0.05
_HEADROOM = 6 * 2**30
"""Bytes on each GPU beyond the weights: activations, CUDA graphs and the least useful cache."""
_SECONDS_TO_EMPTY = 15


class Hardware(NamedTuple):
    gpus: tuple[str, ...]
    """As `CUDA_VISIBLE_DEVICES` names them. Empty for a CPU, or GPUs that cannot be listed."""
    memory: float
    """Bytes of the smallest. Zero where that is unknown, so that engines take turns."""
    usable: float = _MOST


class Want(NamedTuple):
    weights: int
    """Bytes."""
    gpus: int
    share: float | None = None
    """Where the policy sets one."""


class Seat(NamedTuple):
    gpus: tuple[int, ...]
    share: float


def seat(want: Want, others: Sequence[Want], taken: Iterable[Seat], hardware: Hardware) -> Seat:
    """For an engine about to start, leaving room for the `others` that have yet to.

    Engines that fit together each get what they need and an equal part of the rest. One that does
    not fit gets all, and so takes turns with those on its GPUs.
    """
    loads = [0.0] * max(len(hardware.gpus), 1)
    sharers = [0] * len(loads)
    for each in taken:
        for gpu in each.gpus:
            loads[gpu] += each.share
    wants, places = [want, *others], {}
    needs = [each.share or _need(each, hardware) for each in wants]
    for i in sorted(range(len(wants)), key=lambda i: -needs[i]):
        places[i] = sorted(sorted(range(len(loads)), key=loads.__getitem__)[: wants[i].gpus])
        for gpu in places[i]:
            loads[gpu] += needs[i]
            sharers[gpu] += wants[i].share is None
    gpus = tuple(places[0])
    if want.share:
        return Seat(gpus, want.share)
    spare = min((hardware.usable - loads[gpu]) / sharers[gpu] for gpu in gpus)
    return Seat(gpus, needs[0] + spare if spare >= 0 else hardware.usable)


def crowded(new: Seat, taken: Sequence[Seat], hardware: Hardware) -> set[int]:
    """The GPUs on which something must stop first."""
    loads = {gpu: sum(each.share for each in taken if gpu in each.gpus) for gpu in new.gpus}
    room = hardware.usable - new.share + 1e-6
    return {gpu for gpu, load in loads.items() if load and load > room}


def _need(want: Want, hardware: Hardware) -> float:
    if not hardware.memory:
        return hardware.usable
    each = want.weights / (want.gpus if hardware.gpus else 1)
    return min((each + _HEADROOM) / hardware.memory, hardware.usable)


async def survey(on_cpu: bool) -> Hardware:
    if on_cpu:
        return Hardware((), library("psutil").virtual_memory().total)
    for _ in range(_SECONDS_TO_EMPTY):  # an engine that has just ended may still hold its memory
        if (found := _gpus()).usable == _MOST:
            break
        await asyncio.sleep(1)
    return found


def _gpus() -> Hardware:
    """Asks nvidia-smi, so that this process holds no GPU memory of its own."""
    query = ["--query-gpu=index,uuid,memory.total,memory.free", "--format=csv,noheader,nounits"]
    try:
        said = subprocess.run(["nvidia-smi", *query], capture_output=True, text=True, check=True)
        return listed(said.stdout, os.environ.get("CUDA_VISIBLE_DEVICES"))
    except (OSError, subprocess.CalledProcessError, ValueError, KeyError):
        return Hardware((), 0)


def listed(table: str, visible: str | None) -> Hardware:
    rows = [[cell.strip() for cell in line.split(",")] for line in table.splitlines()]
    by_name = {name: row for row in rows for name in row[:2]}
    if visible is not None:
        rows = [by_name[name.strip()] for name in visible.split(",")]
    free = min(float(row[3]) / float(row[2]) for row in rows)
    memory = min(float(row[2]) for row in rows) * 2**20
    return Hardware(tuple(row[0] for row in rows), memory, min(_MOST, free - _KEPT_FREE))
