"""Against the real embedding model."""

import shutil
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import httpx2
import numpy as np
import pytest

from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm import pretrained
from amem_desktop.llm.cross_encoder import CrossEncoderJudge
from amem_desktop.llm.embedder import SentenceEmbedder
from amem_desktop.vault.settings import ENGLISH_EMBEDDER, ENGLISH_JUDGE

pytestmark = pytest.mark.real_model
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


def test_half_a_download_is_not_used_until_it_has_been_finished(embedder, tmp_path, monkeypatch):
    embedder.load()
    monkeypatch.setattr(pretrained, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(pretrained, "_require_hub", lambda name: None)
    tried = []

    def loader(source, **_):
        tried.append("hub" if source == ENGLISH_EMBEDDER else "disk")
        if len(tried) <= 2:
            raise OSError("The connection broke.")
        return SimpleNamespace(device=SimpleNamespace(type="meta"))

    with pytest.raises(OSError, match="broke"):
        pretrained.load_pretrained(loader, ENGLISH_EMBEDDER, download=True)
    with pytest.raises(FileNotFoundError):
        pretrained.load_pretrained(loader, ENGLISH_EMBEDDER, download=False)
    for _ in range(2):
        pretrained.load_pretrained(loader, ENGLISH_EMBEDDER, download=True)

    assert tried == ["disk", "hub", "hub", "disk"]


def load_both():
    SentenceEmbedder(ENGLISH_EMBEDDER).load()
    return CrossEncoderJudge(ENGLISH_JUDGE).scores("figs", ["I planted figs."], Task())


def test_cached_models_load_without_the_network(tmp_path, monkeypatch):
    """From a cache that, like a copied one, does not note which optional files the hub lacks."""
    scores = load_both()
    for name in (ENGLISH_EMBEDDER, ENGLISH_JUDGE):
        folder = f"models--{name.replace('/', '--')}"
        for part in ("refs", "snapshots"):
            shutil.copytree(
                Path(pretrained._models_folder(), folder, part), tmp_path / folder / part
            )
    monkeypatch.setenv("SENTENCE_TRANSFORMERS_HOME", str(tmp_path))
    requests = []
    monkeypatch.setattr(httpx2.Client, "send", lambda _, request, **how: requests.append(request))

    assert load_both() == scores
    assert requests == []


def test_the_engines_models_stay_off_apples_gpu(monkeypatch):
    import torch

    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    embedder, judge = SentenceEmbedder(ENGLISH_EMBEDDER), CrossEncoderJudge(ENGLISH_JUDGE)

    embedder.embed([("figs",)])
    judge.scores("figs", ["I planted figs."], Task())

    assert [each._model.device.type for each in (embedder, judge)] == ["cpu", "cpu"]
