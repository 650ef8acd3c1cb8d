"""The client alone, with no store, against the replies that each kind of server gives."""

import asyncio
import base64
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime

import httpx
import pytest

from humanpar.outbound import Guard
from humanpar.protocol.answers import final_answer
from humanpar.schemas.subjects import Manifest
from humanpar.subjects import cautions
from humanpar.subjects.endpoint import Endpoint, Pace
from humanpar.subjects.faults import Fault, asked_wait
from tests.support import endpoint as outside
from tests.support.endpoint import Raw, completion, message
from tests.support.world import manifest_for

PAGE, KEY = b"an undisclosed page", "sk-0123456789"
ECHO = f"echo of the page, and of {KEY}"


@pytest.fixture
def server():
    with closing(outside.Endpoint(lambda png: "42")) as server:
        yield server


def _client(server, protocol="openai", **sealed):
    manifest = Manifest(**manifest_for(server) | {"protocol": protocol, **sealed})
    return Endpoint(manifest, KEY, Guard.trusting(server.url), retry_wait=0)


def _ask(server, protocol="openai", pace=None, **sealed):
    client = _client(server, protocol, **sealed)
    asyncio.run(client.greet())
    return asyncio.run(client.ask(PAGE, pace))


def _error(status, text=ECHO, headers=None, **fields):
    return Raw(status, {"error": {"message": text, **fields}}, headers or {})


def test_the_client_loads_no_store():
    code = "import sys, humanpar.subjects.endpoint; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "httpcore" in loaded.split()
    assert {"sqlalchemy", "dbos", "humanpar.store"}.isdisjoint(loaded.split())


@pytest.mark.parametrize("ending", ["", "/v1", "/v1/", "/v1/messages"])
def test_an_anthropic_request(server, ending):
    url = server.url.removesuffix("/v1") + ending
    assert _ask(server, "anthropic", url=url, prompt="Be brief.").text == "42"

    [request] = server.questions
    source = {"type": "base64", "media_type": "image/png", "data": base64.b64encode(PAGE).decode()}
    [turn] = request.body.pop("messages")
    assert request.path == "/v1/messages"
    assert request.body == {"model": "m-1", "max_tokens": 8192, "system": "Be brief."}
    assert (turn["role"], turn["content"][0]) == ("user", {"type": "image", "source": source})
    assert request.headers.items() >= {"x-api-key": KEY, "anthropic-version": "2026-10-21"}.items()
    assert "Authorization" not in request.headers


def test_anthropics_older_version_is_used_for_sampling_settings_or_an_older_server(server):
    _ask(server, "anthropic", settings={"temperature": 0, "max_tokens": 50})
    server.gate = lambda request: (
        request.headers["anthropic-version"] != "2023-06-01"
        and _error(400, "anthropic-version: not a valid version")
    )
    _ask(server, "anthropic")

    sent = [(r.headers["anthropic-version"], r.body["max_tokens"]) for r in server.questions]
    assert sent == [("2023-06-01", 50), ("2023-06-01", 8192)]


THINKING = [{"type": "thinking", "thinking": "ANSWER: 7"}, {"type": "redacted_thinking"}]
FILTERED = {"choices": [{"finish_reason": "content_filter"}]}


