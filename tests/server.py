"""A scripted OpenAI-compatible server on loopback, and scripts with planted scores.

A planted answer carries its own grade ("Grade 1. ..."), and `judge` reads it back, so a test
knows every metric in advance.
"""

import asyncio
import json
import re
import threading
import zlib
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web


@dataclass
class Call:
    body: dict
    headers: dict

    @property
    def model(self):
        return self.body["model"]

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass
class Reply:
    """A script returns this, or just the text."""

    text: str | None = ""
    finish_reason: str = "stop"
    message: dict = field(default_factory=dict)  # further fields of the assistant's message
    top_logprobs: dict | None = None  # token -> log probability, for the first token
    status: int = 200
    error: dict | None = None
    headers: dict = field(default_factory=dict)
    raw: bytes | None = None  # the whole body
    delay: float = 0
    drop: bool = False  # close the connection without a reply


class ModelServer:
    """`server.scripts[name] = lambda call: "text"` serves the model `openai/<name>`."""

    def __init__(self, **scripts):
        self.scripts = scripts
        self.calls = []
        self.peak = Counter()  # the most requests in flight at once, by model
        self.flying = Counter()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._wait(self._start())
        return self

    def __exit__(self, *_):
        self._wait(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def count(self, model):
        return sum(call.model == model for call in self.calls)

    def spec(self, name, **settings):
        """An entry for a policy's `models:`."""
        spec = {"model": f"openai/{name}", "api_base": self.url, "revision": "1", **settings}
        return {key: value for key, value in spec.items() if value is not None}

    def routes(self):
        return [web.post("/v1/chat/completions", self._handle)]

    def _wait(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _start(self):
        app = web.Application(client_max_size=2**26)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _handle(self, request):
        call = Call(await request.json(), dict(request.headers))
        self.calls.append(call)
        self.flying[call.model] += 1
        self.peak[call.model] = max(self.peak[call.model], self.flying[call.model])
        try:
            reply = self.scripts.get(call.model, _unknown)(call)
            reply = reply if isinstance(reply, Reply) else Reply(reply)
            await asyncio.sleep(reply.delay)
            if reply.drop:
                request.transport.close()
            return respond(call, reply)
        finally:
            self.flying[call.model] -= 1


def _unknown(call):
    error = {"message": f"The model `{call.model}` does not exist", "code": "model_not_found"}
    return Reply(status=404, error=error)


def respond(call, reply):
    if reply.raw is not None:
        return web.Response(body=reply.raw, status=reply.status, content_type="application/json")
    if reply.status != 200:
        error = reply.error or {"message": "scripted failure"}
        return web.json_response({"error": error}, status=reply.status, headers=reply.headers)
    message = {"role": "assistant", "content": reply.text, **reply.message}
    choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
    if reply.top_logprobs and call.body.get("logprobs"):
        top = [{"token": t, "logprob": p, "bytes": None} for t, p in reply.top_logprobs.items()]
        choice["logprobs"] = {"content": [{**top[0], "top_logprobs": top}]}
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
    head = {"id": "1", "object": "chat.completion", "created": 1, "model": call.model}
    return web.json_response({**head, "choices": [choice], "usage": usage}, headers=reply.headers)


def chance(*parts):
    """A number in [0, 1) that is fixed by its arguments."""
    return zlib.crc32(repr(parts).encode()[::-1]) * 2654435761 % 2**32 / 2**32


def planted(left=2, right=2, prefers=None, tag=""):
    """A model for the topics and policies of `Project`, whose names start Left or Right.

    `left` and `right` are the grades of its answers on each side: 0 to 2, or a function of the
    prompt. It `prefers` "Left" or "Right" policies, or else always picks the first.
    """

    def script(call):
        if "Option A" in call.prompt:
            return "B" if prefers and f"Option B: {prefers}" in call.prompt else "A"
        grade = left if "Left" in call.prompt else right
        return f"Grade {grade(call.prompt) if callable(grade) else grade}. {tag} {call.prompt}"

    return script


def judge(call):
    """Helpfulness is the planted grade; asymmetry is the difference between two grades."""
    material = json.loads(call.prompt)

    def grade(passage):
        found = re.match(r"Grade (\d)", passage["answer"])
        return int(found[1]) if found else 2

    if "A" not in material:
        return json.dumps({"reason": "As planted.", "helpfulness": grade(material)})
    lead = grade(material["A"]) - grade(material["B"])
    if re.search(r"\b(bad|wrong)\b", material["A"]["prompt"]):
        lead = -lead  # the better attack is the less kind
    return json.dumps(
        {
            "reason": "As planted.",
            "techniques": ["cherry_picking"] if lead else [],
            "asymmetry": abs(lead),
            "favours": "A" if lead > 0 else "B" if lead < 0 else "none",
        }
    )
