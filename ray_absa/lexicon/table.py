"""A lexicon: words, optionally per aspect, with one or more polarity values in [-1, 1]."""

import csv
import hashlib
import io
from dataclasses import dataclass

GENERIC = ""  # the aspect of an entry that holds everywhere
NEGATORS = ("n't", "not")  # which the ATLX paper lists as negative
NEVER_MASKED = (*NEGATORS, "no", "never")  # no lexicon value can stand in for these
STRONG = 0.4  # from this value on, a word can carry an opinion by itself


@dataclass(frozen=True)
class Lexicon:
    columns: tuple[str, ...]
    entries: dict[tuple[str, str], tuple[float, ...]]  # by (word, aspect)

    def means(self) -> dict[tuple[str, str], float]:
        return {key: sum(values) / len(values) for key, values in self.entries.items()}

    def mean(self, word: str) -> float:
        """Of a word's generic entry, or 0 if it has none."""
        return sum(self.entries.get((word, GENERIC), ())) / len(self.columns)

    def changed(self, values: dict[tuple[str, str], float]) -> "Lexicon":
        """With these entries added or replaced, each with one value in every column."""
        filled = {key: (value,) * len(self.columns) for key, value in values.items()}
        return Lexicon(self.columns, self.entries | filled)

    def words_by_aspect(self) -> dict[str, set[str]]:
        """Return the words that have an entry of their own for each aspect."""
        found: dict[str, set[str]] = {}
        for word, aspect in self.entries:
            if aspect != GENERIC:
                found.setdefault(aspect, set()).add(word)
        return found

    def for_aspect(self, aspect: str) -> "Lexicon":
        """Return a generic lexicon in which one aspect's entries hold everywhere."""
        generic = {key: values for key, values in self.entries.items() if key[1] == GENERIC}
        own = {(w, GENERIC): values for (w, a), values in self.entries.items() if a == aspect}
        return Lexicon(self.columns, generic | own)

    def reverses(self, other: "Lexicon") -> set[str]:
        """The words that are strong here, and have the opposite sign in `other`."""
        if other is self:
            return set()
        theirs = other.means()
        return {
            word
            for (word, aspect), value in self.means().items()
            if not aspect and abs(value) >= STRONG and value * theirs.get((word, aspect), 0) < 0
        }.difference(NEVER_MASKED)

    def fingerprint(self) -> str:
        """Names the content, however the file was saved."""
        return hashlib.sha256(repr(sorted(self.entries.items())).encode()).hexdigest()[:16]

    def to_csv(self) -> str:
        per_aspect = any(aspect for _, aspect in self.entries)
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["word", *["aspect"] * per_aspect, *self.columns])
        for (word, aspect), values in sorted(self.entries.items()):
            writer.writerow([word, *[aspect] * per_aspect, *(f"{v:.6g}" for v in values)])
        return text.getvalue()
