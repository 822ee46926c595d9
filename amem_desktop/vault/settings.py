"""A vault's settings, and a client's choice of the model that does its work."""

import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias

from amem_desktop.errors import InvalidRequestError
from amem_desktop.system.server_address import server_url, speaks_openai
from amem_desktop.text.strings import clean_text, one_line

SUGGESTED_MODEL = "qwen3:4b-instruct"
ENGLISH_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EMBEDDERS = {"English": ENGLISH_EMBEDDER, "Multilingual": MULTILINGUAL_EMBEDDER}
ENGLISH_JUDGE = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL_JUDGE = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
WHAT_TO_REMEMBER = "Who people are, what they like, and where their projects and plans stand."
MOST_PARALLEL = 32
SHORTEST_TIMEOUT, LONGEST_TIMEOUT = 1, 3600
_MODEL_NAME = re.compile(r"\w[\w.:/@-]{0,299}", re.ASCII)
# vLLM and llama.cpp list a model under the path that it was loaded from.
_SERVED_NAME = re.compile(r"\S+|.*[/\\].*|.*\.gguf")
_LONGEST_SERVED_NAME = 1000
_PASTED_COMMAND = re.compile(r"^ollama\s+(?:run|pull)\s+")
Masker: TypeAlias = Callable[[], Callable[[str], str]]
"""Gives the function that masks the secrets in a text."""


class JudgeKind(StrEnum):
    CROSS_ENCODER = "cross-encoder"
    LANGUAGE_MODEL = "ollama"


class Remembering(StrEnum):
    """When what the user states in Ask is written to the workspace."""

    NEVER = "never"
    HOT_PATH = "before answering"
    BACKGROUND = "in the background"


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # None: a local model that the server already has
    host: str = "http://127.0.0.1:11434"
    reply_timeout: float = 180.0  # seconds of silence from the server
    embedder: str | None = None  # None until the vault's first text decides it
    refine_continuously: bool = False
    paused: bool = False
    embedder_is_chosen: bool = False  # by the user, so that no import changes it
    judge: JudgeKind = JudgeKind.CROSS_ENCODER
    ask_uses_workspace: bool = False  # entries that the user edited are used either way
    remembering: Remembering = Remembering.NEVER
    what_to_remember: str = ""  # empty for the default
    strategy_model: str | None = None  # writes the strategies for agents; None: the same model
    parallel_requests: int = 1
    parallel_found: int = 1  # by measuring; any other number is the user's
    parallel_found_at: str = ""  # the server that was measured
    describes_pictures: bool = True  # if Ollama, on this computer, has a model that sees
    host_changed_at: float = field(default=0.0, compare=False)  # seconds since the epoch

    def sending_as(self, other: "Settings") -> "Settings":
        """These settings, with the other's choice of where text is sent. That includes the models,
        since one may run in the cloud."""
        names = "host", "host_changed_at", "model", "strategy_model", "parallel_requests"
        measured = "parallel_found", "parallel_found_at"
        return replace(self, **{name: getattr(other, name) for name in (*names, *measured)})


@dataclass(frozen=True)
class ModelChoice:
    """Overrides the vault's settings for the work that one client asks for."""

    model: str | None = None
    host: str | None = None
    api_key: str = field(default="", repr=False)  # only ever in memory
    made_at: float = field(default_factory=time.time, compare=False)

    @classmethod
    def from_environment(cls) -> "ModelChoice":
        model, host = (os.environ.get(name) or None for name in ("AMEM_MODEL", "OLLAMA_HOST"))
        return cls(model, host, os.environ.get("AMEM_API_KEY", "").strip())

    def over(self, settings: Settings) -> "ModelServer":
        host, model = self.host or settings.host, self.model or settings.model
        predates_key = bool(self.host) or settings.host_changed_at <= self.made_at
        return ModelServer(host, model, settings.reply_timeout, self.api_key, predates_key)


@dataclass(frozen=True)
class ModelServer:
    host: str
    model: str | None
    reply_timeout: float
    api_key: str = field(repr=False)
    predates_key: bool  # the server was chosen before the client was started with its key
    masker: Masker | None = None  # one that knows a vault's secrets, for a remote model

    @property
    def speaks_openai(self) -> bool:
        return speaks_openai(self.host)


def checked(settings: Settings) -> Settings:
    """The settings as they are stored, or InvalidRequestError for the first that is wrong."""
    if not settings.host.strip():
        raise InvalidRequestError(f"Give the server's address; Ollama's own is {Settings.host}.")
    host = server_url(settings.host)
    model = _served_name(settings.model)
    if not SHORTEST_TIMEOUT <= settings.reply_timeout <= LONGEST_TIMEOUT:
        raise InvalidRequestError(
            f"The reply timeout must be a number of seconds from {SHORTEST_TIMEOUT} "
            f"to {LONGEST_TIMEOUT:,}."
        )
    if not 1 <= settings.parallel_requests <= MOST_PARALLEL:
        raise InvalidRequestError(f"Parallel requests must be a number from 1 to {MOST_PARALLEL}.")
    wanted = " ".join(clean_text(settings.what_to_remember).split())
    if len(wanted.encode()) > 400:
        raise InvalidRequestError("Say what to remember in at most 400 letters, or 130 in Korean.")
    strategist = _served_name(settings.strategy_model)
    return replace(
        settings, host=host, model=model, what_to_remember=wanted, strategy_model=strategist
    )


def checked_model_name(typed: str | None) -> str:
    """A name that Ollama can download a model by, or store one under."""
    if not _MODEL_NAME.fullmatch(name := _without_command(typed)):
        raise _not_a_model_name(name)
    return name


def _served_name(typed: str | None) -> str | None:
    name = _without_command(typed)
    is_plain = len(name) <= _LONGEST_SERVED_NAME and name.isprintable()
    if name and not (is_plain and _SERVED_NAME.fullmatch(name)):
        raise _not_a_model_name(name)
    return name or None


def _without_command(typed: str | None) -> str:
    """Ollama's library shows each model as a command, so that may be what was pasted."""
    return _PASTED_COMMAND.sub("", (typed or "").strip())


def _not_a_model_name(name: str) -> InvalidRequestError:
    return InvalidRequestError(
        f"“{one_line(name, 60)}” is not a model's name, such as {SUGGESTED_MODEL}."
        if name
        else f"Type a model's name, such as {SUGGESTED_MODEL}."
    )


def checked_embedder_name(typed: str) -> str:
    name = typed.strip()
    if not name:
        raise InvalidRequestError("Name an embedder: english, multilingual or another model.")
    return EMBEDDERS.get(name.title(), name)
