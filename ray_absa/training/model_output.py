"""The folder that a training run writes its model to, and the work folder beside it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ray_absa.errors import InputError
from ray_absa.inference.folder import CARD, CONFIG, GRAPH, LEXICON, TOKENIZER, WEIGHTS
from ray_absa.storage.owned import RECORD, OwnedFiles
from ray_absa.storage.scratch import scratch_folder
from ray_absa.storage.storage_path import PARTIAL_SUFFIX, StoragePath

ENCODER_SETTINGS = "ray-absa.json"  # tells an encoder that we pretrained from any other

_MODEL_FILES = (CONFIG, TOKENIZER, LEXICON, WEIGHTS, GRAPH, CARD)
_ENCODER_FILES = (
    *(ENCODER_SETTINGS, CONFIG, TOKENIZER, "model.safetensors", "tokenizer_config.json"),
    *("special_tokens_map.json", "vocab.txt", "vocab.json", "merges.txt"),
)
_CARD_TITLE = b"# Model card\n\nA ray-absa model"


@contextmanager
def work_folder(output: StoragePath, overwrite: bool) -> Iterator[StoragePath]:
    """Lock and yield the folder for a run's stages. Refuses an output that it may not replace."""
    _check_output(output, overwrite)
    work = output.parent / f".{output.name}.ray-absa-work"
    with work.locked(output):
        yield work


@contextmanager
def staged(output: StoragePath) -> Iterator[Path]:
    """Yield a local folder to fill. Its files then take the place of the model in `output`."""
    with scratch_folder() as staging:
        yield staging
        owned = OwnedFiles(output)
        names = [path.relative_to(staging).as_posix() for path in staging.rglob("*")]
        names = [name for name in names if (staging / name).is_file()]
        owned.check_free(*names)
        # Delete the config first and write it last, so that a partial folder never loads.
        owned.remove(CONFIG)
        order = {WEIGHTS: 0, ENCODER_SETTINGS: 0, CONFIG: 2}
        for name in sorted(names, key=lambda name: order.get(name, 1)):
            owned.copy_from(staging / name, name)


def _check_output(output: StoragePath, overwrite: bool) -> None:
    not_a_model = InputError(f"{output} exists and is not a model folder. Choose another output.")
    if output.is_file():
        raise not_a_model
    names = {file.name for file in output.children() if not file.name.endswith(PARTIAL_SUFFIX)}
    if not names - {RECORD}:
        return
    owned = OwnedFiles(output)
    recorded = owned.recorded()
    unrecorded = [] if CONFIG in recorded else _files_of_earlier_release(output)
    if not names & {WEIGHTS, ENCODER_SETTINGS} & {*recorded, *unrecorded}:
        raise not_a_model
    if CONFIG in names and not overwrite:
        raise InputError(f"{output} already holds a model. Pass --overwrite to replace it.")
    owned.adopt(unrecorded)
    owned.check_free(*(_ENCODER_FILES if ENCODER_SETTINGS in names else _MODEL_FILES))


def _files_of_earlier_release(folder: StoragePath) -> list[str]:
    """The files of a finished model or encoder that was written before there was a record."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        config = json.loads((folder / CONFIG).read_bytes())
        if (folder / ENCODER_SETTINGS).is_file():
            return list(_ENCODER_FILES)
        if config["format_version"] and config["architecture"]:
            card = folder / CARD
            has_our_card = card.is_file() and card.read_bytes().startswith(_CARD_TITLE)
            return [name for name in _MODEL_FILES if name != CARD or has_our_card]
    return []
