"""A lexicon: words, optionally per aspect, with one or more polarity values in [-1, 1]."""

import csv
import hashlib
from dataclasses import dataclass
from pathlib import Path

GENERIC = ""  # the aspect of an entry that holds everywhere


@dataclass(frozen=True)
class Lexicon:
    columns: tuple[str, ...]
    entries: dict[tuple[str, str], tuple[float, ...]]  # by (word, aspect)

    def means(self) -> dict[tuple[str, str], float]:
        return {key: sum(values) / len(values) for key, values in self.entries.items()}

    def fingerprint(self) -> str:
        """Names the content, however the file was saved."""
        return hashlib.sha256(repr(sorted(self.entries.items())).encode()).hexdigest()[:16]

    def write(self, path: Path) -> None:
        per_aspect = any(aspect for _, aspect in self.entries)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(["word", *["aspect"] * per_aspect, *self.columns])
            for (word, aspect), values in sorted(self.entries.items()):
                writer.writerow([word, *[aspect] * per_aspect, *(f"{v:.6g}" for v in values)])
