"""A lexicon: words, optionally per aspect, with one or more polarity values in [-1, 1]."""

import csv
import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass

Key = tuple[str, str]  # a word or a phrase, and an aspect

GENERIC = ""  # the aspect of an entry that holds everywhere
ENFORCE = "enforce"  # the file's column that marks the enforced entries
NEGATORS = ("n't", "not")  # which the ATLX paper lists as negative
NEVER_MASKED = (*NEGATORS, "no", "never")  # no lexicon value can stand in for these
STRONG = 0.4  # from this value on, a word can carry an opinion by itself


@dataclass(frozen=True)
class Lexicon:
    """Entries are hints to the network, except the `enforced` ones, which decide a verdict."""

    columns: tuple[str, ...]
    entries: dict[Key, tuple[float, ...]]
    enforced: frozenset[Key] = frozenset()

    def means(self) -> dict[Key, float]:
        """Return the mean of each entry's values."""
        return {key: sum(values) / len(values) for key, values in self.entries.items()}

    def mean(self, word: str) -> float:
        """Return the mean of a word's generic entry, or 0 if it has none."""
        return sum(self.entries.get((word, GENERIC), ())) / len(self.columns)

    def changed(self, values: Mapping[Key, float], *, enforce: bool = False) -> "Lexicon":
        """Return a copy with these entries added or replaced, with one value in every column."""
        filled = {key: (value,) * len(self.columns) for key, value in values.items()}
        enforced = self.enforced.union(values) if enforce else self.enforced
        return Lexicon(self.columns, self.entries | filled, enforced)

    def hints(self, own: "Lexicon") -> "Lexicon":
        """Return what the network reads: for an enforced entry, that of the model's `own`."""
        if not self.enforced or own is self:
            return self
        hints = {key: values for key, values in self.entries.items() if key not in self.enforced}
        restored = {key: value for key, value in own.means().items() if key in self.enforced}
        return Lexicon(self.columns, hints).changed(restored)

    def words_by_aspect(self) -> dict[str, set[str]]:
        """Return the words that have a hint of their own for each aspect."""
        found: dict[str, set[str]] = {}
        for word, aspect in self.entries:
            if aspect != GENERIC and (word, aspect) not in self.enforced:
                found.setdefault(aspect, set()).add(word)
        return found

    def for_aspect(self, aspect: str) -> "Lexicon":
        """Return a generic lexicon in which one aspect's hints hold everywhere."""
        generic = {key: values for key, values in self.entries.items() if key[1] == GENERIC}
        words = self.words_by_aspect().get(aspect, ())
        own = {(word, GENERIC): self.entries[word, aspect] for word in sorted(words)}
        return Lexicon(self.columns, generic | own, self.enforced.intersection(generic) - set(own))

    def reverses(self, other: "Lexicon") -> set[str]:
        """Return the words that are strong here, and have the opposite sign in `other`."""
        if other is self:
            return set()
        theirs = other.means()
        return {
            word
            for (word, aspect), value in self.means().items()
            if not aspect and abs(value) >= STRONG and value * theirs.get((word, aspect), 0) < 0
        }.difference(NEVER_MASKED)

    def fingerprint(self) -> str:
        """Return a short hash of the content, however the file was saved."""
        content = [*sorted(self.entries.items()), *sorted(self.enforced)]
        return hashlib.sha256(repr(content).encode()).hexdigest()[:16]

    def to_csv(self) -> str:
        """Return the content of the lexicon's file. The enforced entries come first."""
        has_aspects = any(aspect for _, aspect in self.entries)
        header = ["word", "aspect", *self.columns] if has_aspects else ["word", *self.columns]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow([*header, ENFORCE] if self.enforced else header)
        for key in sorted(self.entries, key=lambda key: (key not in self.enforced, key)):
            row = [*(key if has_aspects else key[:1]), *(f"{v:.6g}" for v in self.entries[key])]
            if self.enforced:
                row.append("yes" if key in self.enforced else "")
            writer.writerow(row)
        return text.getvalue()
