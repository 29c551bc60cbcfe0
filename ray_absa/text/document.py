"""A text cut into sentences and words."""

from bisect import bisect_left, bisect_right
from operator import itemgetter

from ray_absa.text.markup import strip_markup
from ray_absa.text.segments import Span, split_sentences, split_words

_JOINERS = frozenset(["and", "or", "the", "of", "with", "for"])
_PHRASE_JOINERS = frozenset([*",.;!?", "and", "or", "but", "the"])
# Alone, these are scraps of a phrase.
_FUNCTION_WORDS = frozenset(
    ["a", "an", "to", "of", "in", "on", "for", "with", "it", "is", "was", "'s", "’s", "so", "very"]
)


class Document:
    """`words` and `sentences` are spans of the plain text; the methods speak of the original."""

    __slots__ = ("first_words", "plain", "sentences", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = strip_markup(text)
        self.sentences = split_sentences(self.plain.text)
        self.words: list[Span] = []
        self.first_words = [0]  # of each sentence, then one past the last word
        for start, end in self.sentences:
            self.words += split_words(self.plain.text, start, end)
            self.first_words.append(len(self.words))

    def spaced_words(self) -> list[str]:
        """Return each word, after a space unless it touches the one before it."""
        text = self.plain.text
        spaced = []
        previous_end = -1
        for start, end in self.words:
            spaced.append(text[start:end] if start == previous_end else " " + text[start:end])
            previous_end = end
        return spaced

    def words_in(self, start: int, end: int) -> Span:
        """Return the words that a span touches or, if it touches none, the nearest one."""
        start, end = self.plain.from_original(start, end)
        first = min(bisect_right(self.words, start, key=itemgetter(1)), len(self.words) - 1)
        return first, max(bisect_left(self.words, end, key=itemgetter(0)), first + 1)

    def span_of_words(self, first: int, stop: int) -> Span:
        """Return the span from word `first` up to word `stop`."""
        return self.plain.to_original(self.words[first][0], self.words[stop - 1][1])

    def sentence_of_word(self, word: int) -> int:
        """Return the number of the sentence that holds a word."""
        return bisect_right(self.first_words, word) - 1

    def span_of_sentence(self, sentence: int) -> Span:
        """Return a sentence's span."""
        return self.plain.to_original(*self.sentences[sentence])

    def sentences_around(self, start: int, end: int) -> Span:
        """Return a span, widened to the ends of the sentences that it touches."""
        first, stop = self.words_in(start, end)
        left, _ = self.span_of_sentence(self.sentence_of_word(first))
        _, right = self.span_of_sentence(self.sentence_of_word(stop - 1))
        return min(start, left), max(end, right)

    def words_of(self, sentence: int) -> Span:
        """Return a sentence's first and stop word."""
        return self.first_words[sentence], self.first_words[sentence + 1]

    def trimmed_term(self, first: int, stop: int) -> Span | None:
        """Return some words without the punctuation and joining words at their ends."""
        forms = [self.plain.text[start:end].lower() for start, end in self.words[first:stop]]
        if "(" in forms[1:] and ")" not in forms:
            forms = forms[: forms.index("(", 1)]
        solid = [n for n, form in enumerate(forms) if form[0].isalnum() and form not in _JOINERS]
        if not solid:
            return None
        size = solid[-1] + 1
        # The last mark of '15"' or "mouse (USB)" belongs to the term.
        mark = forms[size] if size < len(forms) else ""
        if mark in ('"', "+") or (mark == ")" and "(" in forms[solid[0] :]):
            size += 1
        return first + solid[0], first + size

    def trimmed_phrase(self, first: int, stop: int) -> Span | None:
        """Return some words without the commas, stops and conjunctions at their ends."""
        forms = [self.plain.text[start:end].lower() for start, end in self.words[first:stop]]
        solid = [n for n, form in enumerate(forms) if form not in _PHRASE_JOINERS]
        if all(forms[n] in _FUNCTION_WORDS for n in solid):
            return None
        return first + solid[0], first + solid[-1] + 1