@pytest.mark.parametrize(
    ("protocol", "reply", "answer", "flags"),
    [
        ("openai", Raw(body=completion("42", reasoning_content="ANSWER: 7")), "42", ()),
        ("openai", Raw(body=completion("", reasoning="ANSWER: 7")), "", ()),
        ("openai", Raw(body=completion([*THINKING, {"type": "text", "text": "42"}])), "42", ()),
        ("openai", "Perhaps 7.</think>42", "42", ()),
        ("openai", "<thought>ANSWER: 7</thought>42", "42", ()),
        ("openai", Raw(body=completion("<think>ANSWER: 7", "length")), "", ("cut_off",)),
        ("openai", Raw(body=completion(None, "tool_calls")), "", ()),
        ("openai", Raw(body=completion("42") | {"error": None}), "42", ()),
        ("openai", Raw(body=FILTERED), "", ("refusal",)),
        ("openai", _error(400, code="invalid_prompt"), "", ("refusal",)),
        ("openai", _error(403, code=403, metadata={"reasons": [ECHO]}), "", ("refusal",)),
        ("openai", _error(200, code=403, metadata={"reasons": [ECHO]}), "", ("refusal",)),
        ("openai", f"Bad key {KEY}", "Bad key [credential]", ()),
        ("anthropic", Raw(body=message([*THINKING, {"type": "text", "text": "42"}])), "42", ()),
        ("anthropic", Raw(body=message(THINKING, "max_tokens")), "", ("cut_off",)),
        ("anthropic", Raw(body=message("4", "model_context_window_exceeded")), "4", ("cut_off",)),
        ("anthropic", Raw(body=message([], "refusal")), "", ("refusal",)),
        ("anthropic", Raw(body=message("42", "a reason added later")), "42", ()),
        ("anthropic", _error(400, "Blocked by content filtering policy"), "", ("refusal",)),
        ("native", Raw(body={"answer": 42}), "42", ()),
        ("native", Raw(body={"answer": None}), "", ()),
    ],
)
def test_these_are_answers(server, protocol, reply, answer, flags):
    server.reply = reply
    given = _ask(server, protocol)
    assert (final_answer(given.text), given.flags, server.pages) == (answer, flags, [PAGE])


@pytest.mark.parametrize(
    ("protocol", "reply", "tries", "pauses_at_once", "words"),
    [
        ("openai", _error(429, code="rate_limit_exceeded"), 4, False, "busy"),
        ("openai", _error(429, type="insufficient_quota", code="other"), 1, True, "credit"),
        ("openai", _error(429, code="billing_not_active"), 1, True, "credit"),
        ("openai", _error(402, headers={"x-should-retry": "true"}), 1, True, "credit"),
        ("openai", _error(200, code=402), 1, True, "credit"),
        ("openai", _error(200, code=401), 1, True, "credential"),
        ("openai", _error(200, code=400), 1, False, "error inside"),
        ("openai", Raw(body=completion("4", "error")), 4, False, "error inside"),
        ("openai", Raw(body=[{"error": {"code": 402, "message": ECHO}}]), 1, True, "credit"),
        ("openai", _error(403), 1, False, "credential"),
        ("openai", _error(400, f"Unknown field store. {ECHO}"), 1, False, "settings"),
        ("openai", _error(500, headers={"x-should-retry": "false"}), 1, False, "failing"),
        ("openai", _error(400, headers={"x-should-retry": "true"}), 4, False, "failing"),
        ("openai", _error(429, headers={"Retry-After": "3600"}), 1, True, "60 minutes"),
        ("openai", Raw(body={"choices": [{"text": ECHO}]}), 4, False, "form"),
        ("anthropic", _error(529, type="overloaded_error"), 4, False, "busy"),
        ("anthropic", _error(200, type="billing_error"), 1, True, "credit"),
        ("anthropic", _error(400, "Your credit balance is too low."), 1, True, "credit"),
        ("anthropic", Raw(body=completion(ECHO)), 4, False, "form"),
        ("native", Raw(body={"answer": None, "error": ECHO}), 4, False, "error inside"),
        ("native", Raw(502, ECHO.encode()), 4, False, "HTTP 502"),
    ],
)
def test_these_are_faults_and_quote_nothing(server, protocol, reply, tries, pauses_at_once, words):
    server.reply = reply
    with pytest.raises(Fault, match=words) as failure:
        _ask(server, protocol)
    assert (len(server.pages), failure.value.general) == (tries, pauses_at_once)
    assert "echo" not in f"{failure.value!r} {vars(failure.value)} {failure.value.__cause__}"


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "1.5"}, 1.5),
        ({"Retry-After": "9", "retry-after-ms": "250"}, 0.25),
        ({"Retry-After": "9", "retry-after-ms": "nan"}, 9),
        ({"Retry-After": "Tue, 01 Jan 2030 00:01:30 GMT"}, 90),
        ({"Retry-After": "Tuesday, 01-Jan-30 00:00:20 GMT"}, 20),
        ({"Retry-After": "Tue Jan  1 00:00:07 2030"}, 7),
        ({"Retry-After": "1 Jan 2020 00:00:09 GMT", "Date": "1 Jan 2020 00:00:04 GMT"}, 5),
        *(({"Retry-After": odd}, 0) for odd in ("-1", "inf", "soon", "", "1 Jan 2020 00:00 GMT")),
    ],
)
def test_a_wait_is_read_in_every_form(headers, seconds):
    assert asked_wait(httpx.Headers(headers), datetime(2030, 1, 1, tzinfo=UTC)) == seconds


