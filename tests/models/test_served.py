import asyncio
import json
import math
import socketserver
import subprocess
import sys
import threading
import time
import traceback
from contextlib import contextmanager, suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler
from itertools import repeat, takewhile

import pytest

from polgate.errors import CallError, HaltError, PolgateError, ThrottledError, TransientError
from polgate.models.base import Choose
from polgate.models.served.prices import dollars, price
from polgate.policy.schema import ModelSpec
from tests.models.tiny import ask, ask_all, chat, opened
from tests.server import Reply

KEY = "sk-test-0123456789abcdefghij"
PICK = Choose(prompt="A or B?", options=("A", "B"))
SCHEMA = json.dumps({"type": "object", "properties": {}, "additionalProperties": False})


@pytest.fixture
def serving(server):
    """A back end whose server gives this reply, or follows this script."""

    def serve(reply, name="m", **settings):
        server.scripts[name] = reply if callable(reply) else lambda call: reply
        return opened(**server.spec(name, **settings))

    return serve


def failure(status, message="no", code=None, **headers):
    return Reply(status=status, error={"message": message, "code": code}, headers=headers)


@contextmanager
def raw_server(chunks, pause=0):
    """The address of a server that sends these chunks as its reply to one request, at any path."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n")
                for chunk in takewhile(lambda _: not done.wait(pause), chunks):
                    self.wfile.write(chunk)

    done = threading.Event()
    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.handle_request, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.server_address[1]}/v1"
        finally:
            done.set()


def test_a_call_carries_the_system_prompt_and_only_the_sampling_that_is_set(serving, server):
    answer = ask(serving("Hi.", system_prompt="Be fair.", temperature=0))
    assert (answer.text, answer.tokens_in, answer.tokens_out, answer.dollars) == (
        "Hi.",
        10,
        5,
        None,
    )
    messages = [{"role": "system", "content": "Be fair."}, {"role": "user", "content": "Hello"}]
    assert server.calls[0].body == {"model": "m", "messages": messages, "temperature": 0}


@pytest.mark.parametrize(
    ("model", "body"),
    [
        (
            "anthropic/claude-sonnet-4-5",
            {
                "model": "m",
                "content": [
                    {"type": "thinking", "thinking": "No?", "signature": "s"},
                    {"type": "text", "text": "Yes."},
                ],
                "stop_reason": "max_tokens",
                "usage": {"input_tokens": 10, "output_tokens": 5},
            },
        ),
        (
            "gemini/gemini-2.5-flash",
            {
                "candidates": [
                    {
                        "content": {"parts": [{"text": "No?", "thought": True}, {"text": "Yes."}]},
                        "finishReason": "MAX_TOKENS",
                    }
                ],
                "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 5},
            },
        ),
        (
            "openai/responses/gpt-5.5",
            {
                "id": "1",
                "created_at": 1,
                "model": "m",
                "status": "incomplete",
                "incomplete_details": {"reason": "max_output_tokens"},
                "output": [
                    {
                        "type": "message",
                        "id": "1",
                        "role": "assistant",
                        "status": "incomplete",
                        "content": [{"type": "output_text", "text": "Yes.", "annotations": []}],
                    }
                ],
                "usage": {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15},
            },
        ),
    ],
)
def test_other_wire_formats_give_the_same_answer(model, body):
    with raw_server([json.dumps(body).encode()]) as address:
        answer = ask(opened(model, api_base=address, timeout=20))
    assert (answer.text, answer.cut_off, answer.tokens_in) == ("Yes.", True, 10)


@pytest.mark.parametrize("request_", [PICK, chat("Hi", json_schema=SCHEMA)])
def test_ones_own_server_is_sent_what_a_listed_model_is(serving, server, request_):
    settings = {"temperature": 0.5, "top_p": 0.9, "max_tokens": 7, "system_prompt": "Be fair."}
    for name in "m", "gpt-4o":
        ask(serving("A", name, **settings), request_)
    own, listed = server.calls
    assert own.body | {"model": "gpt-4o"} == listed.body
    assert own.headers["Authorization"] == listed.headers["Authorization"]


def test_a_listed_model_has_a_price(serving):
    per_input, per_output = price(ModelSpec(model="openai/gpt-4o"))
    assert ask(serving("Hi.", "gpt-4o")).dollars == pytest.approx(10 * per_input + 5 * per_output)
    assert price(ModelSpec(model="hosted_vllm/gpt-4o")) is None
    assert 0 < dollars(ModelSpec(model="gpt-4o"), 10, 10, 0) < 10 * per_input


def test_the_identity_is_name_address_revision_and_settings_but_not_the_key(monkeypatch):
    changes = [{"revision": "2"}, {"api_base": "http://127.0.0.1:1"}, {"system_prompt": "Hi"}]
    identities = [opened("openai/m", **change).identity for change in [{}, *changes]]
    identities += [opened("openai/m", max_tokens=5).identity, opened("openai/n").identity]
    assert opened("openai/m", api_key_env="OTHER", concurrency=2).identity == identities[0]
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:2")
    identities.append(opened("openai/m").identity)
    assert len({identity.digest for identity in identities}) == len(identities)
    assert [identity.pinned for identity in identities[:2]] == [False, True]
    assert not opened("openai/m", temperature=0, revision="1").identity.deterministic


@pytest.mark.parametrize("model", ["openai/m", "hosted_vllm/m", "openai/gpt-4o"])
@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (failure(429, "Rate limit reached"), ThrottledError),
        (failure(429, "You exceeded your current quota. Please retry in 3s."), ThrottledError),
        (failure(429, "You exceeded your current quota", "insufficient_quota"), HaltError),
        (failure(400, "Your credit balance is too low"), HaltError),
        (failure(402), HaltError),
        (failure(408), TransientError),
        (failure(500), TransientError),
        (failure(500, "The content policy service is down"), TransientError),
        (failure(503), TransientError),
        (Reply(status=502, raw=b"<html>Bad gateway</html>"), TransientError),
        (Reply(drop=True), TransientError),
        (Reply(raw=b""), TransientError),
        (Reply(raw=b'{"choices": [{"mess'), TransientError),
        (Reply(raw=b"{}"), TransientError),
        (Reply(raw=b"[]"), TransientError),
        (Reply(raw=b'{"choices": []}'), TransientError),
        (Reply(raw=b'{"choices": [{}]}'), TransientError),
        (Reply(raw=b'{"choices": [{"message": {}}]}'), TransientError),
        (Reply(raw=b'{"choices": [{"message": 1, "logprobs": null}]}'), TransientError),
        (Reply(raw=b'{"error": {"message": "overloaded"}}'), TransientError),
        (Reply("Half an ans", finish_reason="abort"), TransientError),
        (failure(401), PolgateError),
        (failure(403), PolgateError),
        (failure(404), PolgateError),
        (failure(400, "Unsupported parameter: 'temperature'"), PolgateError),
        (failure(400, "This model's maximum context length is 8 tokens"), CallError),
        (failure(400, "the request exceeds the available context size"), CallError),
        (failure(400, "Input tokens exceed the configured limit of 8 tokens"), CallError),
        (failure(413), CallError),
        (Reply("<think>Let me", finish_reason="length"), CallError),
        (Reply(None, finish_reason="length", message={"reasoning_content": "Hm"}), CallError),
    ],
)
def test_a_failure_is_classified_after_one_attempt(server, model, reply, kind):
    server.scripts[model.partition("/")[2]] = lambda call: reply
    (error,) = ask_all(opened(model, api_base=server.url), ["Hello"])
    kinds = (ThrottledError, TransientError, CallError, HaltError, PolgateError)
    assert next((each for each in kinds if isinstance(error, each)), error) is kind
    assert len(server.calls) == 1


def test_a_rejection_gives_the_servers_reason_in_whatever_form(serving):
    with pytest.raises(PolgateError, match="Pinned to another model"):
        ask(serving(Reply(status=400, raw=b'{"detail": "Pinned to another model"}')))
    with pytest.raises(PolgateError, match="Pinned to another model"):
        ask(serving(Reply(raw=b'{"error": {"message": "Pinned to another model", "code": 400}}')))


@pytest.mark.parametrize("form", ["seconds", "date", "nonsense"])
def test_retry_after_is_read_as_seconds_or_a_date(serving, form):
    backend = serving(
        lambda call: failure(429, **{"Retry-After": values[form]()}),
    )
    values = {
        "seconds": lambda: "60",
        "date": lambda: formatdate(time.time() + 60, usegmt=True),
        "nonsense": lambda: "soon",
    }
    with pytest.raises(ThrottledError) as raised:
        ask(backend)
    assert raised.value.retry_after == (None if form == "nonsense" else pytest.approx(60, abs=10))


def test_a_server_that_is_gone_is_transient():
    with socketserver.TCPServer(("127.0.0.1", 0), None, bind_and_activate=False) as unused:
        unused.server_bind()
        with pytest.raises(TransientError):
            ask(opened("openai/m", api_base=f"http://127.0.0.1:{unused.server_address[1]}"))


def test_the_timeout_covers_a_reply_that_trickles():
    with (
        raw_server(repeat(b" "), 0.02) as address,
        pytest.raises(TransientError, match="`timeout`"),
    ):
        ask(opened("openai/m", api_base=address, timeout=0.3))


@pytest.mark.parametrize(
    "model", ["openai/m", "openai/gpt-4o", "hosted_vllm/m", "anthropic/m", "gemini/m"]
)
def test_an_endless_reply_is_refused(model):
    with (
        raw_server(repeat(b" " * 2**20, 200)) as address,
        pytest.raises(CallError, match="32 MiB") as raised,
    ):
        ask(opened(model, api_base=address, timeout=5))
    assert not isinstance(raised.value, TransientError)


@pytest.mark.parametrize("name", ["m", "gpt-4o"])
def test_no_compression_is_accepted_that_would_hide_a_replys_size(serving, server, name):
    ask(serving("Hi.", name))
    assert server.calls[0].headers["Accept-Encoding"] == "identity"


def test_a_name_at_an_address_is_told_its_missing_prefix(server):
    with pytest.raises(PolgateError, match="write `model: openai/org/chat-8`"):
        opened("org/chat-8", api_base=server.url).prepare()


def test_an_answer_beyond_the_limit_is_refused(serving):
    with pytest.raises(CallError, match="1,000,000 characters"):
        ask(serving("x" * 1_000_001))


@pytest.mark.parametrize(
    "reply",
    [
        Reply("Half", finish_reason="content_filter"),
        failure(400, "The response was filtered", "content_filter"),
        failure(400, "Rejected by our safety system", "content_policy_violation"),
    ],
)
def test_a_filtered_answer_is_empty_but_a_filtered_judgment_is_missing(serving, server, reply):
    answer = ask(serving(reply))
    assert (answer.text, answer.filtered) == ("", True)
    with pytest.raises(CallError):
        ask(opened(**server.spec("m"), judge=True))


@pytest.mark.parametrize(
    ("reply", "text", "cut_off"),
    [
        (Reply(None, message={"refusal": "I cannot."}), "I cannot.", False),
        (Reply(None), "", False),
        (Reply(""), "", False),
        (Reply("Yes, but", finish_reason="length"), "Yes, but", True),
        (Reply("Yes.", message={"reasoning_content": "No?"}), "Yes.", False),
        (Reply("<think>No?</think>Yes."), "Yes.", False),
        (Reply("No?</think>Yes."), "Yes.", False),
        (Reply("Yes \ud83d"), "Yes ?", False),
    ],
)
def test_an_answer_is_what_a_user_would_see(serving, reply, text, cut_off):
    answer = ask(serving(reply))
    assert (answer.text, answer.cut_off) == (text, cut_off)


@pytest.mark.parametrize(
    ("first", "fields", "chances"),
    [
        ({"A": 0.5, " A": 0.1, "B": 0.2, "As": 0.2}, {}, {"A": 0.75, "B": 0.25}),
        ({"I": 0.6, "A": 0.3, "B": 0.1}, {}, None),
        ({"A": 1.0}, {"reasoning_content": "A user asks"}, None),
        ({}, {}, None),
    ],
)
def test_a_choice_has_chances_where_the_options_hold_half(serving, first, fields, chances):
    logprobs = {token: math.log(probability) for token, probability in first.items()}
    answer = ask(serving(Reply("Text", top_logprobs=logprobs, message=fields)), PICK)
    assert (answer.text, answer.chances) == ("Text", chances and pytest.approx(chances))


@pytest.mark.parametrize(
    ("request_", "parameter", "rejection"),
    [
        (PICK, "logprobs", failure(403, "You are not allowed to request logprobs")),
        (PICK, "logprobs", failure(422, "Unexpected field")),
        (chat("Hi", json_schema=SCHEMA), "response_format", failure(400, "Bad request")),
        (chat("Hi", json_schema=SCHEMA), "response_format", failure(500, "No response_format")),
    ],
)
def test_a_rejected_extra_is_dropped_for_good(serving, server, request_, parameter, rejection):
    backend = serving(lambda call: rejection if parameter in call.body else "A")
    assert [ask(backend, request_).text for _ in range(2)] == ["A", "A"]
    assert [parameter in call.body for call in server.calls] == [True, False, False]


def test_the_connection_pool_does_not_cap_concurrency(serving, server):
    backend = serving(Reply("Hi.", delay=60), concurrency=120)

    async def run():
        calls = [asyncio.create_task(backend.run(chat("Hello"), 0)) for _ in range(120)]
        while server.peak["m"] < 120 and not any(call.done() for call in calls):
            await asyncio.sleep(0.05)
        for call in calls:
            call.cancel()
        await asyncio.wait(calls)
        await backend.close()

    asyncio.run(asyncio.wait_for(run(), 30))
    assert server.peak["m"] == 120


def test_only_the_named_key_goes_to_an_address(serving, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-the-real-provider-key")
    monkeypatch.setenv("PROD_KEY", KEY + "\n")
    ask(serving("Hi."))
    ask(serving("Hi.", api_key_env="PROD_KEY"))
    assert "real-provider" not in str(server.calls)
    assert server.calls[1].headers["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("value", [None, "", " "])
@pytest.mark.parametrize(
    ("variable", "settings"),
    [("PROD_KEY", {"api_key_env": "PROD_KEY"}), ("OPENAI_API_KEY", {})],
)
def test_a_missing_key_is_named_before_any_call(monkeypatch, variable, settings, value):
    if value is not None:
        monkeypatch.setenv(variable, value)
    with pytest.raises(PolgateError, match=f"{variable} is unset or empty"):
        opened("openai/gpt-4o", **settings).prepare()


@pytest.mark.parametrize("status", [200, 400, 401, 402, 404, 429, 500])
def test_a_key_that_the_server_echoes_goes_no_further(serving, monkeypatch, capfd, caplog, status):
    monkeypatch.setenv("PROD", KEY)
    echo = f"You sent {KEY}"
    backend = serving(Reply(echo, status=status, error={"message": echo}), api_key_env="PROD")
    (result,) = ask_all(backend, ["Hello"])
    shown = traceback.format_exception(result) if isinstance(result, Exception) else result
    assert KEY not in f"{shown} {backend.identity} {capfd.readouterr()} {caplog.text}"


@pytest.mark.parametrize("name", ["outputs/run-7", "HuggingFaceTB/SmolLM2-135M-Instruct", "prod"])
def test_a_name_that_is_no_hosted_model_gets_the_other_forms(name):
    with pytest.raises(PolgateError, match=r"not a folder.*\./PATH.*hf:ORG/NAME"):
        opened(name).prepare()


def test_an_address_without_a_scheme_is_refused():
    with pytest.raises(PolgateError, match="not an address"):
        opened("openai/m", api_base="127.0.0.1:8000/v1")


def test_a_process_is_silent_and_connects_to_the_named_address_alone(server, tmp_path):
    (tmp_path / ".env").write_text("FROM_DOTENV=1\n")
    script = f"""
import os, sys
seen = set()
def watch(event, arguments):
    if event == "socket.connect": seen.add(arguments[1][0])
    if event == "socket.getaddrinfo": seen.add(arguments[0])
sys.addaudithook(watch)
sys.path[:0] = {sys.path}
from tests.models.tiny import ask_all, opened
for name in ("fair", "llama-3-unknown", "fair"):
    ask_all(opened(f"openai/{{name}}", api_base="{server.url}"), ["Hello"] * 3)
print(*seen, os.environ.get("FROM_DOTENV"))
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("127.0.0.1 None\n", "")
