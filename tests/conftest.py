import logging
import os
import random
import shutil
import string
from itertools import product
from pathlib import Path

import pytest
from hypothesis import settings

import ray_absa
from helpers import OPENINGS, TERMS, WORDS, Gate
from ray_absa.training.spec import OnePassSpec

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def analyzer():
    return ray_absa.load(threads=1, device="cpu")


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("RAY_ABSA_DATA"):
        pytest.skip("RAY_ABSA_DATA is not set")
    return Path(os.environ["RAY_ABSA_DATA"])


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    """An open gate, which the processes that are started from now on obey."""
    gate = Gate(tmp_path_factory.mktemp("gate"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in gate.variables.items():
            patch.setenv(name, value)
        yield gate


@pytest.fixture(scope="module")
def s3():
    """A client of a local S3 server that has the bucket "shop"."""
    import boto3
    from moto.server import ThreadedMotoServer

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.get_host_and_port()[1]}")
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("AWS_DEFAULT_REGION", "us-east-1")
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
            patch.setenv(name, "testing")
        client = boto3.client("s3")
        client.create_bucket(Bucket="shop")
        yield client
    server.stop()


@pytest.fixture(scope="session")
def labels(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "coats.csv"
    rows = [
        f"{opening} {term} is {word},{term},{TERMS[term]},{WORDS[word].title()}\n"
        for opening, term, word in product(OPENINGS, TERMS, WORDS)
    ]
    path.write_text("text,term,category,polarity\n" + "".join(rows))
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    vocabulary = [*special, *TERMS, *WORDS, *OPENINGS, "is", "but", *string.ascii_lowercase]
    vocabulary += ["build", "fit"]
    BertTokenizer({word: n for n, word in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1}
    config = BertConfig(vocab_size=len(vocabulary), num_attention_heads=2, **sizes)
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_vectors(tmp_path_factory):
    path, draw = tmp_path_factory.mktemp("vectors") / "glove.txt", random.Random(0)
    words = [*TERMS, *WORDS, *OPENINGS, "is", "build", "fit", "but"]
    rows = (" ".join([word, *(f"{draw.gauss():.3f}" for _ in range(12))]) for word in words)
    path.write_text("\n".join(rows))
    return str(path)


@pytest.fixture(scope="session")
def tiny_atlx(labels, tiny_vectors):
    """The fields of an experiment that takes a moment a cell."""
    test = labels.with_name("test.csv")
    rows = (f"a {t} is {w},{TERMS[t]},{WORDS[w]}\n" for t, w in product(TERMS, WORDS))
    test.write_text("text,category,polarity\n" + "".join(rows))
    fields = {"architecture": "atlx", "data": [str(labels)], "vectors": tiny_vectors, "width": 8}
    return fields | {"epochs": 3, "precision": "float32", "test": str(test)}


@pytest.fixture
def made_up_reviews(write):
    draw = random.Random(0)
    frames = {
        "I love it, so {}.": "great good nice excellent perfect amazing",
        "Sadly it was too {}.": "bad awful poor terrible horrible ugly",
        "The {} sits on the desk.": "cable plug fan lid box tray",
    }
    lines = (
        frame.format(draw.choice(words.split())) for frame, words in list(frames.items()) * 1500
    )
    return write("reviews.txt", "\n".join(lines))


@pytest.fixture
def no_public_data(monkeypatch, tmp_path):
    monkeypatch.setenv("RAY_ABSA_DATA", str(tmp_path / "none"))


@pytest.fixture(scope="session")
def tiny(tiny_encoder, labels):
    """The spec of a fit that takes a moment."""
    return OnePassSpec(
        data=[str(labels)],
        encoder=tiny_encoder,
        epochs=8,
        batch_tokens=48,
        head_width=16,
        learning_rate=3e-3,
        head_learning_rate=1e-2,
        precision="float32",
        device="cpu",
    )
