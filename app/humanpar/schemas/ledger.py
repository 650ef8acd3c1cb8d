from pydantic import BaseModel, Field, JsonValue


class LedgerEntryView(BaseModel):
    index: int
    leaf_hash: str = Field(description="SHA-256 of a zero byte and `entry` as canonical JSON.")
    entry: dict[str, JsonValue]


class Checkpoint(BaseModel):
    size: int
    root: str = Field(description="The RFC 9162 Merkle root, in hex. It is not signed.")
