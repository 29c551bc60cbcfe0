"""The output folder: users' files stay, and no result is stale."""

import csv
import json
import shutil
from itertools import islice

import pytest

import ray_absa
from helpers import run, scored_rows
from ray_absa import InputError
from ray_absa.jobs import score as score_job
from ray_absa.readers.dumps import Columns, Source, plan_sources
from ray_absa.readers.files import find_files
from ray_absa.report.bundles import Dump, Reviews
from ray_absa.scoring import parts
from ray_absa.scoring.flat import export, read_scores
from ray_absa.scoring.output import OutputFolder
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import StoragePath

pytestmark = pytest.mark.usefixtures("analysed")


@pytest.fixture
def dump(write, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 2)
    rows = (f"{n},The pizza was great {n},shop {n % 2},0{n}/02/2024\n" for n in range(1, 7))
    return write("in/a.csv", "id,text,shop,day\n" + "".join(rows))


def test_overwrite_deletes_only_what_was_written(dump, out, write):
    ray_absa.score(dump, out, format="jsonl")
    mine = [write(f"out/{name}", "mine") for name in ("scores/look.ipynb", "opinions.csv")]
    ray_absa.score(write("b.csv", "text\ngood tea\n"), out, overwrite=True)
    assert [file.read_text() for file in mine] == ["mine", "mine"]
    assert len(list(out.glob("scores/*.parquet"))) == 1
    assert not (out / "opinions.jsonl").exists()
    with pytest.raises(InputError, match=r"opinions\.csv was not written by ray-absa"):
        ray_absa.score(dump, out, overwrite=True, format="csv")
    assert (out / "summary.json").exists()


