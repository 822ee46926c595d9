"""The number by which a text and its vector are stored."""

import hashlib
from typing import TypeAlias

Document: TypeAlias = tuple[str, ...]
"""Parts that are embedded together, each within its share of the embedder's token limit."""


def document_key(document: Document) -> int:
    digest = hashlib.blake2b("\x1f".join(document).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
