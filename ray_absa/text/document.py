"""A text cut into sentences and words."""

from bisect import bisect_left, bisect_right
from operator import itemgetter

from ray_absa.text.markup import PlainText, strip_markup
from ray_absa.text.rules import ENGLISH, Rules, lower, rules_of
from ray_absa.text.segments import Span, split_sentences, split_words

_STOPS = frozenset(",.;!?")


class Document:
    """`words` and `sentences` are spans of the plain text; the methods speak of the original."""

    __slots__ = ("first_words", "language", "plain", "sentences", "text", "words")

    def __init__(self, text: str, language: str = ENGLISH, plain: PlainText | None = None) -> None:
        """Split `text` by the rules of `language`, an ISO 639 code. `plain` saves making it."""
        self.text, self.language = text, language
        self.plain = plain or strip_markup(text)
        self.sentences = split_sentences(self.plain.text, language)
        self.words: list[Span] = []
        self.first_words = [0]  # of each sentence, then one past the last word
        for start, end in self.sentences:
            self.words += split_words(self.plain.text, start, end)
            self.first_words.append(len(self.words))

    @property
    def rules(self) -> Rules:
        """The word lists of the document's language."""
        return rules_of(self.language)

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

    def sentences_around(self, start: int, end: int, words: Span | None = None) -> Span:
        """Return a span, widened to the ends of its sentences. Its `words` save finding them."""
        first, stop = words or self.words_in(start, end)
        left, right = self.plain.to_original(
            self.sentences[self.sentence_of_word(first)][0],
            self.sentences[self.sentence_of_word(stop - 1)][1],
        )
        return min(start, left), max(end, right)

    def words_of(self, sentence: int) -> Span:
        """Return a sentence's first and stop word."""
        return self.first_words[sentence], self.first_words[sentence + 1]

    def trimmed_term(self, first: int, stop: int) -> Span | None:
        """Return some words without the punctuation and joining words at their ends."""
        forms = self._forms(first, stop)
        if len(forms) == 1 and len(forms[0]) > 1 and forms[0].isalnum():  # as most terms are
            return None if forms[0] in self.rules.term_joiners else (first, stop)
        if "(" in forms[1:] and ")" not in forms:
            forms = forms[: forms.index("(", 1)]
        joiners = self.rules.term_joiners
        solid = [
            n
            for n, form in enumerate(forms)
            if form[0].isalnum() and form + self._elision(first + n) not in joiners
        ]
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
        forms = self._forms(first, stop)
        joiners, fillers = self.rules.phrase_joiners, self.rules.fillers
        solid = [n for n, form in enumerate(forms) if form not in _STOPS and form not in joiners]
        if all(forms[n] in fillers for n in solid):
            return None
        return first + solid[0], first + solid[-1] + 1

    def _forms(self, first: int, stop: int) -> list[str]:
        return [lower(self.plain.text[start:end]) for start, end in self.words[first:stop]]

    def _elision(self, word: int) -> str:
        """Return an apostrophe if the word is one letter before one, as in "l'accueil"."""
        start, end = self.words[word]
        return "'" if end - start == 1 and self.plain.text.startswith(("'", "’"), end) else ""
