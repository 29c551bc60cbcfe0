import numpy as np
import pytest

import ray_absa
from ray_absa.inference import stored_wordings
from ray_absa.inference.category_vectors import unit
from ray_absa.inference.folder import BUNDLED_FOLDERS, ModelFolder
from ray_absa.inference.stored_wordings import builtin_wordings, read_wordings


@pytest.mark.parametrize("name", BUNDLED_FOLDERS)
def test_the_stored_vectors_are_those_of_the_model(name):
    stored, texts = read_wordings(ModelFolder.open(name)), builtin_wordings()
    assert list(stored) == texts, "Run benchmarks/wordings.py."
    computed = ray_absa.load(name, threads=1, device="cpu").word_topics(texts[::10])
    for text, (_, words) in zip(texts[::10], computed, strict=True):
        assert np.dot(unit(stored[text]), unit(words.sum(0))) > 0.99


def test_vectors_of_other_weights_are_not_used(monkeypatch):
    monkeypatch.setattr(stored_wordings, "_checksum", lambda folder: 1)
    assert read_wordings(ModelFolder.open()) == {}
