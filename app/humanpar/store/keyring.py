"""The keys that protect undisclosed content. They live beside the database, never in it."""

import hashlib
import hmac
import json
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from humanpar.errors import Misconfigured

_NONCE_BYTES = 12


class Keyring:
    """Each ciphertext starts with its key's number, so that a newer key can join the ring."""

    def __init__(
        self, encryption_keys: list[bytes], digest_key: bytes, signing_seed: bytes
    ) -> None:
        self._ciphers = [AESGCM(key) for key in encryption_keys]
        self._digest_key = digest_key
        self.signing_seed = signing_seed

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            keys = json.loads(path.read_text())
            encryption_keys = [bytes.fromhex(key) for key in keys["encryption"]]
            return cls(
                encryption_keys, bytes.fromhex(keys["digest"]), bytes.fromhex(keys["signing"])
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise Misconfigured(
                f"The key file {path} is missing or unreadable, and the store needs it.",
                "Restore it, or set HUMANPAR_HOME to the folder that holds it.",
            ) from error

    def encrypt(self, content: bytes) -> bytes:
        number = (len(self._ciphers) - 1).to_bytes(2)
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return number + nonce + self._ciphers[-1].encrypt(nonce, content, number)

    def decrypt(self, stored: bytes) -> bytes:
        number, nonce, body = stored[:2], stored[2 : 2 + _NONCE_BYTES], stored[2 + _NONCE_BYTES :]
        return self._ciphers[int.from_bytes(number)].decrypt(nonce, body, number)

    def digest(self, *parts: str | bytes) -> str:
        """Lets the database match secrets without letting its reader test a guess."""
        hashed = [hashlib.sha256(p if isinstance(p, bytes) else p.encode()).digest() for p in parts]
        return hmac.new(self._digest_key, b"".join(hashed), "sha256").hexdigest()


def create_key_file(path: Path) -> None:
    """Write new keys, unless some are there. The file appears whole or not at all."""
    keys = {
        "encryption": [secrets.token_hex(32)],
        "digest": secrets.token_hex(32),
        "signing": secrets.token_hex(32),
    }
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        json.dump(keys, draft)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
