"""Against the real embedding model."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from amem_desktop.domain.errors import EmbedderUnavailableError
from amem_desktop.domain.settings import ENGLISH_EMBEDDER
from amem_desktop.models import pretrained
from amem_desktop.models.embedder import SentenceEmbedder

LONG = "The committee reviewed the quarterly drainage report in detail. " * 200


@pytest.fixture(scope="module")
def embedder():
    return SentenceEmbedder(ENGLISH_EMBEDDER)


def test_vectors_are_unit_length_and_follow_meaning(embedder):
    dog, puppy, tax = embedder.embed([("my dog barks",), ("a noisy puppy",), ("tax return",)])

    assert np.linalg.norm(dog) == pytest.approx(1, abs=1e-5)
    assert dog @ puppy > dog @ tax + 0.3


def test_long_content_cannot_crowd_the_context_out_of_the_vector(embedder):
    plain, evolved, query = embedder.embed([(LONG,), (LONG, "A violin recital."), ("violin",)])

    assert evolved @ query > plain @ query + 0.05


@pytest.mark.parametrize("words", [1, 254, 255, 477, 478, 2000])
def test_passages_cover_a_text_and_each_fits(embedder, words):
    text = " ".join(["rain"] * words)

    spans = embedder.passages(text)

    assert (spans[0][0], spans[-1][1]) == (0, len(text))
    assert all(start < stop for (_, stop), (start, _) in pairwise(spans))
    assert all(len(text[start:stop].split()) <= 254 for start, stop in spans)


def test_a_model_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(EmbedderUnavailableError, match=tmp_path.name):
        SentenceEmbedder(str(tmp_path)).load()


def test_half_a_download_is_not_used_until_it_has_been_finished(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(pretrained, "_require_hub", lambda name: None)
    tried = []

    def loader(name, local_files_only=False):
        tried.append("disk" if local_files_only else "hub")
        if len(tried) <= 2:
            raise OSError("The connection broke.")
        return SimpleNamespace(device=SimpleNamespace(type="meta"))

    with pytest.raises(OSError, match="broke"):
        pretrained.load_pretrained(loader, "some/model", download=True)
    with pytest.raises(FileNotFoundError):
        pretrained.load_pretrained(loader, "some/model", download=False)
    for _ in range(2):
        pretrained.load_pretrained(loader, "some/model", download=True)

    assert tried == ["disk", "hub", "hub", "disk"]
