"""Against the real embedding model."""

import os
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import httpx2
import numpy as np
import pytest
from tokenizers import Tokenizer

from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm import pretrained
from amem_desktop.llm.cross_encoder import CrossEncoderJudge
from amem_desktop.llm.embedder import SentenceEmbedder
from amem_desktop.llm.encoders.loading import load_encoder
from amem_desktop.llm.encoders.vocabularies import vocabulary_in
from amem_desktop.system import extras
from amem_desktop.vault.settings import (
    ENGLISH_EMBEDDER,
    ENGLISH_JUDGE,
    MULTILINGUAL_EMBEDDER,
    MULTILINGUAL_JUDGE,
)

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
        return object()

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


def test_a_model_that_the_user_names_runs_in_pytorch_and_off_apples_gpu(embedder, monkeypatch):
    import torch

    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    embedder.load()
    named = SentenceEmbedder(str(pretrained._cached_folder(ENGLISH_EMBEDDER)))

    [theirs], [ours] = named.embed([("figs",)]), embedder.embed([("figs",)])

    assert named._model._model.device.type == "cpu"
    assert theirs @ ours > 0.97


@pytest.mark.parametrize(
    "name", [ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER, ENGLISH_JUDGE, MULTILINGUAL_JUDGE]
)
def test_eight_bit_weights_give_what_the_published_model_does(name):
    from amem_desktop.llm.encoders.torch_model import TorchModel

    query = "What did I plant?" if name in (ENGLISH_JUDGE, MULTILINGUAL_JUDGE) else None
    texts = ["I planted figs on the balcony.", "어제 무화과를 심었어요.", "Invoice #4471", LONG]
    model = load_encoder(name, of_pairs=bool(query), download=True)
    folder = str(pretrained._cached_folder(name))
    published = TorchModel(folder, model.most_tokens if query else None).outputs(texts, query)

    found = model.outputs(texts, query)

    if query:
        assert found == pytest.approx(published, abs=0.9)  # of logits that span 20
    else:
        lengths = np.linalg.norm(found, axis=1) * np.linalg.norm(published, axis=1)
        assert ((found * published).sum(axis=1) / lengths).min() > 0.97


@pytest.mark.parametrize("name", [MULTILINGUAL_EMBEDDER, MULTILINGUAL_JUDGE, ENGLISH_JUDGE])
def test_text_is_cut_into_the_tokens_that_the_model_was_published_with(name):
    load_encoder(name, of_pairs=name != MULTILINGUAL_EMBEDDER, download=True)
    folder = pretrained._cached_folder(name)
    published, ours = Tokenizer.from_file(str(folder / "tokenizer.json")), vocabulary_in(folder)
    published.no_padding()
    pair = "민준이가 어제 뭐 심었어? 🫨", "Figs,  ½ price\n\nat ｔｈｅ café"

    first, second = ours.marked([ours.ids(text) for text in pair])

    assert first + second == published.encode(*pair).ids
    assert len(ours.offsets(pair[0])) == len(ours.ids(pair[0]))
    assert ours.offsets(pair[0])[-1][1] == len(pair[0])


def test_a_vector_does_not_depend_on_what_is_embedded_with_it(embedder):
    [alone], [together, _] = embedder.embed([("figs",)]), embedder.embed([("figs",), (LONG,)])

    assert (alone == together).all()


def test_the_apps_own_models_need_no_pytorch():
    program = (
        "import sys; from tests.llm.test_embedder import load_both; load_both();"
        "sys.exit('torch' in sys.modules)"
    )

    subprocess.run([sys.executable, "-c", program], check=True, env=os.environ | {"PATH": ""})


def test_without_pytorch_another_model_says_what_to_install(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)

    with pytest.raises(EmbedderUnavailableError, match=r"pip install '\.\[torch\]'"):
        SentenceEmbedder("intfloat/e5-small-v2").load()
