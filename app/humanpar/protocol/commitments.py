"""Hashes that pin content without showing it."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import Any

import rfc8785
from pydantic_core import to_jsonable_python


def canonical(value: Any) -> bytes:
    """RFC 8785 JSON: the same bytes from any writer."""
    return rfc8785.dumps(to_jsonable_python(value))


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def commitment(salt: bytes, content: bytes) -> str:
    """Without the salt, a rubric such as "the answer is B" could be found by trying them all."""
    return hmac.new(salt, hashlib.sha256(content).digest(), "sha256").hexdigest()


def leaf_hash(entry: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + entry).digest()


def merkle_root(leaves: Sequence[bytes]) -> bytes:
    """The RFC 9162 tree head over leaf hashes."""
    if not leaves:
        return hashlib.sha256().digest()
    if len(leaves) == 1:
        return leaves[0]
    split = 1 << (len(leaves) - 1).bit_length() - 1
    left, right = merkle_root(leaves[:split]), merkle_root(leaves[split:])
    return hashlib.sha256(b"\x01" + left + right).digest()
