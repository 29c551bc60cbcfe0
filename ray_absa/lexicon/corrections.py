"""A user's corrections: words and phrases that the model must read with a given polarity.

The model is shown a plain opinion word in place of the corrected one. So the correction acts on
meaning: negation still applies, and other clauses keep their own verdicts.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping

from ray_absa.lexicon.table import GENERIC
from ray_absa.text.document import Document
from ray_absa.text.tokens import normal_form

Phrase = tuple[str, ...]


class StandIn(str):
    """A word that a correction put in, which keeps its meaning whatever a user's lexicon says."""


STAND_INS = {
    "positive": StandIn(" great"),
    "neutral": StandIn(" standard"),
    "negative": StandIn(" bad"),
}


def phrase_of(text: str) -> Phrase:
    """Return the words of `text`, in the form in which they are looked up."""
    return tuple(map(normal_form, Document(text).spaced_words()))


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
        words = document.spaced_words()
        forms = tuple(map(normal_form, words))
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
                    words[start:stop] = [STAND_INS[polarity], *[""] * (len(phrase) - 1)]
                    done = stop
                    break
        return words
