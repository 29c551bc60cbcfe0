"""Jobs replace only their own files, and never reuse a result that was made from other data."""

import json

import pytest
from typer.testing import CliRunner

import ray_absa
from ray_absa import InputError
from ray_absa.cli import app
from ray_absa.inference.folder import BUNDLED
from ray_absa.jobs.inputs import content_digest
from ray_absa.jobs.lexicon_output import lexicon_output
from ray_absa.jobs.registry import job_of
from ray_absa.jobs.results import EXPERIMENT_RESULTS, SEARCH_RESULTS, results_folder
from ray_absa.lexicon.files import read_lexicon

pytestmark = pytest.mark.usefixtures("no_public_data")

OLD_CELL = ("out/cells/0123456789abcdef-0-of-2.json", json.dumps({"dev_accuracy": 1}))


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def adapting(write, tiny_vectors):
    """The keys of an adaptation that takes a moment."""
    rows = "great,1\nlovely,1\nawful,-1\npoor,-1\nzip,0\nseam,0\n"
    lexicon, reviews = write("base.csv", f"word,v\n{rows}"), write("reviews.txt", "A great zip.")
    return {"reviews": str(reviews), "lexicon": str(lexicon), "vectors": tiny_vectors}


@pytest.fixture
def copying(monkeypatch):
    """Adapting then copies the lexicon, since which result is made is all that matters here."""
    monkeypatch.setattr("ray_absa.jobs.adapt.adapt_self_seeded", lambda base, _: base)


@pytest.mark.parametrize("kind", ["merge", "adapt", "plot"])
def test_overwrite_replaces_our_file_and_not_a_users(kind, write, adapting, copying, tmp_path):
    base, vader = adapting["lexicon"], write("vader.txt", "good\t1.9\t0.9\t[2, 1]\n")
    vectors = ("--vectors", adapting["vectors"])
    arguments = {
        "merge": ("merge", "--vader", vader, "-o"),
        "adapt": ("adapt", adapting["reviews"], "--lexicon", base, *vectors, "-o"),
        "plot": ("evaluate", base, "--gold", base, "--plot"),
    }[kind]
    for _ in range(2):
        assert command("lexicon", *arguments, tmp_path / "result", "--overwrite").exit_code == 0
    mine = write("result", "word,v\nmine,1\n")
    with pytest.raises(InputError, match="was not written by ray-absa"):
        command("lexicon", *arguments, mine, "--overwrite")
    assert mine.read_text() == "word,v\nmine,1\n"


def test_a_lexicon_of_the_first_release_can_be_overwritten(write):
    old = write("old.csv", read_lexicon(BUNDLED / "lexicon.csv").to_csv())
    lexicon_output(old, overwrite=True).write("new")
    assert old.read_text() == "new"


@pytest.mark.parametrize("results", [EXPERIMENT_RESULTS, SEARCH_RESULTS])
def test_a_users_file_among_the_results_is_refused(results, write, tmp_path):
    (tmp_path / "out/cells").mkdir(parents=True)
    mine = write(f"out/{results[0]}", "mine")
    with pytest.raises(InputError, match="not written"), results_folder(mine.parent, results):
        pass
    mine.unlink()
    with results_folder(mine.parent, results):
        write(*OLD_CELL)
    mine.write_text("mine")
    with pytest.raises(InputError, match="not written"), results_folder(mine.parent, results):
        pass


def test_an_experiment_of_the_first_release_is_carried_on(write, tmp_path):
    write(*OLD_CELL)
    table, _ = write("out/results.csv", "old"), write("out/best.yaml", "mine")
    with results_folder(tmp_path / "out", EXPERIMENT_RESULTS) as owned:
        owned.write("results.csv", "new")
    assert table.read_text() == "new" and not owned.owns("best.yaml")


def test_a_step_is_not_reused_after_its_data_has_changed(adapting, copying, write, tmp_path):
    pipeline = {"steps": [adapting | {"output": str(tmp_path / "a.csv")}]}
    assert ray_absa.run(pipeline) != [None]
    assert ray_absa.run(pipeline) == [None]
    write("base.csv", "word,v\ngreat,-1\n")
    with pytest.raises(InputError, match="made from other data"):
        ray_absa.run(pipeline)
    ray_absa.run(pipeline | {"overwrite": True})
    assert read_lexicon(tmp_path / "a.csv").mean("great") == -1


def test_a_prepared_lexicon_follows_its_data(tiny_atlx, adapting, copying, write, tmp_path):
    fields = {"folds": 2, "lexicon": "own", "prepare": {"own": adapting}}
    job = job_of(tiny_atlx | fields | {"output": str(tmp_path / "out")})
    assert "own" not in job.local_inputs() and tiny_atlx["test"] in job.local_inputs()
    first = job.prepare()
    assert job.prepare() == first
    write("base.csv", "word,v\ngreat,-1\n")
    assert read_lexicon(job.prepare()["own"]).mean("great") == -1


def test_each_named_file_counts_towards_a_jobs_identity(write, tmp_path):
    names = ["a.csv", "dev.csv", "held/b.csv", "l.csv", "encoder/vocab.txt", "raw/r.txt"]
    a, dev, _, lexicon, _, _ = (str(write(name, "text")) for name in names)
    spec = job_of(
        {
            "data": [{"source": a, "dev": dev}],
            "hold_out": [f"{tmp_path}/held/*.csv"],
            "lexicon": lexicon,
            "teacher": {"encoder": str(tmp_path / "encoder")},
            "student": {"encoder": "someone/public-encoder"},
            "unlabelled": [{"path": str(tmp_path / "raw"), "sentences": 5}],
            "output": "out",
        }
    ).spec
    digests = [content_digest(spec)]
    for name in names:
        write(name, "text")
        assert content_digest(spec) == digests[-1]
        write(name, "next")
        digests.append(content_digest(spec))
    assert len(set(digests)) == len(names) + 1
