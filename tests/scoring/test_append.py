import json
import shutil
import signal
import subprocess
import sys

import pytest

import ray_absa
from helpers import ROOT, run, scored_rows
from ray_absa import InputError
from ray_absa.scoring import parts
from ray_absa.scoring.flat import read_scores
from ray_absa.storage.storage_path import StoragePath

pytestmark = pytest.mark.usefixtures("analysed")

STRIDE = 3  # of the writes, at which to break
TEXTS = ["The pizza was great.", "The waiter was rude.", "", "The soup was awful."]
# The command, killed when it has moved one part into place.
KILLED = """
import os, signal, sys
from ray_absa.cli import main
from ray_absa.storage.storage_path import StoragePath
move = StoragePath.move_to
def move_and_die(self, target):
    move(self, target)
    os.kill(os.getpid(), signal.SIGKILL)
StoragePath.move_to = move_and_die
main()
"""


def reviews(numbers):
    return [{"id": f"r{n}", "text": TEXTS[n % 4], "stars": 1 + n % 5} for n in numbers]


@pytest.fixture
def save(write):
    return lambda rows, name="new.jsonl": write(name, "".join(json.dumps(r) + "\n" for r in rows))


def contents(out):
    """The rows, apart from where they came from."""
    return sorted(
        ({k: v for k, v in row.items() if k not in ("source", "row")} for row in scored_rows(out)),
        key=lambda row: (row["id"] or "", row["text"]),
    )


def files(out):
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


def test_ten_weekly_appends_with_a_kill_equal_one_run(save, out, tmp_path):
    for week in range(10):
        path = save(reviews(range(max(0, 6 * week - 2), 6 * week + 6)))  # they overlap by two
        if week == 5:
            command = [sys.executable, "-c", KILLED, "score", path, "-o", out, "--append"]
            command += ["--categories", "restaurant"]
            assert subprocess.run(command, capture_output=True).returncode == -signal.SIGKILL
        summary = ray_absa.score(path, out, append=True, format="jsonl", categories="restaurant")
    whole = ray_absa.score(save(reviews(range(60))), tmp_path / "whole", categories="restaurant")
    assert contents(out) == contents(tmp_path / "whole")
    for key in ("rows", "outcomes", "opinions", "most_praised", "most_criticised", "by_category"):
        assert summary[key] == whole[key]
    assert len({(row["source"], row["row"]) for row in scored_rows(out)}) == 60
    assert len((out / "opinions.jsonl").read_text().splitlines()) == whole["opinions"]


def test_only_what_is_new_or_edited_is_scored_and_a_repeat_changes_nothing(save, out, analysed):
    ray_absa.score(save(reviews(range(4)), "first.jsonl"), out, format="csv")
    week = reviews(range(5))
    week[1]["text"], week[3]["stars"] = "The waiter was lovely.", 2
    analysed.clear()
    summary = ray_absa.score(save(week), out, append=True)
    assert analysed == ["The waiter was lovely.", TEXTS[3], TEXTS[0]]
    assert [{key: row[key] for key in week[0]} for row in contents(out)] == week
    assert "lovely" in (out / "opinions.csv").read_text()
    before = files(out)
    assert ray_absa.score(save(week), out, append=True) == summary
    assert ray_absa.score(out.parent / "first.jsonl", out, append=True) == summary
    assert files(out) == before


