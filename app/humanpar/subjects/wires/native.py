from typing import Any

import httpx
from pydantic import BaseModel

from humanpar.subjects.wire import Reply, Wire


class _Answer(BaseModel, coerce_numbers_to_str=True):
    answer: str | None
    model: str | None = None


class Native(Wire):
    def url(self) -> httpx.URL:
        return httpx.URL(self.manifest.url)

    def body(self, image: str, instruction: str) -> dict[str, Any]:
        prompt = {"prompt": self.manifest.prompt} if self.manifest.prompt else {}
        page = {"image": image, "media_type": "image/png", "instruction": instruction}
        return {**self.manifest.settings, "model": self.manifest.model, **prompt, **page}

    def reply(self, body: Any) -> Reply:
        answer = _Answer.model_validate(body)
        return Reply(answer.answer or "", answer.model)
