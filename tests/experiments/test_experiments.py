"""Ray Train and Ray Tune for real, on models that fit in a moment."""

import csv

import pandas as pd
import pytest
import yaml

import ray_absa
from helpers import COMMAND, is_alive, run, started, wait_for
from ray_absa.experiments.cells import Planner
from ray_absa.jobs.registry import job_of
from ray_absa.report.experiment import summary_table
from ray_absa.storage.storage_path import StoragePath
from ray_absa.training.corpus import Fold, gather

pytestmark = pytest.mark.usefixtures("no_public_data")


def cells(out):
    return {path.name: path.stat().st_mtime_ns for path in out.glob("cells/*.json")}


def wait_while_alive(driver, condition):
    wait_for(lambda: condition() or not is_alive(driver), 300)
    assert is_alive(driver)


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def test_folds_part_the_data(tiny_atlx):
    (spec,) = job_of(tiny_atlx | {"folds": 3, "output": "out"}).spec.fits().values()
    corpora = [gather(spec, Fold(n, 3)) for n in range(3)]
    devs = [[example.text for example in corpus.dev["coats.csv"]] for corpus in corpora]
    assert len({text for dev in devs for text in dev}) == sum(map(len, devs)) == 96
    for corpus, dev in zip(corpora, devs, strict=True):
        assert len({example.text for example in corpus.train} - set(dev)) == 96 - len(dev)


def test_a_changed_spec_or_file_never_reuses_a_cell(tiny_atlx, labels, write, tmp_path):
    data, lexicon = write("a.csv", labels.read_text()), write("l.csv", "word,v\ngreat,1")

    def name(**changes):
        fields = tiny_atlx | {"data": [str(data)], "lexicon": str(lexicon), "output": "out"}
        (spec,) = job_of(fields | changes, kind="experiment").spec.fits().values()
        planner = Planner(StoragePath.of(tmp_path), tiny_atlx["test"], scores_test=True)
        return planner.cells(spec, [Fold(0, 3)])[0].result.name

    names = [name(), name(threads=1), name(seed=2), name(width=9)]
    lexicon.write_text("word,v\ngreat,-1")
    names.append(name())
    data.write_text(labels.read_text().replace("Negative", "Neutral", 1))
    names.append(name())
    assert names[0] == names[1] and len(set(names)) == 5


def test_the_summary():
    accuracy = [0.80, 0.82, 0.84, 0.83, 0.84, 0.88]
    results = pd.DataFrame(
        {"run": list("aaabbb"), "fold": [0, 1, 2] * 2, "test_accuracy": accuracy}
    )
    # The differences are 3, 2 and 4 points, so t is 3√3 with two degrees of freedom.
    assert "| a | 82.00 ± 2.00 |  |\n| b | 85.00 ± 2.65 | 0.035 |" in summary_table(results, "a")


def test_an_experiment_survives_a_killed_worker_and_a_killed_driver(
    gate, tiny_atlx, write, tmp_path
):
    fields = tiny_atlx | {"epochs": 12, "patience": None, "folds": 3, "baseline": "variant=0"}
    fields["grid"] = {"variant": [0, 1, 2, 3]}
    out, spec = tmp_path / "out", write("e.yaml", yaml.safe_dump(fields))
    arguments = ["experiment", spec, "-o", out, "--workers", "2"]
    with gate.shut(after=1), started(*COMMAND, *arguments) as driver:
        wait_while_alive(driver, lambda: cells(out) and len(gate.held()) == 2)
        first_workers = gate.held()
        next(iter(first_workers)).kill()
        wait_while_alive(driver, lambda: len(gate.held() - first_workers) == 2)
        gate.allow(3)
        wait_while_alive(driver, lambda: len(cells(out)) == 4)
    kept = cells(out)
    assert len(kept) < 12 and not (out / "results.csv").exists()
    assert run(*arguments).returncode == 0
    assert kept.items() <= cells(out).items()

    rows = table(out / "results.csv")
    assert list(rows[0])[:5] == ["run", "fold", "dev_accuracy", "test_accuracy", "test_macro_f1"]
    planner = Planner(StoragePath.of(tmp_path), tiny_atlx["test"], scores_test=True)
    fits = job_of(fields | {"output": "out"}).spec.fits()
    for row in rows[::4]:
        (cell,) = planner.cells(fits[row["run"]], [Fold(int(row["fold"]), 3)])
        assert float(row["attention_sd"]) == pytest.approx(cell.run(1, "cpu")["attention_sd"])
    assert len(rows) == 12 and (out / "results.png").read_bytes().startswith(b"\x89PNG")


def test_a_killed_search_resumes_and_its_best_spec_trains(gate, tiny_atlx, write, tmp_path):
    fields = {key: value for key, value in tiny_atlx.items() if key != "test"}
    fields |= {"regulariser": "std", "folds": 2, "trials": 12, "epochs": 12, "patience": None}
    weights = {"low": 1e-4, "high": 0.1, "log": True}
    fields["search"] = {"regulariser_weight": weights, "lexicon_width": [1, 4]}
    out = tmp_path / "out"
    arguments = ["tune", write("t.yaml", yaml.safe_dump(fields)), "-o", out, "--workers", "1"]
    with gate.shut(after=8), started(*COMMAND, *arguments) as driver:
        wait_while_alive(driver, lambda: len(cells(out)) == 8 and gate.held())
        wait_while_alive(driver, lambda: any(out.glob("cells/*/experiment_state*")))
    kept = cells(out)
    result = run(*arguments)
    assert result.returncode == 0 and "Resuming" in result.stderr
    assert "finished: 12 of 12" in result.stderr and result.stdout.startswith("Best: ")
    assert kept.items() <= cells(out).items()
    assert "test_accuracy" not in "".join(p.read_text() for p in out.glob("cells/*.json"))

    trials, best = table(out / "trials.csv"), yaml.safe_load((out / "best.yaml").read_text())
    assert len(trials) == 12 and trials[0]["folds"] == "2"
    assert best["regulariser_weight"] == float(trials[0]["regulariser_weight"])
    assert job_of(best | {"output": "out"}, kind="experiment").spec.fits()

    model = tmp_path / "model"
    assert run("train", out / "best.yaml", "-o", model, "--workers", "2").returncode == 0
    (result,) = ray_absa.load(model).analyze(["the collar is awful"], [["fit"]])
    assert result.opinions[0].polarity == "negative"
