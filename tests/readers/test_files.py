import os

import pytest

from ray_absa.readers.files import find_files


def names(*inputs):
    return [os.path.basename(file.name) for file in find_files(inputs)]


@pytest.mark.parametrize("pattern", ["", "/**/*.csv", "/**"])
def test_a_folder_with_links_to_itself_is_read_once(write, tmp_path, pattern):
    write("a.csv", "text\nFine")
    for name in ("here", "again"):
        (tmp_path / name).symlink_to(".")
    assert names(f"{tmp_path}{pattern}") == ["a.csv"]


def test_a_linked_folder_is_read(write, tmp_path):
    write("elsewhere/a.csv", "text\nFine")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link").symlink_to(tmp_path / "elsewhere")
    assert names(tmp_path / "in") == ["a.csv"]


def test_a_relative_glob_keeps_its_names(write, tmp_path, monkeypatch):
    write("in/a.csv", "text\nFine")
    monkeypatch.chdir(tmp_path)
    for pattern in ("**/*.csv", "in/*", "./in/../in/?.csv", "*/a.csv", "*/../in/a.csv"):
        assert [os.path.normpath(file.name) for file in find_files([pattern])] == ["in/a.csv"]


def test_only_real_notices_are_skipped_by_name(write, tmp_path):
    for name in ("license_plates.csv", "readme_app.csv", "LICENSE.txt", "README.txt", "_SUCCESS"):
        write(name, "text\nFine")
    assert names(tmp_path) == ["license_plates.csv", "readme_app.csv"]


def test_sparks_work_in_progress_is_skipped(write, tmp_path):
    write("part-0.csv", "text\nFine")
    write("_temporary/0/part-1.csv", "text\nFine")
    assert names(tmp_path) == names(tmp_path / "**/*.csv") == ["part-0.csv"]
    assert names(*tmp_path.iterdir()) == ["part-0.csv"]  # as a shell expands *


def test_a_name_in_latin_1(read, write, tmp_path):
    write(os.fsdecode("café.csv".encode("latin-1")), "text\nFine strap")
    assert names(tmp_path) == ["café.csv"]
    assert [review.text for review in read(tmp_path)] == ["Fine strap"]
