"""The file that a command writes a lexicon to."""

from contextlib import suppress
from pathlib import Path

from ray_absa.errors import InputError
from ray_absa.lexicon.files import read_lexicon
from ray_absa.storage.output_file import OutputFile
from ray_absa.storage.storage_path import StoragePath

_LEAST_ENTRIES = 100  # a shorter list could be in our order and format by chance


def lexicon_output(location: str | Path, *, overwrite: bool) -> OutputFile:
    """Return the output at `location`. Refuses a file that ray-absa did not write."""
    return OutputFile(location, overwrite=overwrite, is_earlier_result=_is_as_we_write_it)


def _is_as_we_write_it(file: StoragePath) -> bool:
    with suppress(InputError):
        lexicon = read_lexicon(file.url)
        is_long = len(lexicon.entries) >= _LEAST_ENTRIES
        return is_long and lexicon.to_csv().encode() == file.read_bytes()
    return False
