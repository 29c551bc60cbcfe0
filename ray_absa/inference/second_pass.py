"""Judge an opinion again, from a pass with its aspect's own corrections and lexicon entries."""

from collections.abc import Sequence
from dataclasses import replace

from ray_absa.inference.described_categories import NOT_MENTIONED, DescribedCategories
from ray_absa.inference.fixed_categories import FixedCategories
from ray_absa.inference.reading import Reading
from ray_absa.inference.spans import Mention, given_terms
from ray_absa.records import Opinion


def aspect_names(opinion: Opinion) -> set[str]:
    """Return the names under which a correction or a lexicon entry reaches an opinion."""
    name = opinion.aspect.lower()
    return {name, opinion.category or name}


def judged_again(
    reading: Reading,
    categories: DescribedCategories | FixedCategories,
    index: int,
    opinion: Opinion,
    places: Sequence[int],
) -> Opinion:
    """Return an opinion on document `index` with the verdict of this pass.

    `places` are the document's words that have a correction or an entry for the aspect.
    """
    document = reading.documents[index]
    phrases = given_terms(reading, [(index, (p.start, p.end)) for p in opinion.phrases])
    verdict: Mention | Opinion
    if not isinstance(target := opinion.target, str):
        (verdict,) = given_terms(reading, [(index, target)])
    elif phrases:
        verdict = phrases[0]
    elif isinstance(categories, DescribedCategories) and (opinion.mentioned or 0) < NOT_MENTIONED:
        # The user's entry says that its word speaks of the category, where the model saw nothing.
        span = document.span_of_words(places[0], places[0] + 1)
        (verdict,) = given_terms(reading, [(index, span)])
        start, end = document.sentences_around(*span)
        opinion = replace(opinion, sentence_start=start, sentence_end=end, mentioned=1.0)
    else:
        sentence = opinion.sentence_start, opinion.sentence_end
        verdict = categories.given(index, target, (), sentence)
    return replace(
        opinion,
        polarity=verdict.polarity,
        probabilities=verdict.probabilities,
        phrases=[phrase.phrase(document.text) for phrase in phrases],
    )
