from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import httpx
from pydantic import BaseModel

from humanpar.schemas.participation import Flag
from humanpar.subjects.faults import Rejected
from humanpar.subjects.wire import Message, Reply, Wire

VERSION, OLDER_VERSION = "2026-10-21", "2023-06-01"
# The protocol requires a limit, and thinking counts toward it.
MAX_TOKENS = 8192

_ONLY_IN_OLDER = {"temperature", "top_p", "top_k"}
_FLAGS = {
    "refusal": (Flag.REFUSAL,),
    "max_tokens": (Flag.CUT_OFF,),
    "model_context_window_exceeded": (Flag.CUT_OFF,),
    "pause_turn": (Flag.CUT_OFF,),
}


class _Block(BaseModel):
    type: str
    text: str | None = None


class _Message(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None
    model: str | None = None


@dataclass(frozen=True)
class Anthropic(Wire):
    knows_version: bool = True

    def url(self) -> httpx.URL:
        base = httpx.URL(self.manifest.url)
        path = base.path.rstrip("/").removesuffix("/v1/messages").removesuffix("/v1")
        return base.copy_with(path=f"{path}/v1/messages")

    def headers(self, credential: str | None) -> dict[str, str]:
        key = {"x-api-key": credential} if credential else {}
        return {"anthropic-version": self._version(), **key}

    def body(self, image: str, instruction: str) -> dict[str, Any]:
        blocks = [
            {
                "type": "image",
                "source": {"type": "base64", "media_type": "image/png", "data": image},
            },
            {"type": "text", "text": instruction},
        ]
        return self._request(self.manifest.prompt, [{"role": "user", "content": blocks}])

    def conversation(self, instruction: str, messages: Sequence[Message]) -> dict[str, Any]:
        return self._request(self.after_the_prompt(instruction), messages)

    def _request(self, system: str | None, messages: Sequence[Any]) -> dict[str, Any]:
        return {
            "max_tokens": MAX_TOKENS,
            **self.manifest.settings,
            **({"system": system} if system else {}),
            "model": self.manifest.model,
            "messages": messages,
        }

    def reply(self, body: Any) -> Reply:
        message = _Message.model_validate(body)
        text = "".join(block.text or "" for block in message.content if block.type == "text")
        return Reply(text, message.model, _FLAGS.get(message.stop_reason or "", ()))

    def variant_after(self, outcome: Reply | Rejected) -> Wire | None:
        is_blamed = isinstance(outcome, Rejected) and "anthropic-version" in outcome.named
        return replace(self, knows_version=False) if is_blamed and self._is_current() else None

    def _is_current(self) -> bool:
        return self.knows_version and _ONLY_IN_OLDER.isdisjoint(self.manifest.settings)

    def _version(self) -> str:
        return VERSION if self._is_current() else OLDER_VERSION