def test_an_emptied_folder_gives_no_right_to_a_later_file(dump, out, write):
    ray_absa.score(dump, out)
    for path in out.glob("[!.]*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    mine = write("out/report.html", "mine")
    with pytest.raises(InputError, match="not written by ray-absa"):
        ray_absa.score(dump, out)
    assert mine.read_text() == "mine"
    mine.unlink()
    assert ray_absa.score(write("b.csv", "text\ngood tea\n"), out)["rows"] == 1


def test_an_earlier_output_is_not_input(dump, tmp_path, write):
    ray_absa.score(dump, tmp_path / "in/out", format="csv")
    with pytest.raises(InputError, match="cut short"):
        ray_absa.score(write("cut.csv", 'id,text\n1,Fine\n2,"cu'), tmp_path / "in/broken")
    expanded = [*tmp_path.glob("in/*/*.csv"), *tmp_path.glob("in/*/_unfinished"), dump]
    for inputs in ([tmp_path / "in"], [tmp_path / "in/**/*.csv"], expanded):
        assert [file.path for file in find_files(inputs)] == [str(dump)]
    assert len(find_files([tmp_path / "in/out/scores"])) == 3
    with pytest.raises(InputError, match="part of the output"):
        ray_absa.score(tmp_path / "in/out/scores", tmp_path / "in/out", overwrite=True)


def test_an_earlier_output_is_not_input_in_a_zip_or_without_its_hidden_files(dump, tmp_path):
    ray_absa.score(dump, tmp_path / "in/out", format="csv")
    shutil.copytree(tmp_path / "in", tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
    assert [file.file_name for file in find_files([tmp_path / "copy"])] == [dump.name]
    for folder in ("in", "copy"):
        archive = shutil.make_archive(tmp_path / folder, "zip", tmp_path / folder)
        assert [file.file_name for file in find_files([archive])] == [dump.name]


def test_a_finished_folder_takes_new_report_options(dump, out, analysed):
    ray_absa.score(dump, out, keep="shop", date_column="day")
    page = (out / "report.html").read_text()
    analysed.clear()
    ray_absa.score(dump, out, keep="shop", date_column="day", date_format="%d/%m/%Y")
    assert (out / "report.html").read_text() != page
    options = ray_absa.score(dump, out, group_by="SHOP")["report"]
    assert (options["group_by"], options["date_format"], analysed) == ("shop", "%d/%m/%Y", [])
    with pytest.raises(InputError, match="other columns"):
        ray_absa.score(dump, out, group_by="id")


def test_a_deleted_part_is_noticed_and_scored_again(dump, out, analysed):
    opinions = ray_absa.score(dump, out)["opinions"]
    rows = scored_rows(out)
    sorted(out.glob("scores/*"))[1].unlink()
    for use in (read_scores, lambda out: export(out, "csv")):
        with pytest.raises(InputError, match=r"0000000002\.parquet, so 2 rows are missing"):
            use(out)
    analysed.clear()
    ray_absa.score(dump, out, format="csv")
    assert (scored_rows(out), len(analysed)) == (rows, 2)
    with (out / "opinions.csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.DictReader(file))) == opinions


def test_a_part_that_was_swapped_is_noticed(dump, out):
    ray_absa.score(dump, out)
    shutil.copy(*sorted(out.glob("scores/*"))[:2])
    with pytest.raises(InputError, match="has been changed"):
        read_scores(out)


def test_a_copy_without_the_hidden_files_still_opens(dump, out, tmp_path):
    ray_absa.score(dump, out)
    copy = shutil.copytree(out, tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
    assert read_scores(copy).equals(read_scores(out))


def test_an_input_that_is_rewritten_during_the_run_fails_it(dump, out, monkeypatch):
    original, score_part = dump.read_text(), score_job.score_part

    def rewriting(analyzer, part):
        dump.write_text(original[:60])
        return score_part(analyzer, part)

    with monkeypatch.context() as patch, pytest.raises(InputError, match="changed while"):
        patch.setattr(score_job, "score_part", rewriting)
        ray_absa.score(dump, out, engine="local")
    assert not (out / "summary.json").exists()
    dump.write_text(original)
    assert ray_absa.score(dump, out)["outcomes"]["scored"] == 6


@pytest.mark.parametrize("good, bad", [(1, 3), (10, 30), (93, 7)])
def test_losses_that_are_more_than_the_odd_row_fail_the_run(write, out, good, bad):
    path = write("a.csv", "id,text\n" + "1,good tea\n" * good + "1,2,3\n" * bad)
    with pytest.raises(InputError, match=rf"{bad} of {good + bad} rows .*\({bad} malformed\)"):
        ray_absa.score(path, out)
    assert json.loads((out / "summary.json").read_text())["status"] == "failed"


def test_a_run_ends_by_telling_its_losses_and_repeated_ids(write, out, caplog):
    path = write("a.csv", "id,text\n" + "7,good tea\n" * 3 + ",good tea\n" * 2 + "1,2,3\n")
    assert ray_absa.score(path, out)["repeated_ids"] == 2
    assert "2 rows repeat the id" in caplog.messages[-2]
    assert caplog.messages[-1].startswith(
        "1 of 6 rows was not scored. Its error: malformed: 3 cells where the header has 2 (line 7)."
    )


def test_garbled_text_is_not_scored_as_english(write, out):
    garbled = "Звук хороший, игра очень хорошая, советую купить".encode().decode("latin-1")
    lines = (json.dumps({"text": text}) for text in (garbled, "good tea"))
    ray_absa.score(write("a.jsonl", "\n".join(lines)), out)
    assert [row["language"] for row in scored_rows(out)] == ["ru", "en"]


def test_the_command_takes_several_text_columns_and_says_what_it_reads(write, out, caplog):
    path = write("a.csv", "a,b,text,stars\nThe tea was good.,The cake was bad.,It was fine.,4\n")
    result = run("score", path, "-o", out, "--text-column", "a", "--text-column", "b")
    assert "from the columns 'a', 'b'." in result.stderr
    assert scored_rows(out)[0]["text"] == "The tea was good.\n\nThe cake was bad."
    with caplog.at_level("INFO", "ray_absa"):
        ray_absa.score(path, out, overwrite=True)
    assert "Not reading the columns 'a', 'b'." in caplog.text


def test_what_another_command_wrote_in_the_folder_stays(dump, out):
    OwnedFiles(StoragePath.of(out)).write("weights.safetensors", "a model")
    for overwrite in (False, True):
        ray_absa.score(dump, out, overwrite=overwrite)
    assert (out / "weights.safetensors").read_text() == "a model"


def test_an_output_whose_name_is_not_utf8_is_refused(dump, tmp_path):
    with pytest.raises(InputError, match="caf\ufffd/out is not UTF-8"):
        ray_absa.score(dump, tmp_path / "caf\udce9" / "out")


def test_a_folder_that_does_not_exist_is_not_called_unfinished(tmp_path):
    with pytest.raises(InputError, match="There is no folder"):
        read_scores(tmp_path / "nope")


def test_small_files_share_parts_and_keep_their_own_rows(write, out, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 4)
    dishes = ["pizza", "soup", "cake", "tea", "steak"]
    files = [write(f"in/{dish}.txt", f"The {dish} was awful.\nFine.\nOK.\n") for dish in dishes]
    ray_absa.score(files, out)
    assert len(list(out.glob("scores/*"))) == 4
    assert [(row["source"], row["row"]) for row in scored_rows(out)] == [
        (str(file), row) for file in files for row in range(3)
    ]
    (bundle,) = Dump({"out": OutputFolder(out)}).bundles(
        {("out", p.stem) for p in out.glob("scores/*")}
    )
    clauses, _ = Reviews(bundle, {}).clauses()
    complaints = clauses[clauses["review"] % 3 == 0].drop_duplicates("review")
    assert complaints["review"].tolist() == [0, 3, 6, 9, 12]
    assert complaints["polarity"].nunique() == 1


@pytest.mark.parametrize("readers", [2, 3, 20])
def test_any_number_of_readers_cuts_the_same_parts(write, monkeypatch, readers):
    monkeypatch.setitem(parts.PART_LIMITS, "bytes of small files", 40)
    files = [write(f"{n}.txt", "Good tea.\n" * (1 + n * n % 5)) for n in range(12)]
    work = parts.Work(dict(enumerate(plan_sources(find_files(files), Columns()))))
    shared = [part for share in work.shares(readers) for part in share.parts()]
    assert sorted(shared, key=lambda part: part.name) == list(work.parts())
    assert 1 < len(shared) < len(files)


def test_a_fault_that_passes_loses_no_row(dump, out, monkeypatch):
    reviews = Source.reviews

    def cut_off(source):
        yield from islice(reviews(source), 3)
        raise InputError("The connection was reset.")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="after 3 rows"):
        patch.setattr(Source, "reviews", cut_off)
        ray_absa.score(dump, out)
    assert ray_absa.score(dump, out)["rows"] == 6
    assert [row["id"] for row in scored_rows(out)] == list("123456")
