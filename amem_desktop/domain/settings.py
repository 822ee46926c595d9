"""A vault's settings, and a client's say in which model does its work."""

import os
from dataclasses import dataclass

SUGGESTED_MODEL = "qwen3:4b-instruct"
ENGLISH_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # None: a local model that the server already has
    host: str = "http://127.0.0.1:11434"
    reply_timeout: float = 180.0  # seconds of silence from the server
    embedder: str | None = None  # None until the vault's first text decides it
    refine_continuously: bool = False
    paused: bool = False


@dataclass(frozen=True)
class ModelChoice:
    """Overrides the vault's settings for the work that one client asks for."""

    model: str | None = None
    host: str | None = None

    @classmethod
    def from_environment(cls) -> "ModelChoice":
        return cls(os.environ.get("AMEM_MODEL") or None, os.environ.get("OLLAMA_HOST") or None)
