"""A labelled file as it was read, and the rules that every format shares."""

from collections import Counter
from dataclasses import dataclass, field

from ray_absa.errors import InputError
from ray_absa.labels import Example, Span, TermLabel
from ray_absa.records import POLARITIES
from ray_absa.text.terms import find_term

_POLARITY_CODES = {
    "-1": "negative",
    "−1": "negative",
    "0": "neutral",
    "1": "positive",
    "+1": "positive",
}
CONFLICT = "conflict"


@dataclass
class LabelledFile:
    """The examples of one file, and what its reader met on the way."""

    examples: list[Example] = field(default_factory=list)
    # Labels as the file has them, by (term, category or opinion) and polarity.
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Spans that missed their text, and what was done about each.
    misaligned: list[str] = field(default_factory=list)
    codes: set[str] = field(default_factory=set)  # the numbers that stood for polarities

    def misaligned_summary(self) -> str:
        """Return a sentence that counts the misaligned spans and names the first."""
        return f"Spans that miss their text: {len(self.misaligned):,}. First: {self.misaligned[0]}."

    def polarity(self, raw: object, kind: str, where: str) -> str | None:
        """Count a label and return its polarity, which "conflict" lacks."""
        name = str(raw).strip().lower()
        if (code := name.removesuffix(".0")) in _POLARITY_CODES:  # pandas writes 1 as 1.0
            self.codes.add(code)
            name = _POLARITY_CODES[code]
        if name not in (*POLARITIES, CONFLICT):
            raise InputError(
                f"{where}: the polarity is {'missing' if raw is None else repr(raw)}. "
                "Use negative, neutral, positive or conflict "
                "(or -1, 0, 1)."
            )
        self.counts[kind, name] += 1
        return None if name == CONFLICT else name

    def span(self, text: str, words: str, start: int, end: int, where: str) -> Span | None:
        """Return the span, moved to the words' nearest occurrence if its offsets are off."""
        if 0 <= start < end <= len(text) and text[start:end].lower() == words.lower():
            return start, end
        found = find_term(text, words)
        outcome = "moved to where it occurs" if found else "left out"
        self.misaligned.append(f"{where}: {words!r} is not at {start}:{end}; {outcome}")
        return min(found, key=lambda span: abs(span[0] - start), default=None)

    def term(
        self, text: str, term: str, start: int, end: int, polarity: str | None, where: str
    ) -> list[TermLabel]:
        """Return the term's label at its `span`, or nothing if the term is not in the text."""
        span = self.span(text, term, start, end, where)
        return [TermLabel(*span, polarity)] if span else []
