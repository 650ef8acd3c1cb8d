"""What each endpoint protocol sends, and how its reply is read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import httpx
from pydantic import BaseModel, Field, JsonValue

from humanpar.schemas.participation import Flag
from humanpar.schemas.subjects import EndpointProtocol, Manifest

INSTRUCTION = (
    "The image is a question. Answer it. You may work things out first. End with a line that "
    "starts with 'ANSWER:' and gives your final answer, in at most {limit} characters. Only that "
    "is scored."
)


@dataclass(frozen=True)
class Reply:
    text: str
    model: str | None
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True)
class Wire:
    """`request` takes a base64 PNG and the instruction; `reply` raises ValueError on nonsense."""

    request: Callable[[Manifest, str, str], tuple[httpx.URL, dict[str, Any]]]
    reply: Callable[[Any], Reply]


class _NativeReply(BaseModel, coerce_numbers_to_str=True):
    answer: str | None
    model: str | None = None


def _native_request(
    manifest: Manifest, image: str, instruction: str
) -> tuple[httpx.URL, dict[str, Any]]:
    body = {"image": image, "media_type": "image/png", "instruction": instruction}
    sealed = {"model": manifest.model} | ({"prompt": manifest.prompt} if manifest.prompt else {})
    return httpx.URL(manifest.url), manifest.settings | sealed | body


def _native_reply(body: Any) -> Reply:
    reply = _NativeReply.model_validate(body)
    return Reply(reply.answer or "", reply.model)


class _Part(BaseModel):
    type: str = "text"
    text: JsonValue = None


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None


def _openai_request(
    manifest: Manifest, image: str, instruction: str
) -> tuple[httpx.URL, dict[str, Any]]:
    base = httpx.URL(manifest.url)
    path = base.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    parts = [
        {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{image}"}},
        {"type": "text", "text": instruction},
    ]
    system = [{"role": "system", "content": manifest.prompt}] if manifest.prompt else []
    body = {"model": manifest.model, "messages": [*system, {"role": "user", "content": parts}]}
    return base.copy_with(path=path), {**manifest.settings, **body}


def _openai_reply(body: Any) -> Reply:
    completion = _Completion.model_validate(body)
    choice = completion.choices[0]
    if choice.finish_reason == "error":
        raise ValueError("the provider failed part-way")
    text = choice.message.content or choice.message.refusal or ""
    if isinstance(text, list):
        text = "".join(str(part.text or "") for part in text if part.type == "text")
    refused = choice.message.refusal or choice.finish_reason == "content_filter"
    flags = [Flag.REFUSAL] if refused else []
    if choice.finish_reason == "length":
        flags.append(Flag.CUT_OFF)
    return Reply(text, completion.model, tuple(flags))


WIRES = {
    EndpointProtocol.NATIVE: Wire(_native_request, _native_reply),
    EndpointProtocol.OPENAI: Wire(_openai_request, _openai_reply),
}
