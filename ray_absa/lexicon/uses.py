"""Find the uses of some words and phrases in a text that the model has read.

Adaptation gathers its evidence from the same uses that an enforced entry then acts on.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ray_absa.lexicon.corrections import Phrase, forms_of, phrase_of
from ray_absa.records import Opinion
from ray_absa.text.document import Document
from ray_absa.text.rules import Rules
from ray_absa.text.segments import Span

_CLAUSE_ENDS = frozenset([*",;:()", "but"])
_MOST_OTHER_WORDS = 3  # in a longer sentence, a word that the model passed over is seldom a verdict
_REACH = 4  # words that a turning word acts over


@dataclass(frozen=True, slots=True)
class Use:
    """One place where an entry's words stand. Spans are of the original text."""

    entry: str
    span: Span
    sentence: Span
    phrase: Span | None  # the opinion phrase that the model found there, if it found one
    # Whether an entry acts here. The words are a whole phrase, apart from words such as "very",
    # or they stand outside all terms and phrases in a short statement.
    is_plain: bool


def is_turning(word: str, rules: Rules) -> bool:
    """Return whether a word in normal form negates what follows, or makes it hypothetical."""
    return word in rules.turning_words or word in rules.negations or word.endswith("n't")


class UseFinder:
    """Looks for a fixed set of entries."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[Phrase, str]]] = defaultdict(list)
        for entry in sorted(set(entries)):
            if words := phrase_of(entry):
                self._by_first_word[words[0]].append((words, entry))

    def __call__(self, document: Document, opinions: Sequence[Opinion]) -> Iterator[Use]:
        """Yield each use of an entry that is not negated or hypothetical."""
        forms, rules = forms_of(document), document.rules
        phrases = _by_word(document, ((p.start, p.end) for o in opinions for p in o.phrases))
        terms = _by_word(document, (o.target for o in opinions if not isinstance(o.target, str)))
        for first, form in enumerate(forms):
            for words, entry in self._by_first_word.get(form, ()):
                stop = first + len(words)
                if forms[first:stop] != words:
                    continue
                sentence = document.sentence_of_word(first)
                opening, closing = document.words_of(sentence)
                before = forms[max(opening, first - _REACH) : first]
                after = forms[stop : min(closing, stop + _REACH)] if rules.negates_after else ()
                if stop > closing or _is_turned(before[::-1], rules) or _is_turned(after, rules):
                    continue
                phrase = next((phrases[n] for n in range(first, stop) if n in phrases), None)
                if phrase:
                    begins, ends = document.words_in(*phrase)
                    is_whole = begins <= first and ends == stop
                    is_plain = is_whole and rules.degree_words.issuperset(forms[begins:first])
                else:
                    is_in_compound = "-" in forms[first - 1 : first] + forms[stop : stop + 1]
                    is_in_term = not terms.keys().isdisjoint(range(first, stop))
                    is_short = _is_short_statement(forms[opening:first] + forms[stop:closing])
                    is_plain = is_short and not is_in_compound and not is_in_term
                span = document.span_of_words(first, stop)
                yield Use(entry, span, document.span_of_sentence(sentence), phrase, is_plain)


def _is_short_statement(rest: Sequence[str]) -> bool:
    """`rest` is a sentence without the entry. A question or a heading states nothing."""
    if "?" in rest or (rest and rest[-1] == ":"):
        return False
    return sum(form[:1].isalnum() for form in rest) <= _MOST_OTHER_WORDS


def _is_turned(nearest_first: Sequence[str], rules: Rules) -> bool:
    for word in nearest_first:
        if word in _CLAUSE_ENDS:
            return False
        if is_turning(word, rules):
            return True
    return False


def _by_word(document: Document, spans: Iterable[Span]) -> dict[int, Span]:
    """Return, for each word that is in one of `spans`, that span."""
    return {word: span for span in sorted(set(spans)) for word in range(*document.words_in(*span))}
