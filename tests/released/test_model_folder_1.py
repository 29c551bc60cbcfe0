"""A model folder that release 0.1.0 wrote, and the results that it gave then."""

import json
from pathlib import Path

import pytest

import ray_absa
from helpers import verdicts
from ray_absa.inference.folder import ModelFolder
from ray_absa.training.live import LiveModel

FOLDER = Path(__file__).with_name("model-folder-1")
RESULTS = json.loads(FOLDER.with_suffix(".json").read_text())


@pytest.mark.parametrize(("runtime", "tolerance"), [("graph", 0.005), ("torch", 0.05)])
def test_it_gives_the_same_opinions(runtime, tolerance):
    folder = ModelFolder.open(FOLDER)
    assert folder.config.format_version == 1
    in_torch = runtime == "torch"
    analyzer = LiveModel.from_folder(folder).analyzer() if in_torch else ray_absa.load(FOLDER)
    results = analyzer.analyze([r["text"] for r in RESULTS], [r["aspects"] for r in RESULTS])
    for result, stored in zip(results, RESULTS, strict=True):
        for opinion, then in zip(result.to_dict()["opinions"], stored["opinions"], strict=True):
            close = pytest.approx(then["probabilities"], abs=tolerance)
            assert {name: opinion[name] for name in then} == then | {"probabilities": close}


def test_it_names_the_categories_that_it_has():
    (result,) = ray_absa.load(FOLDER).analyze(["The zip is great."], [[{"category": "taste"}]])
    assert "The model's categories are: build, fit." in result.error
    with pytest.raises(ray_absa.InputError, match=r"build, fit.*default"):
        ray_absa.load(FOLDER, categories=["taste"])
    (result,) = ray_absa.load(FOLDER, categories="fit").analyze(["The zip is great."])
    assert "build" not in dict(verdicts(result, "category"))
    assert len(ray_absa.load(FOLDER).explain("The zip is great.", ["zip", "build"])) == 2


@pytest.mark.usefixtures("no_public_data")
def test_it_can_be_fine_tuned(labels, tmp_path):
    fit = {"epochs": 8, "batch_tokens": 64, "learning_rate": 3e-3, "head_learning_rate": 1e-2}
    # Its vocabulary lacks the categories' names.
    fit["categories"] = {"build": "zip", "fit": "sleeve"}
    ray_absa.run(
        {"data": [str(labels)], "encoder": str(FOLDER), "output": str(tmp_path / "m")} | fit
    )
    (result,) = ray_absa.load(tmp_path / "m").analyze(["the collar is awful"])
    assert verdicts(result) == [("collar", "negative")]
    assert verdicts(result, "category") == [("fit", "negative")]
