"""The model that training starts from: a pretrained encoder, or a ray-absa model to fine-tune."""

from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer

from ray_absa.data.catalog import expand
from ray_absa.errors import InputError
from ray_absa.inference.analyzer import Analyzer
from ray_absa.inference.folder import LEXICON, WEIGHTS, ModelConfig, ModelFolder, SpecialTokens
from ray_absa.inference.torch_runtime import TorchRuntime, build_model, load_model
from ray_absa.lexicon.files import read_lexicon
from ray_absa.lexicon.sources import packaged_vader
from ray_absa.lexicon.table import Lexicon
from ray_absa.models.one_pass import OnePassModel
from ray_absa.training.corpus import Corpus
from ray_absa.training.spec import TrainSpec

_ENCODER_FAMILIES = ("bert", "roberta", "xlm-roberta")
# The axes of these parameters follow the categories and domains, which new data may change.
_LABEL_AXES = {
    "category_query": ("categories",),
    "category_state": ("categories",),
    "presence": ("domains", "categories"),
    "presence_bias": ("domains", "categories"),
    "domain.weight": ("domains",),
    "domain.bias": ("domains",),
}


@dataclass
class LiveModel:
    """Everything in a model folder, in memory."""

    config: ModelConfig
    tokenizer: Tokenizer
    lexicon: Lexicon
    network: OnePassModel

    @classmethod
    def from_folder(cls, folder: ModelFolder) -> "LiveModel":
        lexicon = read_lexicon(folder.path / LEXICON)
        return cls(folder.config, folder.tokenizer(), lexicon, load_model(folder))

    def analyzer(self, precision: torch.dtype = torch.float32) -> Analyzer:
        runtime = TorchRuntime(self.network, precision)
        return Analyzer(self.config, self.tokenizer, self.lexicon, runtime)


def starting_model(spec: TrainSpec, corpus: Corpus) -> LiveModel:
    torch.manual_seed(spec.seed)
    labels = {
        "categories": sorted(
            {label.name for example in corpus.train for label in example.categories}.union(
                *corpus.domains().values()
            )
        ),
        "domains": corpus.domains(),
        "finds_terms": any(example.all_terms_marked for example in corpus.train),
    }
    source = expand(spec.encoder)
    if source == "bundled" or (Path(source) / WEIGHTS).exists():
        live = _relabelled(LiveModel.from_folder(ModelFolder.open(source)), labels)
    else:
        live = _pretrained(source, spec, labels)
    if spec.lexicon:
        live.lexicon = read_lexicon(expand(spec.lexicon), live.config.categories)

    for module in live.network.encoder.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = spec.dropout
    if spec.frozen_layers is not None:
        frozen = ("embeddings.", *(f"encoder.layer.{n}." for n in range(spec.frozen_layers)))
        for name, parameter in live.network.encoder.named_parameters():
            parameter.requires_grad = not name.startswith(frozen)
    return live


def _pretrained(name: str, spec: TrainSpec, labels: dict[str, object]) -> LiveModel:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        encoder = AutoModel.from_pretrained(name, dtype=torch.float32, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the encoder {name!r}: {error}") from error
    if encoder.config.model_type not in _ENCODER_FAMILIES:
        raise InputError(
            f"{name} is a {encoder.config.model_type} model. The one-pass model takes encoders "
            f"of these families: {', '.join(_ENCODER_FAMILIES)}."
        )
    config = ModelConfig.model_validate(
        {
            **labels,
            "special_tokens": SpecialTokens(
                start=tokenizer.cls_token_id,
                end=tokenizer.sep_token_id,
                padding=tokenizer.pad_token_id,
                unknown=tokenizer.unk_token_id,
                mask=tokenizer.mask_token_id,
            ),
            "head_width": spec.head_width,
            "local_radius": spec.local_radius,
            "encoder": encoder.config.to_diff_dict(),
        }
    )
    network = build_model(config, encoder)
    return LiveModel(config, tokenizer.backend_tokenizer, packaged_vader(), network)


def _relabelled(base: LiveModel, labels: dict[str, object]) -> LiveModel:
    """Keep all that the base has learnt, of the categories and domains that the new data has."""
    finds_terms = labels["finds_terms"] or base.config.finds_terms
    config = base.config.model_copy(update=labels | {"finds_terms": finds_terms, "int8": False})
    config.provenance = {"base": base.config.provenance}
    network = build_model(config, base.network.encoder)
    weights, fresh = base.network.state_dict(), network.state_dict()
    for name, axes in _LABEL_AXES.items():
        old_places, new_places = [], []
        for axis in axes:
            old, new = list(getattr(base.config, axis)), list(getattr(config, axis))
            shared = [label for label in new if label in old]
            old_places.append(torch.tensor([old.index(s) for s in shared], dtype=torch.long))
            new_places.append(torch.tensor([new.index(s) for s in shared], dtype=torch.long))
        kept = weights[name][torch.meshgrid(old_places, indexing="ij")]
        weights[name] = fresh[name].index_put(torch.meshgrid(new_places, indexing="ij"), kept)
    network.load_state_dict(weights)
    return LiveModel(config, base.tokenizer, base.lexicon, network)
