"""Write the language detector's list of each language's words, the most common first.

python benchmarks/vocabularies.py

It counts words in half of the raw reviews, in the model-labelled reviews, and in the training parts
of M-ABSA and SemEval16. benchmarks/detection.py measures the detector on the other half.
A language that has no rules has a short list, which a language model wrote, and which this leaves.
"""

import gzip
import json
import re
import textwrap
from collections import Counter
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from ray_absa.datasets.sets import read_labelled
from ray_absa.storage.paths import expand
from ray_absa.text.language import VOCABULARIES
from ray_absa.text.markup import without_markup
from ray_absa.text.rules import ENGLISH, languages_with_rules, lower, rules_of, without_accents
from ray_absa.training.unlabelled import is_held_back

DATA = Path(expand("$RAY_ABSA_DATA"))
WRITTEN = Path("data/model-labelled/languages")
WORDS, ENGLISH_WORDS = 6000, 25_000
OTHER_ENGLISH = ("yelp_restaurants", "amazon_cell_phones")
MOST_REVIEWS = 20_000  # of one dump
FEWEST_TEXTS = 2
# A word that is this much more common in another language is only quoted from that one.
QUOTED, QUOTED_IN_ENGLISH = 30, 100  # other languages borrow English words, such as "trackpad"
COMMON_NAME = 25  # texts; such a name is kept, as "Amazon" and "April" are
LISTED_SHARE = 3e-4  # short reviews use these words more than the counts show
SEMEVAL = {"es": "spanish", "fr": "french", "nl": "dutch", "ru": "russian", "tr": "turkish"}


def texts(language):
    dumps = sorted(DATA.glob(f"reviews-by-domain/{language}_*.jsonl.gz"))
    if language == ENGLISH:
        dumps += [DATA / f"reviews/{name}.jsonl.gz" for name in OTHER_ENGLISH]
    for path in dumps:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            reviews = (json.loads(line)["text"] for line in islice(file, MOST_REVIEWS))
            yield from (text for text in reviews if not is_held_back(text))
    for path in sorted(DATA.glob(f"labelled/m-absa/*/{language}/train.txt")):
        yield from (line.partition("####")[0] for line in path.read_text("utf-8").splitlines())
    for path in WRITTEN.glob(f"{language}.absa"):
        yield from (example.text for example in read_labelled(path).examples)
    if language in SEMEVAL:
        path = DATA / f"labelled/semeval16-xml/train/restaurants_train_{SEMEVAL[language]}.xml"
        yield from (element.text or "" for element in ElementTree.parse(path).iter("text"))


def frequencies(language):
    """Each word's share of all words, without the rare ones and most names."""
    spellings = Counter()
    for text in texts(language):
        spellings.update(set(re.findall(r"[^\W\d_]+", without_markup(text[:400]))))
    counts, in_lower_case = Counter(), Counter()
    for spelling, count in spellings.items():
        word = lower(spelling)
        counts[word] += count
        # Short English reviews are full of acronyms, and of words such as "Hi" that start a text.
        if spelling.islower() or (language == ENGLISH and len(word) <= 4):
            in_lower_case[word] += count
    # German nouns have a capital too, so names cannot be told by theirs.
    least_lower = 0 if language == "de" else 0.2
    total = counts.total()
    is_name = {word: in_lower_case[word] < least_lower * counts[word] for word in counts}
    return {
        word: count / total
        for word, count in counts.items()
        if count >= (COMMON_NAME if is_name[word] else FEWEST_TEXTS) and len(word) < 25
    }


def with_additions(language, shares):
    """Add the words of the language's rules, and each word as it is typed without accents."""
    rules = rules_of(language)
    listed = rules.stop_words | rules.negations | rules.verdicts | rules.wholes
    shares = Counter(shares) | Counter({word: LISTED_SHARE for word in listed if word.isalpha()})
    for word, share in list(shares.items()):
        plain = word.replace("ё", "е") if language == "ru" else without_accents(word)
        shares[plain] = max(shares[plain], share / 8)
    return shares


shares = {code: with_additions(code, frequencies(code)) for code in languages_with_rules()}
unread = (path for path in VOCABULARIES.glob("*.txt") if path.stem not in shares)
elsewhere = {word: LISTED_SHARE for path in unread for word in path.read_text("utf-8").split()}
for language, own in shares.items():
    ranked = sorted(own, key=lambda word: (-own[word], word))
    quoted = QUOTED_IN_ENGLISH if language == ENGLISH else QUOTED
    words = [w for w in ranked if quoted * own[w] >= max(other[w] for other in shares.values())]
    words = [w for w in words if language != ENGLISH or QUOTED * own[w] >= elsewhere.get(w, 0)]
    content = textwrap.fill(" ".join(words[: ENGLISH_WORDS if language == ENGLISH else WORDS]), 100)
    (VOCABULARIES / f"{language}.txt").write_text(content + "\n", encoding="utf-8")
