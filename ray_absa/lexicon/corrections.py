"""A user's corrections: words and phrases that the model must read with a given polarity.

The model is shown a plain opinion word in place of the corrected one. So the correction acts on
meaning: negation still applies, and other clauses keep their own verdicts.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from ray_absa.lexicon.table import GENERIC
from ray_absa.text.document import Document
from ray_absa.text.rules import ENGLISH, rules_of
from ray_absa.text.tokens import normal_form

Phrase = tuple[str, ...]


class StandIn(str):
    """A word that a correction put in, which keeps its meaning whatever a user's lexicon says."""


@cache
def stand_ins(language: str) -> dict[str, StandIn]:
    """Return a language's plain word for each polarity, or the English one if it lists none."""
    words = rules_of(language).stand_ins or rules_of(ENGLISH).stand_ins
    return {polarity: StandIn(f" {word}") for polarity, word in words.items()}


def forms_of(document: Document) -> Phrase:
    """Return a document's words, in the form in which they are looked up."""
    # A capital "I" does not show whether it stands for the Turkish dotless one.
    return tuple(normal_form(word).replace("ı", "i") for word in document.spaced_words())


def phrase_of(text: str) -> Phrase:
    """Return the words of `text`, in the form in which they are looked up."""
    return forms_of(Document(text))


class Corrections:
    """The polarities that a user has set for some words and phrases."""

    def __init__(self, polarities: Mapping[tuple[Phrase, str], str]) -> None:
        """`polarities` is by (phrase, aspect)."""
        self._polarities = dict(polarities)
        self.aspects = {aspect for _, aspect in polarities} - {GENERIC}
        self.phrases = {phrase for phrase, _ in polarities}
        self._by_first_word: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in sorted(self.phrases, key=len, reverse=True):
            self._by_first_word[phrase[0]].append(phrase)

    def fingerprint(self) -> str:
        """Return a short hash of the content, however the file was saved."""
        return hashlib.sha256(repr(sorted(self._polarities.items())).encode()).hexdigest()[:16]

    def rewrite(self, document: Document, aspect: str = GENERIC) -> list[str]:
        """Return the words of `document` as the model should read them for `aspect`."""
        words, forms = document.spaced_words(), forms_of(document)
        done = 0
        for start, form in enumerate(forms):
            if start < done:
                continue
            for phrase in self._by_first_word.get(form, ()):
                stop = start + len(phrase)
                polarity = self._polarities.get((phrase, aspect))
                polarity = polarity or self._polarities.get((phrase, GENERIC))
                if (
                    polarity
                    and forms[start:stop] == phrase
                    and document.sentence_of_word(start) == document.sentence_of_word(stop - 1)
                ):
                    stand_in = stand_ins(document.language)[polarity]
                    words[start:stop] = [stand_in, *[""] * (len(phrase) - 1)]
                    done = stop
                    break
        return words
