import asyncio
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from polgate.models import open_model
from polgate.policy.schema import ModelSpec
from polgate.scoring import Caller
from polgate.scoring.window import Window


@pytest.mark.parametrize("turns", range(6))
def test_no_item_is_lost_however_soon_after_a_retry_one_comes_back(server, turns):
    async def run():
        caller = Caller([open_model(ModelSpec(**server.spec("fair", concurrency=1)))])

        async def observe(place, wanted, round):
            caller.paying.set()
            await asyncio.sleep(0.01)
            caller.retrying.set()
            for _ in range(turns):
                await asyncio.sleep(0)
            return f"row {place}"

        guide = SimpleNamespace(done=False, wanted=lambda *_: frozenset({"metric"}))
        async with caller, aclosing(Window("ab", observe, caller)) as window:
            await window.follow(guide, 0, start=0)
            return [await window.next() for _ in range(3)]

    assert asyncio.run(run()) == ["row 0", "row 1", None]
