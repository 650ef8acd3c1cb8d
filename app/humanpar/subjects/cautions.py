"""What a lab should know of a manifest before it is sealed."""

import re

import httpx

from humanpar.schemas.subjects import EndpointProtocol, ImageDetail, Manifest

# These read an image in tiles. OpenAI's newer models and Anthropic's take any page whole.
_TILED = re.compile(r"gpt-(?:4o|4\.1(?!-mini|-nano)|4\.5|4-turbo|4-vision)", re.IGNORECASE)
_PEOPLE = "People see it whole, so small detail may be lost to the subject alone."


def about(manifest: Manifest) -> list[str]:
    found = []
    if manifest.image_detail is ImageDetail.LOW:
        found.append(
            f"At low image detail, OpenAI shrinks a page to 512 pixels a side. {_PEOPLE} "
            "High or original detail avoids that."
        )
    elif manifest.protocol is EndpointProtocol.OPENAI and _TILED.search(manifest.model):
        found.append(
            "For this model, OpenAI shrinks a page until its shorter side is at most 768 pixels. "
            + _PEOPLE
        )
    url = httpx.URL(manifest.url)
    if url.scheme == "http" and url.host not in ("localhost", "127.0.0.1", "::1"):
        found.append("The URL is not https, so pages and the credential travel unencrypted.")
    return found
