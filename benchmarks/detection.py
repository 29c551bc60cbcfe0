"""Language detectors side by side, on texts of up to four words and on longer ones.

pip install pycld2 cld3-py py3langid lingua-language-detector    One that is missing is skipped.
python benchmarks/detection.py [DETECTOR...]                     From the repository's root.
"""

import random
import sys
import time
from pathlib import Path
from statistics import fmean

import held_back
import yaml

from ray_absa.text import language
from ray_absa.text.rules import ENGLISH, languages_with_rules

READ = languages_with_rules()
MOST_ENGLISH, MOST_OTHER = 2000, 200  # texts of each language
LONGER_WORDS = range(5, 31)


def ours():
    return lambda text: language.detect_language(text, READ).code


def fasttext():
    model = language._fasttext()
    return lambda text: model.predict(" ".join(text.lower().split()))[0][0].split("__")[-1]


def pycld2():
    import pycld2

    def detect(text):
        printable = "".join(filter(str.isprintable, text))
        return pycld2.detect(printable, isPlainText=True, bestEffort=True)[2][0][1]

    return detect


def cld3():
    import gcld3

    model = gcld3.NNetLanguageIdentifier(0, 1000)
    return lambda text: model.FindLanguage(text).language


def py3langid():
    import py3langid

    return lambda text: py3langid.classify(text)[0]


def lingua():
    import lingua

    model = lingua.LanguageDetectorBuilder.from_all_languages().build()
    return lambda text: (
        found.iso_code_639_1.name.lower() if (found := model.detect_language_of(text)) else "und"
    )


def test_sets():
    """Return (text, language) pairs by column. The language is None if no model reads it."""
    sets = {name: [] for name in ("English, short", "Seven, short", "Seven, longer")}
    draw = random.Random(0)
    for code in READ:
        rated = list(held_back.reviews(code))
        if code == ENGLISH:
            found = {"English, short": [text for text, _ in rated if held_back.is_short(text)]}
        else:
            found = {
                "Seven, short": [text for text, _ in held_back.short_openings(rated, code)],
                "Seven, longer": [text for text, _ in rated if len(text.split()) in LONGER_WORDS],
            }
        for name, texts in found.items():
            texts = sorted({text for text in texts if any(map(str.isalpha, text))})
            draw.shuffle(texts)
            sets[name] += [
                (t, code) for t in texts[: MOST_ENGLISH if code == ENGLISH else MOST_OTHER]
            ]
    lines = yaml.safe_load(Path("tests/text/other_languages.yaml").read_bytes()).values()
    return sets | {"Unread": [(text.strip(), None) for line in lines for text in line.split("|")]}


def is_right(code, wanted):
    return code == wanted if wanted else code not in READ


sets = test_sets()
titles = [f"{name} ({len(pairs):,})" for name, pairs in sets.items()]
print(f"| Detector | {' | '.join(titles)} | µs, short English | Start, s |")
print("| --- " * (len(sets) + 3) + "|")
for make in (ours, fasttext, pycld2, cld3, py3langid, lingua):
    if make.__name__ not in (sys.argv[1:] or [make.__name__]):
        continue
    language._fasttext.cache_clear()
    started = time.process_time()
    try:
        detect = make()
    except ImportError:
        continue
    detect("Pésimo servicio")
    start = time.process_time() - started
    shares = [fmean(is_right(detect(t), wanted) for t, wanted in pairs) for pairs in sets.values()]
    english = [text for text, _ in sets["English, short"][:500]]
    started = time.process_time()
    for text in english:
        detect(text)
    each = 1e6 * (time.process_time() - started) / len(english)
    cells = " | ".join(f"{share:.1%}" for share in shares)
    print(f"| {make.__name__} | {cells} | {each:,.0f} | {start:.2f} |", flush=True)