def test_a_break_at_any_write_loses_nothing(save, out, tmp_path, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 2)
    ray_absa.score(save(reviews(range(4)), "first.jsonl"), tmp_path / "first")
    week = reviews(range(8))
    week[0]["text"] = week[1]["text"] = "The tea was lovely."
    path, writes, last = save(week), [], [float("inf")]

    class Break(BaseException):
        pass

    def breaking(step):
        def counted(*arguments):
            writes.append(step)
            if len(writes) > last[0]:
                raise Break
            return step(*arguments)

        return counted

    for name in ("touch", "move_to", "remove"):
        monkeypatch.setattr(StoragePath, name, breaking(getattr(StoragePath, name)))
    whole = shutil.copytree(tmp_path / "first", tmp_path / "whole")
    summary = ray_absa.score(path, whole, append=True)
    for allowed in range(0, len(writes), STRIDE):
        shutil.copytree(tmp_path / "first", out)
        writes.clear()
        last[0] = allowed
        with pytest.raises(Break):
            ray_absa.score(path, out, append=True)
        last[0] = float("inf")
        assert ray_absa.score(path, out, append=True)["outcomes"] == summary["outcomes"]
        assert scored_rows(out) == scored_rows(whole)
        assert read_scores(out).equals(read_scores(whole)) and not (out / "_unfinished").exists()
        shutil.rmtree(out)


def test_a_broken_append_leaves_the_output_usable_and_is_not_forgotten(save, out, monkeypatch):
    monkeypatch.setitem(parts.PART_LIMITS, "rows", 2)
    ray_absa.score(save(reviews(range(4)), "1.jsonl"), out)
    before = read_scores(out)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("ray_absa.scoring.start.commit", lambda *_: 1 / 0)
        ray_absa.score(save(reviews(range(4, 8)), "2.jsonl"), out, append=True)
    assert read_scores(out).equals(before)
    with pytest.raises(InputError, match=r"Appending .*2\.jsonl .* was broken off"):
        ray_absa.score(save(reviews(range(8, 12)), "3.jsonl"), out, append=True)
    assert ray_absa.score(out.parent / "?.jsonl", out, append=True)["rows"] == 12


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"categories": "laptop"}, "other categories"),
        ({"overrides": ROOT / "examples/overrides.csv"}, "other overrides"),
        ({"overwrite": True}, "Give one"),
    ],
)
def test_other_settings_are_refused(save, out, options, message):
    ray_absa.score(save(reviews(range(4))), out)
    with pytest.raises(InputError, match=message):
        ray_absa.score(save(reviews(range(4, 8))), out, append=True, **options)


def test_another_model_is_refused(save, out, tmp_path):
    ray_absa.score(save(reviews(range(4))), out)
    model = shutil.copytree(ROOT / "ray_absa/bundled", tmp_path / "model")
    config = json.loads((model / "config.json").read_text()) | {"term_threshold": 0.9}
    (model / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="other model"):
        ray_absa.score(save(reviews(range(4, 8))), out, append=True, model=model)


def test_row_numbers_are_not_taken_for_ids(save, out):
    weeks = [[{"id": n, "text": f"{word} tea {n}"} for n in range(30)] for word in ("good", "bad")]
    ray_absa.score(save(weeks[0]), out)
    with pytest.raises(InputError, match="may be row numbers"):
        ray_absa.score(save(weeks[1]), out, append=True)
    assert ray_absa.score(save(weeks[1]), out, append=True, id_column="id")["rows"] == 30


def test_without_ids_a_week_is_all_new_and_a_grown_export_is_not(save, out):
    def rows_after(*texts):
        return ray_absa.score(save({"text": text} for text in texts), out, append=True)["rows"]

    long = [f"{TEXTS[0] * 4} Visit {n}." for n in range(4)]
    assert rows_after("Great", *long) == 5
    assert rows_after("Great", "Poor") == 7
    assert rows_after("Great", "Poor", "Great", "Great", *long) == 8
    with pytest.raises(InputError, match="repeats 3 of the stored reviews"):
        rows_after("Fine", *long[1:])


def test_a_bad_file_appends_nothing_and_a_bad_row_replaces_nothing(write, out):
    ray_absa.score(write("a.csv", "id,text\n1,good tea\n"), out)
    for content in ("2,too,many\n" * 9 + "3,good tea\n", '2,good tea\n3,"cu'):
        with pytest.raises(InputError, match=r"[Nn]othing was appended"):
            ray_absa.score(write("b.csv", "id,text\n" + content), out, append=True)
    ray_absa.score(write("c.csv", "id,text\n1,too,many\n2,bad tea\n"), out, append=True)
    assert [row["outcome"] for row in scored_rows(out)] == ["scored", "malformed", "scored"]


