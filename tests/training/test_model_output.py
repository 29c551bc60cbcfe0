"""A training run replaces only the files that ray-absa wrote."""

import json

import pytest

from ray_absa import InputError
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.model_output import staged, work_folder

MODEL = {
    "config.json": json.dumps({"format_version": 1, "architecture": "one-pass"}),
    "README.md": "# Model card\n\nA ray-absa model (one-pass)",
    **dict.fromkeys(["weights.safetensors", "graph.onnx", "tokenizer.json", "lexicon.csv"], "old"),
}
NEWER = MODEL | {"weights.safetensors": "new"}


def fill(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)


def publish(folder, files, overwrite=False):
    output = StoragePath.of(folder)
    with work_folder(output, overwrite), staged(output) as staging:
        fill(staging, files)


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.is_file()}


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize("config", [{}, {"config.json": '{"model_type": "bert"}'}])
def test_a_users_weights_and_readme_are_not_replaced(tmp_path, overwrite, config):
    theirs = {"weights.safetensors": "mine", "README.md": "my notes"} | config
    fill(tmp_path / "out", theirs)
    with pytest.raises(InputError, match="not a model folder"):
        publish(tmp_path / "out", MODEL, overwrite)
    assert contents(tmp_path / "out") == theirs


@pytest.mark.parametrize("make", [publish, fill], ids=["recorded", "of the first release"])
def test_our_model_is_replaced_when_asked_and_other_files_stay(tmp_path, make):
    make(tmp_path / "out", MODEL)
    fill(tmp_path / "out", {"notes.txt": "mine"})
    with pytest.raises(InputError, match="--overwrite"):
        publish(tmp_path / "out", NEWER)
    publish(tmp_path / "out", NEWER, overwrite=True)
    assert contents(tmp_path / "out") == NEWER | {"notes.txt": "mine"}


@pytest.mark.parametrize("make", [publish, fill], ids=["recorded", "of the first release"])
def test_a_rewritten_card_is_refused_before_any_work(tmp_path, make):
    make(tmp_path / "out", MODEL)
    fill(tmp_path / "out", {"README.md": "my notes"})
    with (
        pytest.raises(InputError, match=r"README\.md was not written"),
        work_folder(StoragePath.of(tmp_path / "out"), overwrite=True),
    ):
        pytest.fail("the work began")


def test_a_model_that_was_half_written_is_finished_unasked(tmp_path):
    publish(tmp_path / "out", {"weights.safetensors": "old"})
    publish(tmp_path / "out", NEWER)
    assert contents(tmp_path / "out") == NEWER
