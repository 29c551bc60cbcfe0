"""Apply a lexicon's enforced entries to the opinions that the model has found.

They act after the network, so terms and categories stay as they are and no pass is added.
"""

from collections.abc import Collection, Mapping

from ray_absa.lexicon.corrections import Corrections, phrase_of
from ray_absa.lexicon.table import GENERIC, Lexicon
from ray_absa.lexicon.uses import Use, UseFinder
from ray_absa.records import OTHER, POLARITIES, Analysis, Opinion, Phrase
from ray_absa.text.document import Document
from ray_absa.text.segments import Span

SIGNS = {"negative": -1, "neutral": 0, "positive": 1}


def polarity_of(value: float) -> str:
    """Return the name of a value's sign."""
    if value == 0:
        return "neutral"
    return "positive" if value > 0 else "negative"


def category_of(opinion: Opinion) -> str:
    """Return the category that an opinion is on, or that its term belongs to."""
    return (opinion.aspect if opinion.kind == "category" else opinion.category or OTHER).lower()


class Enforcer:
    """The enforced entries of a lexicon. A user's correction of the same words comes first."""

    def __init__(self, lexicon: Lexicon, corrections: Corrections | None = None) -> None:
        corrected = corrections.phrases if corrections else ()
        self._polarities = {
            key: polarity_of(sum(lexicon.entries[key]))
            for key in lexicon.enforced
            if phrase_of(key[0]) not in corrected
        }
        self._find = UseFinder(word for word, _ in self._polarities)

    def apply(self, document: Document, result: Analysis, *, may_add: bool = True) -> None:
        """Change the `result` of `document` in place. Without `may_add`, no opinion is added."""
        if not self._polarities:
            return
        uses = [use for use in self._find(document, result.opinions) if use.is_plain]
        entries = {use.phrase: use.entry for use in uses if use.phrase}
        changed: dict[tuple[int, str], str] = {}
        for opinion in result.opinions:
            before = opinion.polarity
            if self._judge(opinion, entries) and opinion.polarity != before:
                changed |= {(phrase.start, before): opinion.polarity for phrase in opinion.phrases}
        if changed:
            _update_clauses(result, changed)
        if may_add:
            self._add_missed(document, result, [use for use in uses if not use.phrase])

    def _judge(self, opinion: Opinion, entries: Mapping[Span, str]) -> bool:
        """Set the polarity of an opinion's phrases, and then its own. Return whether any is set."""
        is_judged = False
        for phrase in opinion.phrases:
            entry = entries.get((phrase.start, phrase.end), "")
            polarity = self._polarities.get((entry, category_of(opinion)))
            if polarity := polarity or self._polarities.get((entry, GENERIC)):
                phrase.polarity, is_judged = polarity, True
        if not is_judged:
            return False
        signs = [SIGNS[phrase.polarity] for phrase in opinion.phrases]
        if sum(signs) or not any(signs):  # where its phrases cancel out, the model decides
            old, new, chances = opinion.polarity, polarity_of(sum(signs)), opinion.probabilities
            opinion.polarity = new
            opinion.probabilities = chances | {old: chances[new], new: chances[old]}
        return True

    def _add_missed(self, document: Document, result: Analysis, uses: Collection[Use]) -> None:
        """Add an opinion for each use in a sentence where the model found no verdict."""
        judged = {o.sentence_start for o in result.opinions if o.polarity != "neutral"}
        for use in uses:
            polarity = self._polarities.get((use.entry, GENERIC), "neutral")
            if polarity != "neutral" and use.sentence[0] not in judged:
                judged.add(use.sentence[0])
                chances = {name: float(name == polarity) for name in POLARITIES}
                opinion = Opinion(OTHER, "category", None, None, *use.sentence, polarity, chances)
                opinion.mentioned = 1.0
                opinion.phrases = [Phrase(document.text[slice(*use.span)], *use.span, polarity)]
                result.opinions.append(opinion)
        result.opinions.sort(key=lambda opinion: opinion.sentence_start)


def _update_clauses(result: Analysis, changed: Mapping[tuple[int, str], str]) -> None:
    """`changed` holds the new polarity, by a phrase's start and the polarity that it replaces."""
    for clause in result.clauses:
        for (start, old), new in changed.items():
            if clause.start <= start < clause.end and clause.polarity == old:
                clause.polarity = new
                break
    result.clauses = [clause for clause in result.clauses if clause.polarity != "neutral"]