def test_kept_columns_and_options_carry_over(save, write, out):
    ray_absa.score(
        save([{"id": 1, "text": "good tea", "shop": 7, "stars": 5}]), out, group_by="shop"
    )
    week = write("b.csv", "id,text,Shop,rating,town\n2,bad tea,north,1,Leeds\n")
    assert ray_absa.score(week, out, append=True, keep="town")["report"]["group_by"] == "shop"
    kept = [(row["shop"], row["stars"], row["town"]) for row in scored_rows(out)]
    assert kept == [("7", "5", None), ("north", "1", "Leeds")]
    with pytest.raises(InputError, match="these reviews with other columns"):
        ray_absa.score(week, out, append=True, group_by="id")


def test_the_columns_of_the_first_run_are_read_again(write, out):
    first = write("a.csv", "key,id,title,text\n7,1,Steel Watch,good tea\n")
    ray_absa.score(first, out, id_column="key", text_column="text")
    ray_absa.score(
        write("b.csv", "key,id,title,text\n7.0,2,Steel Watch,bad tea\n"), out, append=True
    )
    assert [row["text"] for row in scored_rows(out)] == ["bad tea"]


def test_a_new_title_column_is_read(write, out):
    ray_absa.score(write("a.csv", "id,text\n1,good tea\n"), out)
    ray_absa.score(write("b.csv", "id,title,text\n2,Cold soup,bad tea\n"), out, append=True)
    assert [row["text"] for row in scored_rows(out)] == ["good tea", "Cold soup\n\nbad tea"]


def test_without_ids_a_new_title_column_must_be_chosen_once(write, out):
    ray_absa.score(write("a.csv", "text\ngood tea\n"), out)
    week = write("b.csv", "title,text\nCold soup,bad tea\n")
    with pytest.raises(InputError, match="pass --text-column title --text-column text"):
        ray_absa.score(week, out, append=True)
    ray_absa.score(week, out, append=True, text_column=["title", "text"])
    ray_absa.score(write("c.csv", "title,text\nHot soup,fine tea\n"), out, append=True)
    assert scored_rows(out)[-1]["text"] == "Hot soup\n\nfine tea"


def test_a_week_without_reviews_changes_nothing(write, out):
    weeks = [write("b.csv", "id,text\n"), write("c.csv", "Timestamp,Why?\n"), write("d.json", "[]")]
    with pytest.raises(InputError, match="no reviews"):
        ray_absa.score(weeks, out, append=True)
    summary = ray_absa.score(write("a.csv", "id,text\n1,good tea\n"), out)
    before = files(out)
    for week in weeks:
        assert ray_absa.score(week, out, append=True) == summary
    assert files(out) == before


def test_an_append_on_ray_equals_one_in_this_process(save, out, tmp_path):
    ray_absa.score(save(reviews(range(4)), "first.jsonl"), out)
    local, week = shutil.copytree(out, tmp_path / "local"), save(reviews(range(2, 8)))
    ray_absa.score(week, local, append=True)
    assert (
        run("score", week, "-o", out, "--append", "--engine", "ray", "--workers", 1).returncode == 0
    )
    assert scored_rows(out) == scored_rows(local)
    assert len(list(out.glob("clauses/*"))) == 2


def test_an_edit_replaces_one_row_of_a_part_that_small_files_share(save, out):
    ray_absa.score([save(reviews([n]), f"{n}.jsonl") for n in range(3)], out)
    week = [save(reviews([3]), "3.jsonl"), save([reviews([1])[0] | {"text": "Bad tea."}])]
    ray_absa.score(week, out, append=True)
    rows = scored_rows(out)
    assert [row["id"] for row in rows] == ["r0", "r2", "r3", "r1"]
    assert rows[-1]["text"] == "Bad tea."
