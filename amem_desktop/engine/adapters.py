"""The models that the engine runs, which tests and benchmarks replace by stand-ins."""

from collections.abc import Callable
from dataclasses import dataclass

from amem_desktop.llm.cross_encoder import CrossEncoderJudge
from amem_desktop.llm.embedder import SentenceEmbedder
from amem_desktop.llm.records import Embedder, Judge, LanguageModel
from amem_desktop.llm.servers import servers
from amem_desktop.vault.settings import ModelServer


@dataclass(frozen=True)
class Adapters:
    embedder: Callable[[str], Embedder] = SentenceEmbedder
    language_model: Callable[[ModelServer], LanguageModel] = servers.language_model
    cross_encoder: Callable[[str], Judge] = CrossEncoderJudge