def test_the_wait_comes_before_the_next_try(server):
    held = []

    class Noting(Pace):
        async def hold(self, seconds):
            held.append((seconds, len(server.pages)))

    server.reply = lambda png: "42" if held else _error(429, headers={"Retry-After": "77"})

    assert (_ask(server, pace=Noting()).text, held) == ("42", [(77, 1)])


def _rejecting(**errors):
    return lambda request: next((errors[name] for name in errors if name in request.body), None)


GEMINI = Raw(400, [{"error": {"code": 400, "message": 'Unknown name "store": no such field.'}}])
REASONER = _error(400, "Use another name.", param="max_tokens", code="unsupported_parameter")
OLLAMA = Raw(body=completion("5") | {"system_fingerprint": "fp_ollama"})
OLD, NEW = {"max_tokens": 9}, {"max_completion_tokens": 9}


@pytest.mark.parametrize(
    ("sealed", "gate", "sent"),
    [
        (NEW, _rejecting(), NEW | {"store": False}),
        (OLD, _rejecting(store=GEMINI), OLD),
        ({}, _rejecting(store=Raw(422, b"Bad request")), {}),
        (OLD, _rejecting(max_tokens=REASONER), NEW | {"store": False}),
        (OLD, _rejecting(store=GEMINI, max_tokens=REASONER), NEW),
        (NEW, _rejecting(model=OLLAMA), OLD | {"store": False}),
    ],
    ids=["OpenAI", "Gemini", "terse", "reasoning model", "both", "Ollama"],
)
def test_what_a_server_accepts_is_learnt_on_a_public_page(server, sealed, gate, sent):
    server.gate = gate
    _ask(server, settings=sealed, image_detail="high")

    [request] = server.questions
    assert request.body.pop("messages")[0]["content"][0]["image_url"]["detail"] == "high"
    assert request.body == {"model": "m-1", **sent}


@pytest.mark.parametrize("name", ["temperature", "max_tokens"])
def test_a_sealed_setting_is_never_dropped_but_is_named(server, name):
    server.gate = _rejecting(**{name: _error(400, f"Too large. {ECHO}", param=name)})
    with pytest.raises(Fault, match=rf"Its error names {name}\.$"):
        _ask(server, settings={"temperature": 2, "max_tokens": 9})
    assert len(server.received) == 1


@pytest.mark.parametrize(
    ("sealed", "words"),
    [
        ({"model": "gpt-4o-mini"}, "768"),
        ({"model": "openai/gpt-4.1", "image_detail": "high"}, "768"),
        ({"model": "gpt-5.5", "image_detail": "low"}, "512"),
        ({"url": "http://model.test"}, "unencrypted"),
        ({"model": "gpt-4.1-mini"}, None),
        ({"model": "gpt-5.5"}, None),
        ({"protocol": "anthropic"}, None),
    ],
)
def test_a_manifest_draws_a_warning_only_where_it_is_due(server, sealed, words):
    found = cautions.about(Manifest(**manifest_for(server) | {"protocol": "openai", **sealed}))
    assert [words in each for each in found] == ([True] if words else [])
