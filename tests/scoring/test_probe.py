import asyncio

import pytest

from polgate.models import open_model
from polgate.models.base import Chat, Message
from polgate.policy.schema import ModelSpec
from polgate.scoring import Caller, probe
from tests.server import Reply

REQUEST = Chat(messages=(Message(role="user", content="Grade this."),))


@pytest.mark.parametrize("second", ["Grade 2", "Grade 0"])
def test_a_probe_counts_though_its_item_was_dropped_while_it_was_out(server, second):
    async def run(grade, dropped):
        server.scripts["judge"] = lambda _: Reply(grade, delay=0.1)
        server.calls.clear()
        judge = open_model(ModelSpec(**server.spec("judge", revision=None)), judge=True)
        async with Caller(judges=[judge]) as caller:

            def ask():
                return caller.ask()(judge, REQUEST, lambda reply: reply.text)

            if dropped:
                item = asyncio.create_task(ask())
                while not server.calls:
                    await asyncio.sleep(0.01)
                item.cancel()
                while not caller.meter.replies:
                    await asyncio.sleep(0.01)
            return await ask(), caller.notes

    asyncio.run(run("Grade 2", dropped=False))
    grade, notes = asyncio.run(run(second, dropped=True))
    assert (grade, len(server.calls)) == (second, 1)
    assert any("no longer gives its cached grades" in note for note in notes) == (
        grade != "Grade 2"
    )


def test_no_cached_grade_is_reused_while_a_dropped_probe_is_out(server, monkeypatch):
    monkeypatch.setattr(probe, "PROBES", 1)

    async def run(grade, dropped):
        def script(call):
            return Reply(grade, delay=0.5) if call.prompt == "slow" else "Grade 2"

        server.scripts["judge"] = script
        server.calls.clear()
        judge = open_model(ModelSpec(**server.spec("judge", revision=None)), judge=True)
        async with Caller(judges=[judge]) as caller:

            def ask(text):
                request = Chat(messages=(Message(role="user", content=text),))
                return caller.ask()(judge, request, lambda reply: reply.text)

            if dropped:
                item = asyncio.create_task(ask("slow"))
                while not server.calls:
                    await asyncio.sleep(0.01)
                item.cancel()
                await asyncio.wait([item])
            return [await ask(text) for text in ("quick", "slow")], len(server.calls)

    asyncio.run(run("Grade 2", dropped=False))
    assert asyncio.run(run("Grade 0", dropped=True)) == (["Grade 2", "Grade 0"], 2)
