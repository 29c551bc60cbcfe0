"""What an adaptation changed, for a person to review."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ray_absa.lexicon.table import GENERIC, Lexicon

_SHOWN_WORDS = 60
_SHOWN_BY_ASPECT = 20


@dataclass(frozen=True)
class Changes:
    before: Lexicon
    after: Lexicon
    ranks: Mapping[str, int]  # in the reviews, the commonest word first

    def by_kind(self) -> dict[str, list[str]]:
        """The words whose generic sign changed, the commonest first."""
        old, kinds = self.before.means(), defaultdict(list)
        changed = [
            (w, v)
            for (w, aspect), v in self.after.means().items()
            if not aspect and w in self.ranks
        ]
        for word, value in sorted(changed, key=lambda entry: self.ranks[entry[0]]):
            if (word, GENERIC) not in old:
                kinds[f"Added as {_name(value)}"].append(word)
            elif _name(old[word, GENERIC]) != _name(value):
                kinds[f"Made {_name(value)}"].append(word)
        return dict(sorted(kinds.items()))

    def by_aspect(self) -> dict[str, dict[str, float]]:
        """The words with opposite signs for two aspects, the strongest contrast first."""
        values: dict[str, dict[str, float]] = defaultdict(dict)
        for (word, aspect), value in sorted(self.after.means().items(), key=lambda e: -e[1]):
            if aspect:
                values[word][aspect] = value
        contrast = {w: min(max(v.values()), -min(v.values())) for w, v in values.items()}
        ranked = sorted(values, key=lambda word: (-contrast[word], word))
        return {word: values[word] for word in ranked if contrast[word] > 0}

    def describe(self) -> str:
        lines = [
            f"{kind} ({len(words):,}): {', '.join(words[:_SHOWN_WORDS])}"
            + ", ..." * (len(words) > _SHOWN_WORDS)
            for kind, words in self.by_kind().items()
        ]
        if opposed := list(self.by_aspect().items()):
            lines.append(f"Opposite signs by aspect ({len(opposed):,}):")
        for word, values in opposed[:_SHOWN_BY_ASPECT]:
            lines.append(f"  {word}: " + ", ".join(f"{a} {v:+.2f}" for a, v in values.items()))
        return "\n".join(lines) or "No word changed its generic sign."


def _name(value: float) -> str:
    return "positive" if value > 0 else "negative" if value < 0 else "neutral"
