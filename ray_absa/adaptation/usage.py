"""Join what word vectors suggest with what the reviews' opinions prove.

Word vectors alone put "monday" among the complaints and "faulty" among the neutral words.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ray_absa.adaptation.changes import Changes
from ray_absa.adaptation.evidence import Evidence, Scored, candidates, gather
from ray_absa.adaptation.learning import enforcing, learn
from ray_absa.adaptation.ratings import Numbers
from ray_absa.adaptation.spec import AdaptSpec
from ray_absa.lexicon.table import GENERIC, Key

_ADDED_VALUE = 0.5
_OFTEN_IN_PHRASES = 0.5  # of a word's uses; from this share on, it is an opinion word
_FEWEST_IN_PHRASES = 3


def with_usage(
    suggested: Changes, reviews: Iterable[Scored], ratings: Numbers, spec: AdaptSpec
) -> Changes:
    """Return the changes with enforced entries. `reviews` must be readable twice.

    The default method also keeps only the hints that the opinions bear out.
    """
    base, hinted = suggested.before, suggested.after
    neutral = [
        w for w, aspect in base.entries if not aspect and base.mean(w) != hinted.mean(w) == 0
    ]
    evidence = gather(reviews, dict.fromkeys(neutral, 0) | candidates(reviews))
    learnt = learn(evidence, ratings, per_aspect=spec.per_aspect)
    if spec.method == "usage":
        # A listed word keeps its sign, which only an enforced entry reverses.
        new = {w: sign for w, sign in learnt.signs.items() if (w, GENERIC) not in base.entries}
        hinted = base.changed(_hints(neutral, new, evidence))
    entries = [
        entry
        for entry in learnt.enforced
        if (spec.method == "usage" or entry.aspect)
        and (entry.word, entry.aspect) not in base.enforced
    ]
    return replace(suggested, after=enforcing(hinted, entries), enforced=entries)


def _hints(
    neutral: Iterable[str], signs: Mapping[str, int], evidence: Evidence
) -> dict[Key, float]:
    def is_opinion(word: str) -> bool:
        is_common = evidence.in_phrases[word] >= _FEWEST_IN_PHRASES
        return is_common and evidence.share_in_phrases(word) >= _OFTEN_IN_PHRASES

    return {(word, GENERIC): 0.0 for word in neutral if not is_opinion(word)} | {
        (word, GENERIC): sign * _ADDED_VALUE
        for word, sign in signs.items()
        if word.isalpha() and is_opinion(word)  # the network reads hints a word at a time
    }
