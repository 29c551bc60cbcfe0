"""Adapt an encoder to a domain, by further masked-language pretraining on its raw reviews."""

import logging
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn

from ray_absa.errors import InputError
from ray_absa.inference.encoding import Ints, batches_by_length
from ray_absa.inference.runtime import Inputs
from ray_absa.inference.torch_runtime import autocast, tensors
from ray_absa.training import loop
from ray_absa.training.common import nearly_sorted, prepare_torch, shuffled, token_counts
from ray_absa.training.corpus import Corpus
from ray_absa.training.live import load_pretrained
from ray_absa.training.spec import PretrainSpec
from ray_absa.training.unlabelled import choose_sentences

log = logging.getLogger(__name__)

_DEV_SHARE = 0.02
_LONGEST_SENTENCE = 128  # tokens


def pretrain(
    spec: PretrainSpec, corpus: Corpus, context: loop.WorkerContext, folder: Path | None
) -> None:
    """Write a Hugging Face folder, which any spec can name as its `encoder`."""
    from transformers import DataCollatorForLanguageModeling

    device, precision = prepare_torch(spec, context)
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
    lengths = token_counts(tokenizer.backend_tokenizer, sentences).clip(max=_LONGEST_SENTENCE)
    first_dev = len(lengths) - max(1, round(_DEV_SHARE * len(lengths)))
    mask = DataCollatorForLanguageModeling(tokenizer, mlm_probability=spec.masked_share)
    log.info("Training on %d sentences, %d tokens, on %s", first_dev, lengths.sum(), device)

    def prepare(batch: Ints) -> Inputs:
        texts = [sentences[index] for index in batch]
        rows = tokenizer(texts, truncation=True, max_length=_LONGEST_SENTENCE)["input_ids"]
        return {
            name: value.numpy()
            for name, value in mask([{"input_ids": row} for row in rows]).items()
        }

    def loss_of(network: nn.Module, batch: Inputs) -> Tensor:
        chosen = np.flatnonzero(batch["labels"].astype(np.int64) >= 0)
        inputs = tensors({**batch, "chosen": chosen}, device)
        at = inputs.pop("chosen")
        labels = inputs.pop("labels").flatten()[at]

        # The vocabulary's layer is the largest, and only the masked tokens need it.
        def keep_chosen(_: nn.Module, states: tuple[Tensor]) -> Tensor:
            return states[0].flatten(0, 1)[at]

        vocabulary = model.get_output_embeddings()
        with vocabulary.register_forward_pre_hook(keep_chosen), autocast(device, precision):
            logits = network(**inputs).logits.float()
        return nn.functional.cross_entropy(logits, labels, reduction="sum") / max(len(at), 1)

    def dev_score() -> float:
        torch.manual_seed(spec.seed)  # the same masks each time
        batches = batches_by_length(lengths[first_dev:], spec.batch_tokens)
        with torch.no_grad():
            return -fmean(loss_of(model.eval(), prepare(first_dev + b)).item() for b in batches)

    def epoch() -> list[Ints]:
        order = nearly_sorted(lengths[:first_dev], random)
        return shuffled(list(batches_by_length(lengths, spec.batch_tokens, order)), random)

    loop.fit(
        model,
        torch.optim.AdamW(model.parameters(), spec.learning_rate, (0.9, 0.98), 1e-6, fused=True),
        epochs=[epoch() for _ in range(spec.epochs)],
        prepare=prepare,
        loss_of=loss_of,
        dev_score=dev_score,
        schedule=loop.Schedule(spec.seed, warmup=0.06, clip=1.0),
        context=context,
    )
    if folder:
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
