"""An object store as Ray Train and Ray Tune should see it: making a folder does nothing.

Both make folders as they start. On S3, Arrow then calls HeadBucket, which a policy that is scoped
to a prefix refuses.
"""

from typing import Any

from pyarrow import fs

from ray_absa.storage.storage_path import StoragePath


def folderless(path: StoragePath) -> fs.FileSystem:
    """Return the file system of `path`. On an object store, its `create_dir` does nothing."""
    return fs.PyFileSystem(_Folderless(path.filesystem)) if path.is_object else path.filesystem


class _Folderless(fs.FileSystemHandler):  # type: ignore[misc]
    def __init__(self, inner: fs.FileSystem) -> None:
        self._inner = inner

    def create_dir(self, path: str, recursive: bool) -> None:
        pass

    def get_type_name(self) -> str:
        return str(self._inner.type_name)

    def normalize_path(self, path: str) -> str:
        return str(self._inner.normalize_path(path))

    def get_file_info(self, paths: list[str]) -> Any:
        return self._inner.get_file_info(paths)

    def get_file_info_selector(self, selector: fs.FileSelector) -> Any:
        return self._inner.get_file_info(selector)

    def delete_dir(self, path: str) -> None:
        self._inner.delete_dir(path)

    def delete_dir_contents(self, path: str, missing_dir_ok: bool = False) -> None:
        self._inner.delete_dir_contents(path, missing_dir_ok=missing_dir_ok)

    def delete_root_dir_contents(self) -> None:
        raise PermissionError("ray-absa does not empty a whole object store.")

    def delete_file(self, path: str) -> None:
        self._inner.delete_file(path)

    def move(self, src: str, dest: str) -> None:
        self._inner.move(src, dest)

    def copy_file(self, src: str, dest: str) -> None:
        self._inner.copy_file(src, dest)

    def open_input_stream(self, path: str) -> Any:
        return self._inner.open_input_stream(path, compression=None)

    def open_input_file(self, path: str) -> Any:
        return self._inner.open_input_file(path)

    def open_output_stream(self, path: str, metadata: Any) -> Any:
        return self._inner.open_output_stream(path, compression=None, metadata=metadata)

    def open_append_stream(self, path: str, metadata: Any) -> Any:
        return self._inner.open_append_stream(path, compression=None, metadata=metadata)
