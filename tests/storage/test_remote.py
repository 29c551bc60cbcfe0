"""Leases, URLs and the limits of object stores, on a local S3 server."""

import pickle
import time
from contextlib import nullcontext
from dataclasses import replace

import pytest
from pyarrow import fs

from helpers import wait_for
from ray_absa import InputError
from ray_absa.storage import lease, storage_path
from ray_absa.storage.folderless import folderless
from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.paths import shown
from ray_absa.storage.storage_path import StoragePath


@pytest.fixture(autouse=True)
def quick(s3, monkeypatch):
    monkeypatch.setattr(lease, "RENEWAL_SECONDS", 0.1)


class Unreliable:
    """A file system whose calls fail while it is cut off."""

    def __init__(self, inner):
        self.inner, self.is_cut_off, self.has_failed = inner, False, False

    def __getattr__(self, name):
        if self.is_cut_off:
            self.has_failed = True
            raise OSError("no route")
        return getattr(self.inner, name)


def test_a_run_that_lost_its_lease_stops_writing_and_leaves_the_lease(s3):
    work, model = StoragePath.of("s3://shop/lost-work"), StoragePath.of("s3://shop/lost-model")
    lock = work / ".ray-absa-lock"

    def successor_is_noticed():
        # Again and again, since a renewal may cross it.
        s3.put_object(Bucket="shop", Key="lost-work/.ray-absa-lock", Body=b"a successor")
        try:
            lease.check_lease(work.path)
        except InputError:
            return True
        return False

    with work.locked(model):
        (work / "a").write_text("first")
        wait_for(successor_is_noticed)
        for write in ((work / "a").remove, lambda: (model / "b").write_text("late")):
            with pytest.raises(InputError, match="Another run took over"):
                write()
    assert lock.read_bytes() == b"a successor"
    assert (work / "a").exists() and not model.exists()


@pytest.mark.parametrize("is_taken", [True, False])
def test_after_failed_renewals_a_write_first_checks_the_lease(s3, is_taken):
    folder = StoragePath.of(f"s3://shop/cut-off-{is_taken}")
    link = Unreliable(folder.filesystem)
    with replace(folder, filesystem=link).locked():
        link.is_cut_off = True
        wait_for(lambda: link.has_failed)  # so no renewal is under way
        time.sleep(0.5)  # at least as long as it takes to doubt the lease
        if is_taken:
            s3.put_object(Bucket="shop", Key=f"{folder.name}/.ray-absa-lock", Body=b"a successor")
        link.is_cut_off = False
        with pytest.raises(InputError) if is_taken else nullcontext():
            (folder / "a").write_text("late")
    assert (folder / "a").exists() != is_taken


def test_a_file_too_large_to_copy_is_written_and_moved_without_a_copy(monkeypatch):
    monkeypatch.setattr(storage_path, "_LARGEST_COPY", 4)
    from moto.s3.models import S3Backend

    monkeypatch.setattr(S3Backend, "copy_object", lambda *_, **__: 1 / 0)
    source, target = (StoragePath.of(f"s3://shop/large/{name}.csv.gz") for name in "ab")
    source.write_bytes(b"12345")
    source.move_to(target)
    assert target.read_bytes() == b"12345" and target.parent.children() == [target]


def test_nothing_asks_about_the_whole_bucket(monkeypatch, tmp_path):
    from moto.s3.models import S3Backend

    asked, head_bucket = [], S3Backend.head_bucket
    monkeypatch.setattr(S3Backend, "head_bucket", lambda *a: asked.append(a) or head_bucket(*a))
    folder = StoragePath.of("s3://shop/team/out")
    with folder.locked():
        owned = OwnedFiles(folder)
        owned.write("_unfinished/a", "a")
        owned.move("_unfinished", "scores")
        owned.remove("scores")
        # As Ray Train and Ray Tune use it.
        folderless(folder).create_dir(f"{folder.path}/state")
        (tmp_path / "trials").write_text("b")
        fs.copy_files(tmp_path, f"{folder.path}/state", destination_filesystem=folderless(folder))
    assert (folder / "state/trials").read_bytes() == b"b" and not asked
    folder.filesystem.create_dir(folder.path)
    assert asked


@pytest.mark.parametrize("written", ["café avis/100% #1.csv", "caf%C3%A9%20avis/100%25%20%231.csv"])
def test_a_url_may_hold_spaces_and_accents(s3, written):
    s3.put_object(Bucket="shop", Key="café avis/100% #1.csv", Body=b"text")
    file = StoragePath.of(f"s3://shop/{written}")
    assert file.read_bytes() == StoragePath.of(file.url).read_bytes() == b"text"


@pytest.mark.parametrize(
    "start",
    [
        "abfs://box@account.dfs.core.windows.net",
        "abfss://account.blob.core.windows.net/box",
    ],
)
def test_an_azure_url_keeps_its_container(start):
    # Opening a URL makes no request.
    work = StoragePath.of(f"{start}/a/model?credential_kind=anonymous").parent / "work"
    assert work.url == f"{start}/a/work?credential_kind=anonymous"
    assert StoragePath.of(work.url).path == work.path == "box/a/work"
    assert shown(work.url) == f"{start}/a/work"


def test_ray_train_takes_a_store_without_folders():
    from ray.train.v2._internal.execution.storage import StorageContext

    folder = StoragePath.of("s3://shop/for-train")
    storage = StorageContext(folder.path, "records", folderless(folder))
    pickle.loads(pickle.dumps(storage))._check_validation_file()  # as each worker does
    assert (folder / "records").file_names()
    (folder / "records").remove()
    assert not folder.file_names()
