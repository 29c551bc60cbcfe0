"""Adapt an encoder to a domain, by further masked-language pretraining on its raw reviews."""

import logging
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn

from ray_absa.errors import InputError
from ray_absa.inference.encoding import Ints, batches_by_length
from ray_absa.inference.torch_runtime import autocast
from ray_absa.training import loop
from ray_absa.training.common import nearly_sorted, prepare_torch, shuffled
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import load_pretrained
from ray_absa.training.spec import PretrainSpec
from ray_absa.training.unlabelled import choose_sentences

log = logging.getLogger(__name__)

_DEV_SHARE = 0.02
_LONGEST_SENTENCE = 128  # tokens


def pretrain(spec: PretrainSpec, corpus: Corpus, share: loop.Share, folder: Path | None) -> None:
    """Write a Hugging Face folder, which any spec can name as its `encoder`."""
    from transformers import DataCollatorForLanguageModeling

    device, precision = prepare_torch(spec, share)
    torch.manual_seed(spec.seed)
    model, tokenizer, _ = load_pretrained(spec.encoder, "AutoModelForMaskedLM")
    model.to(device)
    sentences = [
        s for source in spec.unlabelled for s in choose_sentences(source, corpus, spec.seed)
    ]
    if len(sentences) < 2:
        raise InputError("The unlabelled reviews hold too few sentences to train on.")
    random = np.random.default_rng(spec.seed)
    random.shuffle(sentences)
    rows = tokenizer(sentences, truncation=True, max_length=_LONGEST_SENTENCE)["input_ids"]
    lengths = np.array(list(map(len, rows)))
    first_dev = len(rows) - max(1, round(_DEV_SHARE * len(rows)))
    mask = DataCollatorForLanguageModeling(tokenizer, mlm_probability=spec.masked_share)
    log.info("Training on %d sentences, %d tokens, on %s", first_dev, lengths.sum(), device)

    def loss_of(network: nn.Module, batch: Ints) -> Tensor:
        inputs = {k: v.to(device) for k, v in mask([{"input_ids": rows[n]} for n in batch]).items()}
        labels = inputs.pop("labels")
        with autocast(device, precision):
            logits = network(**inputs).logits[labels >= 0].float()
        errors = nn.functional.cross_entropy(logits, labels[labels >= 0], reduction="sum")
        return errors / max(len(logits), 1)

    def dev_score() -> float:
        torch.manual_seed(spec.seed)  # the same masks each time
        batches = batches_by_length(lengths[first_dev:], spec.batch_tokens)
        with torch.no_grad():
            return -fmean(loss_of(model.eval(), first_dev + batch).item() for batch in batches)

    def epoch() -> list[Ints]:
        order = nearly_sorted(lengths[:first_dev], random)
        return shuffled(list(batches_by_length(lengths, spec.batch_tokens, order)), random)

    loop.fit(
        model,
        torch.optim.AdamW(model.parameters(), spec.learning_rate, fused=True),
        epochs=[epoch() for _ in range(spec.epochs)],
        loss_of=loss_of,
        dev_score=dev_score,
        schedule=loop.Schedule(spec.seed, warmup=0.06, clip=1.0),
        share=share,
    )
    if folder:
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
