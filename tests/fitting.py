"""What the tests of training and distillation share. It imports torch, which is slow."""

import torch

from ray_absa.inference.encoding import Encoder
from ray_absa.inference.torch_runtime import tensors
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training import loop
from ray_absa.training.collator import Collator
from ray_absa.training.corpus import gather
from ray_absa.training.objective import losses
from ray_absa.training.one_pass import fit_one_pass
from ray_absa.training.topics import TopicLoss


def fitted(spec, checkpoint):
    corpus = gather(spec)
    return fit_one_pass(spec, corpus, corpus.train, loop.WorkerContext(StoragePath.of(checkpoint)))


def step_of(live, *examples):
    collate = Collator(live.config, Encoder(live.config, live.tokenizer, live.lexicon), 0)
    return collate([[example] for example in examples])


def outputs_and_losses(live, spec, *examples):
    step = step_of(live, *examples)
    arrays = tensors(step.arrays, torch.device("cpu"))
    outputs = live.network.eval()(arrays["token_ids"], arrays["mask"], arrays["lexicon"])
    named = losses(outputs, arrays, spec, live.config.local_radius)
    return outputs, named | TopicLoss(live, None, None, torch.float32)(outputs, step, arrays)
