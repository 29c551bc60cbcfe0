"""The record of what ray-absa wrote, on a disk and on a local S3 server."""

import random
import shutil

import pytest

from ray_absa import InputError
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import StoragePath


@pytest.fixture(params=["disk", "s3"])
def owned(request, tmp_path):
    if request.param == "disk":
        return OwnedFiles(StoragePath.of(tmp_path))
    request.getfixturevalue("s3")
    return OwnedFiles(StoragePath.of(f"s3://shop/{tmp_path.name}"))


def visible(owned):
    names = (name for name in owned.folder.file_names() if not name.startswith("."))
    return {name: (owned.folder / name).read_bytes() for name in names}


def test_only_our_files_are_deleted_or_replaced(owned):
    for name in ("scores/a", "scores/b", "parts/c", "report.html"):
        owned.write(name, "ours")
    owned.write("report.html", "ours again")
    theirs = {"scores/notes.ipynb": b"mine", "scores/b": b"mine", "report.html": b"mine too!!"}
    for name, content in theirs.items():
        (owned.folder / name).write_bytes(content)
    with pytest.raises(InputError, match=r"report\.html was not written by ray-absa"):
        owned.write("report.html", "new")
    owned.remove("scores", "parts", "report.html", "absent")
    assert visible(owned) == theirs
    assert not (owned.folder / "parts").exists() and not owned.has_record()


def test_a_move_keeps_the_record_and_spares_the_target_folder(owned):
    owned.write("_unfinished/scores/a", "ours")
    (owned.folder / "scores").mkdir()
    (owned.folder / "scores/notes").write_text("mine")
    owned.move("_unfinished/scores", "scores")
    assert visible(owned) == {"scores/a": b"ours", "scores/notes": b"mine"}
    assert owned.recorded() == {"scores/a"} and owned.owns("scores/a")


def test_a_write_that_is_broken_off_leaves_the_earlier_file_ours(owned):
    owned.write("a", "first")
    with pytest.raises(KeyboardInterrupt), owned.replacing("a") as file:
        file.write(b"sec")
        raise KeyboardInterrupt
    assert visible(owned) == {"a": b"first"} and owned.owns("a")


def test_a_copied_folder_and_adopted_files_are_ours(tmp_path):
    first = OwnedFiles(StoragePath.of(tmp_path / "first"))
    first.write("a", "ours")
    (first.folder / "old").write_text("of an earlier release")
    first.adopt(["old", "absent"])
    shutil.copytree(tmp_path / "first", tmp_path / "copy", copy_function=shutil.copy)
    copy = OwnedFiles(StoragePath.of(tmp_path / "copy"))
    copy.remove("a", "old")
    assert visible(copy) == {}


@pytest.mark.parametrize("seed", range(5))
def test_no_order_of_steps_loses_a_users_file(tmp_path, seed):
    owned, draw, theirs = OwnedFiles(StoragePath.of(tmp_path)), random.Random(seed), {}
    for step in range(60):
        name, action = draw.choice(["a", "b", "d/a", "d/b"]), draw.randrange(4)
        if action == 0:
            theirs[name] = f"user {step}".encode()
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(theirs[name])
        elif action == 1 and theirs.pop(name, None):
            (tmp_path / name).unlink()
        elif action == 2:
            owned.remove(name.partition("/")[0])
        elif name in theirs:
            with pytest.raises(InputError):
                owned.write(name, f"ours {step}")
        else:
            owned.write(name, f"ours {step}")
        assert theirs.items() <= visible(owned).items()
