"""The tools that ray-absa is compared with, each as a function of texts, on one thread."""

import runpy
from importlib.metadata import distribution

import torch
from transformers import logging, pipeline

from ray_absa.text.document import Document

logging.set_verbosity_error()
logging.disable_progress_bar()
torch.set_num_threads(1)

# PyABSA 2.4.2's defaults for English triplets, but for the encoder. Its own is deberta-v3-base,
# which has as many layers of the same width, and more work in each.
PYABSA = {"pretrained_bert": "google-bert/bert-base-uncased", "hidden_dim": 768, "gcn_dim": 300}
PYABSA |= {"output_dim": 10, "num_layers": 1, "pooling": "avg", "emb_dropout": 0.5, "device": "cpu"}
PYABSA |= dict.fromkeys(("post_size", "deprel_size", "postag_size", "synpost_size"), 1)
PYABSA_TOKENS, PYABSA_BATCH = 80, 32
PAIR_FEATURES = ("word_pair_position", "word_pair_deprel", "word_pair_pos", "word_pair_synpost")


class Config(dict):
    __getattr__ = dict.__getitem__


def pyabsa_triplets():
    """PyABSA's network for triplets, on each sentence. Its heads are untrained, so only time it.

    PyABSA also parses each sentence with spaCy, and decodes in Python. Neither is included.
    """
    # Importing the package contacts the web, so only the file with the network is run.
    file = distribution("pyabsa").locate_file("pyabsa/tasks/AspectSentimentTripletExtraction")
    network = runpy.run_path(str(file / "models/model.py"))["EMCGCN"](Config(PYABSA)).eval()
    shape = {"padding": "max_length", "max_length": PYABSA_TOKENS, "truncation": True}

    @torch.inference_mode()
    def run(texts):
        documents = map(Document, texts)
        sentences = [d.plain.text[start:end] for d in documents for start, end in d.sentences]
        for first in range(0, len(sentences), PYABSA_BATCH):
            batch = sentences[first : first + PYABSA_BATCH]
            tokens = network.tokenizer(batch, **shape, return_tensors="pt")
            pairs = torch.zeros(*tokens.input_ids.shape, PYABSA_TOKENS, dtype=torch.long)
            inputs = {"token_ids": tokens.input_ids, "masks": tokens.attention_mask.float()}
            network(inputs | dict.fromkeys(PAIR_FEATURES, pairs))

    return run


def bart(labels):
    """bart-large-mnli as a zero-shot classifier. It gives each text's score for each label."""
    classify = pipeline("zero-shot-classification", "facebook/bart-large-mnli", device="cpu")

    def run(texts):
        results = classify(texts, labels, multi_label=True, batch_size=len(labels))
        return [dict(zip(each["labels"], each["scores"], strict=True)) for each in results]

    return run
