"""What an adaptation changed, for a person to review."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ray_absa.adaptation.ratings import Comparison
from ray_absa.adaptation.words import words_of
from ray_absa.lexicon.enforcement import polarity_of
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.text.tokens import normal_form

_EXAMPLE_CHARACTERS = 60
_MOST_EXAMPLE_CHARACTERS = 90
_EXAMPLES_TO_CHOOSE_FROM = 20


@dataclass(frozen=True)
class Change:
    """One entry that was added or replaced."""

    word: str
    aspect: str
    value: float
    count: int  # of its uses in the reviews
    example: str
    strength: float = 0.0  # of the evidence for an enforced entry, as a log-likelihood ratio

    def describe(self) -> str:
        """Return one line with the entry, its count and its example."""
        name = f"{self.word} ({self.aspect})" if self.aspect else self.word
        return f"  {name:<26} {polarity_of(self.value):<8} {self.count:>6,}  {self.example}"


@dataclass(frozen=True)
class Changes:
    """The result of an adaptation."""

    before: Lexicon
    after: Lexicon
    hints: Sequence[Change] = ()  # those whose sign changed, the commonest first
    enforced: Sequence[Change] = ()  # the strongest first
    held_back: Comparison | None = None  # None without enough ratings

    def describe(self) -> str:
        """Return each change with its count and an example, and then whether the lexicon helped."""
        by_aspect = [change for change in self.enforced if change.aspect]
        words = list(dict.fromkeys(change.word for change in by_aspect))
        sections = {
            "Opinion words, as hints": [change for change in self.hints if change.value],
            "Words made neutral, as hints": [change for change in self.hints if not change.value],
            "Enforced entries": [change for change in self.enforced if not change.aspect],
            "Enforced by category": sorted(by_aspect, key=lambda change: words.index(change.word)),
        }
        lines = []
        for title, changes in sections.items():
            if changes:
                lines.append(f"{title} ({len(changes):,}), with their uses and an example:")
                lines += map(Change.describe, changes)
        lines = lines or ["No entry changed."]
        if self.held_back:
            lines.append(self.held_back.describe())
        return "\n".join(lines)


def changed_hints(before: Lexicon, after: Lexicon, sentences: Iterable[str]) -> list[Change]:
    """Return the entries that are new or have another sign, with their uses in `sentences`."""
    old = before.means()
    changed = {
        (word, aspect): value
        for (word, aspect), value in after.means().items()
        if (was := old.get((word, aspect), old.get((word, GENERIC)))) is None
        or polarity_of(was) != polarity_of(value)
    }
    wanted = {word for word, _ in changed}
    counts: Counter[str] = Counter()
    seen: dict[str, list[str]] = defaultdict(list)
    for sentence in sentences if wanted else ():
        for word in filter(wanted.__contains__, words_of(sentence)):
            counts[word] += 1
            if counts[word] <= _EXAMPLES_TO_CHOOSE_FROM:
                seen[word].append(sentence)
    return [
        Change(word, aspect, changed[word, aspect], counts[word], example_of(word, seen[word]))
        for word, aspect in sorted(changed, key=lambda key: (-counts[key[0]], key))
    ]


def example_of(word: str, sentences: Iterable[str]) -> str:
    """Return the one of `sentences` that best fits a line, cut around `word` if it is long."""
    best = min(sentences, key=lambda each: abs(len(each) - _EXAMPLE_CHARACTERS), default="")
    text = " ".join("".join(c if c.isprintable() else " " for c in best).split())
    if len(text) <= _MOST_EXAMPLE_CHARACTERS:
        return text
    start = max(normal_form(text).find(word) - _MOST_EXAMPLE_CHARACTERS // 2, 0)
    return f"...{text[start : start + _MOST_EXAMPLE_CHARACTERS]}..."
