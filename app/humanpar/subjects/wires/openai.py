from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import httpx
from pydantic import BaseModel, Field, JsonValue

from humanpar.schemas.participation import Flag
from humanpar.subjects.faults import Rejected
from humanpar.subjects.wire import Message, Reply, Wire

_OTHER_NAME = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}


class _Part(BaseModel):
    type: str = "text"
    text: JsonValue = None
    refusal: str | None = None


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None


class _Completion(BaseModel, coerce_numbers_to_str=True):
    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None
    system_fingerprint: str | None = None


@dataclass(frozen=True)
class OpenAI(Wire):
    knows_store: bool = True
    renames_limit: bool = False

    def url(self) -> httpx.URL:
        base = httpx.URL(self.manifest.url)
        path = base.path.rstrip("/").removesuffix("/chat/completions")
        return base.copy_with(path=f"{path}/chat/completions")

    def body(self, image: str, instruction: str) -> dict[str, Any]:
        manifest = self.manifest
        detail = {"detail": manifest.image_detail} if manifest.image_detail else {}
        parts = [
            {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{image}", **detail}},
            {"type": "text", "text": instruction},
        ]
        system = [{"role": "system", "content": manifest.prompt}] if manifest.prompt else []
        return self._request([*system, {"role": "user", "content": parts}])

    def conversation(self, instruction: str, messages: Sequence[Message]) -> dict[str, Any]:
        system = {"role": "system", "content": self.after_the_prompt(instruction)}
        return self._request([system, *messages])

    def _request(self, messages: Sequence[Any]) -> dict[str, Any]:
        manifest = self.manifest
        names = _OTHER_NAME if self.renames_limit else {}
        return {
            **{names.get(name, name): value for name, value in manifest.settings.items()},
            **({"store": False} if self.knows_store else {}),
            "model": manifest.model,
            "messages": messages,
        }

    def reply(self, body: Any) -> Reply:
        completion = _Completion.model_validate(body)
        choice = completion.choices[0]
        flags = {"content_filter": [Flag.REFUSAL], "length": [Flag.CUT_OFF]}.get(
            choice.finish_reason or "", []
        )
        if choice.message is None and not flags:
            raise ValueError("there is no message")
        message = choice.message or _Message()
        text, refusal = message.content or "", message.refusal or ""
        if isinstance(text, list):
            refusal += "".join(part.refusal or "" for part in text)
            text = "".join(str(part.text or "") for part in text if part.type == "text")
        if refusal and Flag.REFUSAL not in flags:
            flags.insert(0, Flag.REFUSAL)
        return Reply(text or refusal, completion.model, tuple(flags), completion.system_fingerprint)

    def variant_after(self, outcome: Reply | Rejected) -> Wire | None:
        limits = _OTHER_NAME.keys() & self.manifest.settings.keys()
        renamed = replace(self, renames_limit=True)
        can_rename = len(limits) == 1 and not self.renames_limit
        if isinstance(outcome, Reply):
            # Ollama passes over the newer name in silence.
            is_ignored = outcome.fingerprint == "fp_ollama" and "max_completion_tokens" in limits
            return renamed if can_rename and is_ignored else None
        if can_rename and outcome.as_unknown and limits & outcome.named:
            return renamed
        # Not every server says which field it does not know.
        if self.knows_store and ("store" in outcome.named or not outcome.named):
            return replace(self, knows_store=False)
        return None

    def asks_not_to_store(self) -> bool:
        return self.knows_store
