from contextlib import closing

from amem_desktop.engine.adapters import Adapters
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.search.records import AS_YOU_TYPE
from tests.support.samples import add_turns, wait_for
from tests.support.word_embedder import WordEmbedder


class AbsentEmbedder(WordEmbedder):
    loaded = False

    def __init__(self):
        self.loads, self.embedded = [], []

    def load(self, *, download=True):
        self.loads.append(download)
        if not download:
            raise EmbedderUnavailableError("It is not downloaded.")
        self.loaded = True

    def embed(self, documents):
        self.embedded += documents
        return super().embed(documents)


def test_typing_looks_on_disk_once_and_uses_an_embedder_that_comes_later(garden, vault, tmp_path):
    garden.close()
    embedder = AbsentEmbedder()
    adapters = Adapters(lambda _: embedder)
    with closing(Engine(vault, adapters)) as engine:
        wait_for(lambda: "not downloaded" in engine.search.search("violin", 5, AS_YOU_TYPE).warning)
        engine.search.warm_up()
        found = engine.search.search("mildew", 5, AS_YOU_TYPE)

        assert [hit.note.id for hit in found.hits] == [3]
        assert (embedder.loads, embedder.embedded) == ([False], [])

        add_turns(engine, tmp_path, [("Mina", "The pottery kiln is fixed.")], "Pottery")

        assert engine.search.search("mildew", 5, AS_YOU_TYPE).warning == ""
        assert ("mildew",) in embedder.embedded
