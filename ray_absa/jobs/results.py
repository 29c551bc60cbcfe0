"""The output folder of an experiment or a search: its cells, and the results made from them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ray_absa.storage.owned import OwnedFiles
from ray_absa.storage.storage_path import StoragePath

CELLS = "cells"
SEARCH_PREFIX = "search-"  # of the folders among the cells in which Ray Tune keeps its state
EXPERIMENT_RESULTS = ("results.csv", "summary.md", "results.png")
SEARCH_RESULTS = ("best.yaml", "trials.csv", "search.png")

_MARKER = ".ray-absa-results"  # shows that the folder's results are in the record


@contextmanager
def results_folder(output: str | Path, results: Sequence[str]) -> Iterator[OwnedFiles]:
    """Lock `output`, and yield its record. Refuses if another's file has a name in `results`."""
    folder = StoragePath.of(output)
    owned = OwnedFiles(folder)
    with folder.locked():
        if _MARKER not in owned.recorded():
            owned.adopt(_results_of_earlier_release(folder))
        owned.check_free(*results)
        owned.write(_MARKER, b"")
        (folder / CELLS).mkdir()
        yield owned


def _results_of_earlier_release(folder: StoragePath) -> Sequence[str]:
    """It kept no record, so its cells must show what it was."""
    cells = (folder / CELLS).children()
    if not any(b'"dev_accuracy"' in cell.read_bytes() for cell in cells if cell.is_file()):
        return ()
    was_search = any(cell.name.startswith(SEARCH_PREFIX) for cell in cells)
    return SEARCH_RESULTS if was_search else EXPERIMENT_RESULTS
