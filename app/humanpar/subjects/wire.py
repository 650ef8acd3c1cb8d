"""What every endpoint protocol has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

import httpx

from humanpar.schemas.participation import Flag
from humanpar.schemas.subjects import Manifest
from humanpar.subjects.faults import Rejected

INSTRUCTION = (
    "The image is a question. Answer it. You may work things out first. End with a line that "
    "starts with 'ANSWER:' and gives your final answer, in at most {limit} characters. Only that "
    "is scored."
)


class Message(TypedDict):
    role: Literal["user", "assistant"]
    content: str


@dataclass(frozen=True)
class Reply:
    """`text` leaves out any reasoning that came in a field of its own."""

    text: str = field(repr=False)
    model: str | None = field(repr=False)
    flags: tuple[Flag, ...] = ()
    fingerprint: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Wire(ABC):
    """A protocol as one server speaks it. A variant changes how a thing is said, never what."""

    manifest: Manifest

    @abstractmethod
    def url(self) -> httpx.URL: ...

    @abstractmethod
    def body(self, image: str, instruction: str) -> dict[str, Any]:
        """`image` is a PNG in base64."""

    @abstractmethod
    def conversation(self, instruction: str, messages: Sequence[Message]) -> dict[str, Any]:
        """A body of text alone. The messages take turns, and the first and last are the user's."""

    @abstractmethod
    def reply(self, body: Any) -> Reply:
        """Raises ValueError on nonsense."""

    def after_the_prompt(self, instruction: str) -> str:
        return "\n\n".join(filter(None, (self.manifest.prompt, instruction)))

    def headers(self, credential: str | None) -> dict[str, str]:
        return {"Authorization": f"Bearer {credential}"} if credential else {}

    def variant_after(self, outcome: Reply | Rejected) -> "Wire | None":
        """What to try instead, given how the server met a public page."""
        return None

    def asks_not_to_store(self) -> bool:
        return False
